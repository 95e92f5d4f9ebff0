import { openTutorial } from "../learn/tutorial.js";
import { h } from "../lib/dom.js";
import { sitePage } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { root } from "../lib/site.js";

/** @param {HTMLElement} body */
export async function show(body) {
  const main = await sitePage(body);
  document.title = `${t("tutorial.title")} · ${t("site.name")}`;
  main.append(h("h1", null, t("tutorial.title")));
  openTutorial({ onClose: () => location.assign(`${root}/`) });
}
