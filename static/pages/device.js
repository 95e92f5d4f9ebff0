/** The page that a device link opens on the other device. */

import { isRefusal, retryLoad } from "../api/http.js";
import { h } from "../browser/dom.js";
import { reloadPage } from "../browser/history.js";
import { root } from "../browser/site.js";
import { refusalText, t } from "../i18n/translate.js";
import { codeForm } from "../join/code-form.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";
import { lookAt, question } from "../settings/sign-in.js";

const LONGEST_SECRET = 43;

/** @param {HTMLElement} body */
export async function show(body) {
  const [secret, table] = location.hash.slice(1).split("&");
  addEventListener("hashchange", () => reloadPage());
  const main = sitePage(body);
  try {
    // A full stop or a bracket may have come along from the message that held the link.
    const pass = { secret: secret.slice(0, LONGEST_SECRET), table: table?.match(/^\w+/)?.[0] };
    const arrival = await retryLoad(() => lookAt(pass));
    // Nothing happens without a click: the link works once, and anyone can send one.
    const cancel = h("a", { class: "button quiet", href: `${root}/` }, t("cancel"));
    const { title, text, actions } = question(arrival, cancel);
    showNotice(main, title, text, actions);
  } catch (error) {
    if (isRefusal(error, "own_screen"))
      return showNotice(main, t("arrive.elsewhere"), refusalText(error), homeLink());
    if (!isRefusal(error, "unknown_link")) throw error;
    showNotice(main, t("arrive.spent"), t("arrive.spent_text"), codeForm(), homeLink("quiet"));
  }
}
