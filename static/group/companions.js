/** What a member does for those who play at their screen. */

import { api } from "../api/http.js";
import { listOf, t } from "../i18n/translate.js";
import { openLink } from "../settings/device-link.js";
import { textInput } from "../ui/controls.js";
import { field } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { toast } from "../ui/toast.js";
import { labelOf } from "./labels.js";

/** @typedef {import("./member-feed.js").MemberFeed} MemberFeed */

const nameField = (value = "") =>
  field(t("companion.name"), textInput("name", { value, autocapitalize: "words" }));

/** @param {import("./feed.js").GroupFeed} feed */
export const addCompanion = (feed) =>
  promptDialog({
    title: t("companion.add"),
    text: t("companion.add_text"),
    fields: nameField(),
    confirm: t("companion.add_confirm"),
    submit: ({ name }) =>
      api("POST", `/groups/${feed.id}/companions`, { name }).then(() => feed.refresh()),
  });

/** @param {MemberFeed} feed */
export const renameCompanion = ({ id, guest, member }) =>
  promptDialog({
    title: t("companion.rename"),
    fields: nameField(member.name),
    confirm: t("group.save"),
    submit: ({ name }) => api("PATCH", `/groups/${id}/companions/${guest}`, { name }),
  });

/** The dialog closes once the link has been used. @param {MemberFeed} feed */
export async function moveCompanion(feed) {
  const { name } = labelOf(feed, feed.guest);
  const dialog = await openLink({
    title: t("companion.move"),
    text: t("companion.move_text", { name }),
    make: () => api("POST", `/groups/${feed.id}/companions/${feed.guest}/link`),
  });
  feed.onChange(() => {
    if (feed.member.keeper) return;
    dialog.close();
    toast(t("companion.moved", { name }));
  }, dialog.signal);
}

/**
 * For the question before a member leaves or is removed.
 * @type {(feed: import("./feed.js").GroupFeed, guest: string, text: string) => string}
 */
export function withCompanions(feed, guest, text) {
  const names = feed.companionsOf(guest).map((each) => labelOf(feed, each.guest).name);
  const loss = { count: names.length, names: listOf(names) };
  return names.length > 0 ? `${text} ${t("companion.goes_too", loss)}` : text;
}
