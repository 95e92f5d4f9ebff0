/** A member's page, under their group's address. */

import { enter } from "../group/enter.js";
import { MemberFeed } from "../group/member-feed.js";
import { showMember } from "../group/member-page.js";

/** @param {HTMLElement} body */
export function show(body) {
  const [id, , guest] = location.pathname.toLowerCase().split("/").slice(-3);
  return enter(body, id, (me) => new MemberFeed(id, me, guest), showMember);
}
