/** A group's one lasting address. */

import { retryLoad } from "../api/http.js";
import { GroupFeed } from "../group/feed.js";
import { showOutsider } from "../group/outsider.js";
import { showGroup } from "../group/page.js";
import { getSite } from "../guests/guest.js";
import { sitePage } from "../layout/site-page.js";
import { closeDialogs } from "../ui/dialog.js";

/**
 * @param {HTMLElement} body
 * @param {string} id
 */
export async function show(body, id) {
  const main = sitePage(body);
  const { guest } = await retryLoad(getSite);

  /** @param {string} reason */
  async function shutOut(reason) {
    closeDialogs();
    await showOutsider(main, id, reason);
  }

  if (!guest) return shutOut(/^[a-z2-7]{20}$/.test(id) ? "no_guest" : "unknown_group");
  const feed = new GroupFeed(id, guest.id);
  feed.addEventListener("closed", () => feed.leaving || shutOut(feed.closeReason));
  await feed.start();
  if (!feed.closeReason) showGroup(main, feed);
}
