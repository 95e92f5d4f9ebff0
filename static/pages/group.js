/** A group's one lasting address. */

import { retryLoad } from "../api/http.js";
import { loadStyle } from "../browser/dom.js";
import { load } from "../browser/load.js";
import { GroupFeed } from "../group/feed.js";
import { showGroup } from "../group/page.js";
import { getSite } from "../guests/guest.js";
import { useMessages } from "../i18n/translate.js";
import { sitePage } from "../layout/site-page.js";
import { closeDialogs } from "../ui/dialog.js";

/**
 * @param {HTMLElement} body
 * @param {string} id
 */
export async function show(body, id) {
  const [{ guest }, main] = await Promise.all([
    retryLoad(getSite),
    sitePage(body),
    useMessages("group", "summary"),
    loadStyle(new URL("../group/group.css", import.meta.url)),
    loadStyle(new URL("../group/tables.css", import.meta.url)),
    loadStyle(new URL("../group/history.css", import.meta.url)),
    loadStyle(new URL("../group/members.css", import.meta.url)),
    loadStyle(new URL("../group/invite.css", import.meta.url)),
    loadStyle(new URL("../group/standings.css", import.meta.url)),
  ]);

  /** @param {string} reason */
  async function shutOut(reason) {
    closeDialogs();
    const { showOutsider } = await load(() => import("../group/outsider.js"));
    await showOutsider(main, id, reason);
  }

  if (!guest) return shutOut(/^[a-z2-7]{20}$/.test(id) ? "no_guest" : "unknown_group");
  const feed = new GroupFeed(id, guest.id);
  feed.addEventListener("closed", () => feed.leaving || shutOut(feed.closeReason));
  await feed.start();
  if (!feed.closeReason) showGroup(main, feed);
}
