/** Who is in a group and who is here, and what an admin can do about a member. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { card } from "./card.js";
import { avatar, labelOf } from "./labels.js";
import { menuItem } from "./menu-item.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */
/** @typedef {import("../api/types.js").Schemas["Member"]} Member */

const AT_FIRST = 12;

/** @type {(feed: GroupFeed, member: Member) => void} */
function manage(feed, { guest, admin }) {
  const { name } = labelOf(feed, guest);
  const dialog = openDialog({ title: name });
  const item = menuItem(feed, dialog);
  const setRole = () => api("PATCH", `/groups/${feed.id}/members/${guest}`, { admin: !admin });
  async function remove() {
    const sure = await confirmDialog({
      title: t("members.remove_title", { name }),
      text: t("members.remove_text"),
      confirm: t("members.remove"),
      danger: true,
    });
    if (sure) await api("DELETE", `/groups/${feed.id}/members/${guest}`);
  }
  const role = admin
    ? item(t(guest === feed.me ? "members.step_down" : "members.demote"), "host", setRole)
    : item(t("members.promote"), "host", setRole, t("members.promote_help"));
  dialog.body.append(
    h("div", { class: "rows" }, role),
    h(
      "div",
      { class: "rows parting" },
      guest !== feed.me && item(t("members.remove"), "leave", remove),
    ),
  );
}

/** @type {(feed: GroupFeed, guest: string) => "here" | "at_table" | "away"} */
function whereabouts({ here, open }, guest) {
  if (here.includes(guest)) return "here";
  const seated = open.some(({ seats }) => seats.some((seat) => seat.guest === guest && !seat.held));
  return seated ? "at_table" : "away";
}

/** @type {(feed: GroupFeed, member: Member) => HTMLElement} */
function row(feed, member) {
  const [label, where] = [labelOf(feed, member.guest), whereabouts(feed, member.guest)];
  const content = [
    avatar(label),
    h(
      "span",
      { class: "member-name" },
      h("span", { class: "whole-words" }, label.name),
      member.admin && h("span", { role: "img", "aria-label": t("members.admin") }, icon("host")),
    ),
    where !== "away" && h("small", { class: "soft" }, t(`members.${where}`)),
  ];
  const look = { class: `member ${where}` };
  return h(
    "li",
    { "data-key": member.guest },
    feed.isAdmin
      ? h("button", { ...look, type: "button", onclick: () => manage(feed, member) }, content)
      : h("div", look, content),
  );
}

/**
 * @param {GroupFeed} feed
 * @param {() => void} redraw
 */
export function membersCard(feed, redraw) {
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
    );
  };
}
