import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { sitePage } from "../layout/site-page.js";
import { openTutorial } from "../learn/tutorial.js";

/** @param {HTMLElement} body */
export function show(body) {
  const main = sitePage(body);
  document.title = `${t("tutorial.title")} · ${t("site.name")}`;
  main.append(h("h1", null, t("tutorial.title")));
  openTutorial({ onClose: () => goTo(`${root}/`) });
}
