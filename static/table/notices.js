/** The room for notices over a table. Its banners are loaded once there may be one. */

import { h } from "../browser/dom.js";
import { load } from "../browser/load.js";
import { t } from "../i18n/translate.js";
import { mySeats } from "../seats/roles.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/**
 * These can last, so they have lines of their own and cover nothing. browser/retry.js adds its note.
 * @param {TableConnection} connection
 */
export function troubles(connection) {
  const note = h("p", { role: "status" });
  function draw() {
    const { status, unsent } = connection;
    const trouble = (status === "reconnecting" || status === "waiting") && t(`status.${status}`);
    const text = [unsent.late && t("status.unsent"), trouble].filter(Boolean).join(" ");
    // Setting it again would have it read out again.
    if (note.textContent !== text) note.textContent = text;
  }
  connection.on("status", draw);
  connection.on("unsent", draw);
  connection.on("view", draw);
  draw();
  return h("div", { class: "troubles" }, note);
}

/** @param {TableConnection} connection */
export function notices(connection) {
  const standing = h("div", { class: "banners", "aria-live": "polite" });
  const element = h("section", { class: "notices", "aria-label": t("table.notices") }, standing);
  /** @type {Promise<import("./banners.js").ShowOffer> | undefined} */
  let shown;
  function banners() {
    shown ??= load(() => import("../table/banners.js")).then(({ showBanners }) =>
      showBanners(connection, element, standing),
    );
    return shown;
  }
  function follow() {
    const { paused, requests, absent, unconfirmed } = connection.view;
    const asked = requests[0] || unconfirmed[0];
    if (paused || asked || absent.length || mySeats(connection).some(({ bot }) => bot)) banners();
  }
  connection.on("view", follow);
  if (connection.view) follow();
  return {
    element,
    showOffer: async (/** @type {HTMLElement | null} */ offer) => (await banners())(offer),
  };
}
