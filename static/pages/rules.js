import { rulesArticle } from "../learn/rules.js";
import { h } from "../lib/dom.js";
import { sitePage } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { root } from "../lib/site.js";

/** @param {HTMLElement} body */
export async function show(body) {
  const main = await sitePage(body);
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
