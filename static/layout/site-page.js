/** The header and footer of the pages that are not a table. */

import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { logoUrl, root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { iconButton } from "../ui/icons.js";

async function showSettings() {
  await (await later()).openSettings();
}

/**
 * Fill the body with the frame, and return its empty <main>.
 * @param {HTMLElement} body
 */
export function sitePage(body) {
  const main = h("main", { class: "site-main" });
  const logo = h("img", { src: logoUrl, alt: "", width: 32, height: 32 });
  body.classList.add("site");
  body.append(
    h(
      "header",
      { class: "site-header" },
      h("a", { class: "brand", href: `${root}/` }, logo, h("span", null, t("site.name"))),
      h(
        "nav",
        null,
        h("a", { href: `${root}/learn` }, t("site.learn")),
        h("a", { href: `${root}/rules` }, t("site.rules")),
        iconButton("settings", t("settings"), showSettings),
      ),
    ),
    main,
    h("footer", { class: "site-footer" }, h("p", null, t("site.credit"))),
  );
  return main;
}
