/** Who is in a group, and who is here. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { memberPath } from "./address.js";
import { card } from "./card.js";
import { avatar, labelOf, screenNote } from "./labels.js";
import { soleAdminAdvice } from "./sole-admin.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("../api/types.js").Schemas["Member"]} Member */

const AT_FIRST = 12;

/** @type {(feed: GroupFeed, guest: string) => "here" | "at_table" | "away"} */
function whereabouts({ here, atTables }, guest) {
  if (here.includes(guest)) return "here";
  return atTables.includes(guest) ? "at_table" : "away";
}

/** @type {(feed: GroupFeed, member: Member) => HTMLElement} */
function row(feed, member) {
  const [label, where] = [labelOf(feed, member.guest), whereabouts(feed, member.guest)];
  const note = screenNote(feed, member) || (where !== "away" && t(`members.${where}`));
  const content = [
    avatar(label),
    h(
      "span",
      { class: "member-name" },
      h("span", { class: "whole-words" }, label.name),
      member.admin && h("span", { role: "img", "aria-label": t("members.admin") }, icon("host")),
    ),
    note && h("small", { class: "soft whole-words" }, note),
  ];
  const link = { class: `member ${where}`, href: memberPath(feed.id, member.guest) };
  return h("li", { "data-key": member.guest }, h("a", link, content));
}

/**
 * @param {GroupFeed} feed
 * @param {() => void} redraw
 */
export function membersCard(feed, redraw) {
  const advice = soleAdminAdvice(feed, redraw);
  let limit = AT_FIRST;
  function showAll() {
    limit = Infinity;
    redraw();
  }
  return () => {
    const rank = (/** @type {Member} */ { guest }) =>
      ["here", "at_table", "away"].indexOf(whereabouts(feed, guest));
    const members = [...feed.group.members].sort((a, b) => rank(a) - rank(b));
    const rows = members.slice(0, Math.max(limit, feed.here.length)).map((m) => row(feed, m));
    return card(
      "members",
      t("members.title"),
      null,
      h("ul", { class: "member-list" }, rows),
      members.length === 1 && h("p", { class: "soft small" }, t("members.alone")),
      rows.length < members.length &&
        button(t("members.all"), showAll, { kind: "quiet", icon: "down" }),
      advice(),
    );
  };
}
