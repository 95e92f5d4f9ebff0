/** For admins: setting the next evening, moving it, or calling it off. */

import { api } from "../../api/http.js";
import { h } from "../../browser/dom.js";
import { DAY, localText, ownZone } from "../../i18n/dates.js";
import { t } from "../../i18n/translate.js";
import { button, textInput } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { field, form, formError, submitButton, toggle } from "../../ui/forms.js";

/** @param {import("../feed.js").GroupFeed} feed */
export async function openDateDialog(feed) {
  const { date, time } = feed.evening;
  const shown = date ? localText(date.at) : `${localText(time + DAY).slice(0, 10)}T19:30`;
  let weekly = date?.weekly ?? false;

  /** @param {Record<string, string>} fields */
  async function save({ local, note }) {
    // An admin elsewhere who changes only the note must not move the evening to their own zone.
    const when =
      date && local === shown ? { local: date.local, zone: date.zone } : { local, zone: ownZone() };
    await api("PUT", `/groups/${feed.id}/evening`, { ...when, weekly, note });
    dialog.close();
    await feed.refresh();
  }

  async function callOff() {
    dialog.close();
    const [title, text] = [
      t("date.call_off"),
      t(date?.weekly ? "date.off_weekly" : "date.off_text"),
    ];
    if (await confirmDialog({ title, text, confirm: title, danger: true }))
      await feed.change(api("DELETE", `/groups/${feed.id}/evening`));
  }

  const content = form(
    save,
    field(t("date.when"), textInput("local", { type: "datetime-local", value: shown })),
    h("p", { class: "soft small" }, t("date.zone", { zone: ownZone().replaceAll("_", " ") })),
    toggle(t("date.weekly"), "", weekly, (on) => {
      weekly = on;
    }),
    field(t("date.note"), textInput("note", { value: date?.note, placeholder: t("date.example") })),
    formError(),
    h(
      "div",
      { class: "dialog-actions" },
      date && button(t("date.call_off"), callOff),
      submitButton(t("group.save")),
    ),
  );
  const dialog = openDialog({ title: t(date ? "date.change" : "date.plan"), content });
}
