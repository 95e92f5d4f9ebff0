/** A group's menu: notifications, what its admins can change, and leaving. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { enablePush, pushState } from "../settings/push.js";
import { textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { field, toggle } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { toastRefusal } from "../ui/toast.js";
import { addCompanion, withCompanions } from "./companions.js";
import { openCorrections } from "./corrections.js";
import { openDateDialog } from "./evening/dialog.js";
import { menuItem } from "./menu-item.js";
import { startSeason } from "./season/dialog.js";
import { openSplit } from "./seating/split.js";
import { openWebhook } from "./webhook.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */

/** @param {GroupFeed} feed */
function rename({ id, group }) {
  return promptDialog({
    title: t("group.rename"),
    fields: field(t("group.name"), textInput("name", { value: group.name })),
    confirm: t("group.save"),
    submit: ({ name }) => api("PATCH", `/groups/${id}`, { name }),
  });
}

/** @type {(name: string, danger?: boolean, text?: string) => Promise<boolean>} */
const sure = (name, danger = false, text = t(`group.${name}_text`)) =>
  confirmDialog({ title: t(`group.${name}`), text, confirm: t(`group.${name}_confirm`), danger });

/** For someone who joined anew, though they were a member before. @param {GroupFeed} feed */
async function askForPlace({ id }) {
  if (!(await sure("claim"))) return;
  await api("POST", `/groups/${id}/claim`);
}

/** @param {GroupFeed} feed */
async function leave(feed) {
  const members = feed.group.members.filter(({ keeper }) => !keeper);
  const onlyAdmin = members.every(({ guest, admin }) => admin === (guest === feed.me));
  const which = members.length === 1 ? "last" : onlyAdmin ? "admin" : "text";
  if (!(await sure("leave", true, withCompanions(feed, feed.me, t(`group.leave_${which}`)))))
    return;
  await feed.removeMember(feed.me);
  await goTo(`${root}/`, "replace");
}

/**
 * On only if the member wants them, and this browser has a subscription.
 * @type {(feed: GroupFeed, holder: HTMLElement) => Promise<void>}
 */
async function drawNotifications(feed, holder) {
  const state = await pushState();
  /** @param {boolean} notify */
  async function choose(notify) {
    try {
      if (notify && state !== "on") await enablePush();
      await api("PUT", `/groups/${feed.id}/notifications`, { notify });
    } catch (error) {
      toastRefusal(error);
    }
    await feed.refresh();
    await drawNotifications(feed, holder);
  }
  const possible = state === "on" || state === "off";
  const help = possible ? t("group.notify_help") : t(`push.${state}`);
  const control = toggle(t("group.notify"), help, state === "on" && feed.group.notify, choose);
  control.querySelector("input")?.toggleAttribute("disabled", !possible);
  render(holder, control);
}

/** @type {(feed: GroupFeed, holder: HTMLElement) => void} */
function drawRatings(feed, holder) {
  /** @param {boolean} hide_ratings */
  async function choose(hide_ratings) {
    await feed.change(api("PATCH", `/groups/${feed.id}`, { hide_ratings }));
    drawRatings(feed, holder);
  }
  const { hide_ratings } = feed.group;
  render(
    holder,
    toggle(t("group.hide_ratings"), t("group.hide_ratings_help"), hide_ratings, choose),
  );
}

/** @param {GroupFeed} feed */
export async function openMenu(feed) {
  const [notifications, ratings] = [h("div"), h("div")];
  drawRatings(feed, ratings);
  await drawNotifications(feed, notifications);
  const dialog = openDialog({ title: t("group.menu") });
  const item = menuItem(feed, dialog);
  const othersDecide = feed.group.members.some(({ guest, admin }) => admin && guest !== feed.me);
  const begun =
    feed.history.tables.length > 0 || feed.open.some(({ status }) => status !== "lobby");
  dialog.body.append(
    h(
      "div",
      { class: "rows" },
      feed.isAdmin && [
        item(t(feed.evening.date ? "date.change" : "date.plan"), "calendar", openDateDialog),
        item(t("season.start"), "flag", startSeason),
      ],
      feed.group.members.length > 2 && item(t("seating.title"), "people", openSplit),
    ),
    notifications,
    ...(feed.isAdmin ? [ratings] : []),
    h(
      "div",
      { class: "rows" },
      item(t("companion.add"), "people", addCompanion),
      feed.isAdmin && [
        item(t("group.rename"), "pencil", rename),
        begun && item(t("ruling.title"), "check", openCorrections),
        item(t("group.webhook"), "chat", () => openWebhook(feed.id)),
      ],
      othersDecide && item(t("group.claim"), "undo", askForPlace),
    ),
    h("div", { class: "rows parting" }, item(t("group.leave"), "leave", leave)),
  );
}
