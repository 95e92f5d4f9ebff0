/** An address that leads nowhere. */

import { t } from "../i18n/translate.js";
import { codeForm } from "../join/code-form.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";

/** @param {HTMLElement} body */
export function show(body) {
  const main = sitePage(body);
  showNotice(main, t("gone.page"), t("gone.page_text"), codeForm(), homeLink("primary"));
}
