/** An address that leads nowhere. */

import { codeForm } from "../lib/code-form.js";
import { sitePage } from "../lib/frame.js";
import { t, useMessages } from "../lib/i18n.js";
import { homeLink, showNotice } from "../lib/notice.js";

/** @param {HTMLElement} body */
export async function show(body) {
  await useMessages("join");
  const main = await sitePage(body);
  await showNotice(main, t("gone.page"), t("gone.page_text"), codeForm(), homeLink("primary"));
}
