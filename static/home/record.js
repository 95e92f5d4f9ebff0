/** Opening a saved game, from a file or from pasted text. */

import { Refusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { openTable } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { attempt, field, form, formError, submitButton } from "../ui/forms.js";

/** Spares a slow upload of some unrelated file; the server has the exact, smaller limit. */
const HOPELESS_SIZE = 2 ** 20;
/** How a zip file begins. One of many games is too large for the server to look at. */
const ZIP_MARK = "PK\x03\x04";

/**
 * The bytes go as they are, since the server knows every encoding that a record is saved in.
 * @param {Blob} record
 */
async function open(record) {
  if (record.size === 0) throw new Refusal({ code: "record_needed" });
  if ((await record.slice(0, ZIP_MARK.length).text()) === ZIP_MARK)
    throw new Refusal({ code: "record_is_zip" });
  if (record.size > HOPELESS_SIZE) throw new Refusal({ code: "record_too_large" });
  await openTable((send) => send("POST", "/records", record));
}

export function openRecordDialog() {
  /** @param {File | undefined} file */
  async function openFile(file) {
    if (file) await attempt(content, () => open(file));
    // So that the same file can be chosen again once it is mended.
    picker.value = "";
  }

  /** @type {HTMLInputElement} */
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => openFile(picker.files?.[0]),
  });
  const content = form(
    ({ text }) => open(new Blob([text.trim()])),
    h("p", { class: "soft" }, t("record.text")),
    button(t("record.choose"), () => picker.click(), { icon: "upload" }),
    picker,
    field(
      t("record.paste"),
      h("textarea", { class: "input", name: "text", rows: 5, spellcheck: "false" }),
    ),
    formError(),
    submitButton(t("record.submit")),
  );
  const { element } = openDialog({ title: t("record.open"), content });
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
}
