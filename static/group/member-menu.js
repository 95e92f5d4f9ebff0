/** What an admin, or a companion's keeper, can do about a member. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { t } from "../i18n/translate.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { groupPath } from "./address.js";
import { moveCompanion, renameCompanion, withCompanions } from "./companions.js";
import { labelOf } from "./labels.js";
import { menuItem } from "./menu-item.js";

/** @typedef {import("./member-feed.js").MemberFeed} MemberFeed */

/** @param {MemberFeed} feed */
async function remove(feed) {
  const { guest, keeper } = feed.member;
  const sure = await confirmDialog({
    title: t("members.remove_title", { name: labelOf(feed, guest).name }),
    text: withCompanions(feed, guest, t(keeper ? "companion.remove_text" : "members.remove_text")),
    confirm: t("members.remove"),
    danger: true,
  });
  if (!sure) return;
  await feed.removeMember(guest);
  await goTo(groupPath(feed.id), "replace");
}

/** @param {MemberFeed} feed */
export function openMemberMenu(feed) {
  const { guest, admin, keeper } = feed.member;
  const dialog = openDialog({ title: labelOf(feed, guest).name });
  const item = menuItem(feed, dialog);
  const setRole = () => api("PATCH", `/groups/${feed.id}/members/${guest}`, { admin: !admin });
  const role = admin
    ? item(t(guest === feed.me ? "members.step_down" : "members.demote"), "host", setRole)
    : item(t("members.promote"), "host", setRole, t("members.promote_help"));
  dialog.body.append(
    h(
      "div",
      { class: "rows" },
      !keeper && role,
      keeper === feed.me && [
        item(t("companion.rename"), "pencil", () => renameCompanion(feed)),
        item(t("companion.move"), "qr", () => moveCompanion(feed)),
      ],
    ),
    h(
      "div",
      { class: "rows parting" },
      guest !== feed.me && item(t("members.remove"), "leave", () => remove(feed)),
    ),
  );
}
