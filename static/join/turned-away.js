/** What a table's page becomes when its socket is turned away for good. */

import { codeForm } from "../lib/code-form.js";
import { button } from "../lib/forms.js";
import { sitePage } from "../lib/frame.js";
import { refusalText, t, useMessages } from "../lib/i18n.js";
import { homeLink, showNotice } from "../lib/notice.js";
import { askSeatFromOutside } from "./ask-seat.js";

/**
 * @param {HTMLElement} body
 * @param {string} id  the table's
 * @param {string} reason
 */
export async function showTurnedAway(body, id, reason) {
  await useMessages("join");
  const main = await sitePage(body);
  if (reason === "unknown_table") {
    await showNotice(main, t("gone.table"), t("gone.table_text"), codeForm(), homeLink("primary"));
  } else if (reason === "removed") {
    await showNotice(main, t("gone.removed"), t("gone.removed_text"), homeLink("primary"));
  } else if (reason === "spectators_off") {
    const ask = button(t("seat.lost"), () => askSeatFromOutside(main, id, null));
    await showNotice(
      main,
      t("gone.private"),
      t("gone.private_text"),
      codeForm(),
      ask,
      homeLink("quiet"),
    );
  } else {
    const retry = button(t("join.retry"), () => location.reload(), { kind: "primary" });
    await showNotice(
      main,
      t("join.trouble"),
      refusalText({ code: reason }),
      retry,
      homeLink("quiet"),
    );
  }
}
