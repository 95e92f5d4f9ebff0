/** Telling the server where a guest's nights are. Only turns of hours need that. */

import { api, isRefusal } from "../api/http.js";
import { recall, remember } from "../browser/storage.js";
import { ownZone } from "../i18n/dates.js";

let tried = false;

/** If it fails, the next page tries again. @param {string} guest */
export async function tellZone(guest) {
  const zone = ownZone();
  if (tried || recall("zone.told", "") === `${guest} ${zone}`) return;
  tried = true;
  try {
    await api("PATCH", "/me/slow-games", { zone });
    remember("zone.told", `${guest} ${zone}`);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
}
