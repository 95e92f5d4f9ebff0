/** Going where a code, link or key leads. A wrong one is refused here, so that it can be mended. */

import { api, isRefusal, Refusal } from "../api/http.js";
import { goTo } from "../browser/history.js";
import { root } from "../browser/site.js";
import { signIn } from "../settings/sign-in.js";
import { readEntry } from "./read-entry.js";

/** @param {string} typed */
export async function follow(typed) {
  if (!typed.trim()) throw new Refusal({ code: "code_needed" });
  let refusal = new Refusal({ code: "code_unreadable" });
  for (const entry of readEntry(typed)) {
    try {
      return await open(entry);
    } catch (error) {
      if (!isRefusal(error, "unknown_invite", "unknown_key")) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** A code does not show whether it is a table's or a group's. @param {string} invite */
async function invitePath(invite) {
  try {
    await api("GET", `/invites/${invite}`);
    return `/join/${invite}`;
  } catch (error) {
    if (!isRefusal(error, "unknown_invite")) throw error;
    await api("GET", `/group-invites/${invite}`);
    return `/join-group/${invite}`;
  }
}

/** @param {import("./read-entry.js").Entry} entry */
async function open(entry) {
  if ("path" in entry) return goTo(root + entry.path);
  if ("invite" in entry) return goTo(root + (await invitePath(entry.invite)));
  await signIn(entry);
}
