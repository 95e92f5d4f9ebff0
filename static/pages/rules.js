import { h } from "../browser/dom.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { sitePage } from "../layout/site-page.js";
import { rulesArticle } from "../learn/rules.js";

/** @param {HTMLElement} body */
export function show(body) {
  const main = sitePage(body);
  document.title = `${t("rules.title")} · ${t("site.name")}`;
  const learn = h("a", { class: "button primary", href: `${root}/learn` }, t("rules.learn"));
  main.append(
    h(
      "div",
      { class: "rules-page" },
      h("div", { class: "rules-head" }, h("h1", null, t("rules.title")), learn),
      rulesArticle("h2"),
    ),
  );
}
