/** The one field for whatever a person has: an invite code, a link or a recovery key. */

import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { t } from "../i18n/translate.js";
import { textInput } from "../ui/controls.js";
import { field, form, formError, submitButton } from "../ui/forms.js";

/** @param {string} [value] */
export function codeForm(value = "") {
  const hints = { autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  const input = textInput("code", {
    value,
    placeholder: "KP7M-X3RD",
    autocorrect: "off",
    ...hints,
  });
  return form(
    async ({ code }) => {
      await (await later()).follow(code);
    },
    h(
      "div",
      { class: "with-button" },
      field(t("code.label"), input),
      submitButton(t("code.go"), ""),
    ),
    formError(),
  );
}
