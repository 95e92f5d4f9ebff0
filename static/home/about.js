/** What the game is, in three pictures. */

import { sun } from "../art/emblems.js";
import { tree } from "../art/trees.js";
import { h, svg } from "../browser/dom.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { icon } from "../ui/icons.js";
import { demoForest } from "./demo.js";

const GROUND = 112;

/** @type {(x: number, y: number, scale: number, drawing: SVGElement, className?: string) => SVGElement} */
const at = (x, y, scale, drawing, className) =>
  svg("g", { class: className, transform: `translate(${x} ${y}) scale(${scale})` }, drawing);

/** @type {(x: number, y: number, text: string, radius?: number) => SVGElement} */
const badge = (x, y, text, radius = 13) =>
  svg(
    "g",
    { class: "about-badge" },
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y: y + 5 }, text),
  );

/** @type {(className: string, d: string) => SVGElement} */
const shape = (className, d) => svg("path", { class: className, d });

const PICTURES = {
  light: () => [
    at(42, 40, 0.75, sun()),
    at(112, GROUND, 1, tree("poplar", "small")),
    at(178, GROUND, 1, tree("oak", "medium")),
    at(250, GROUND, 1, tree("maple", "small")),
    badge(112, 44, "+1"),
    badge(178, 26, "+2"),
    badge(250, 44, "+1"),
  ],
  shade: () => [
    at(36, 30, 0.6, sun()),
    shape("about-shadow", `M104 22L292 ${GROUND}Q200 ${GROUND + 14} 104 ${GROUND + 3}z`),
    at(104, GROUND, 1, tree("spruce", "tall")),
    at(172, GROUND, 1, tree("maple", "small"), "shaded"),
    at(226, GROUND, 0.8, tree("poplar", "small"), "shaded"),
  ],
  harvest: () => [
    at(28, GROUND, 0.7, tree("oak", "seed")),
    at(68, GROUND, 1, tree("oak", "small")),
    at(124, GROUND, 1, tree("oak", "medium")),
    at(200, GROUND, 1, tree("oak", "tall")),
    badge(266, 44, "22", 20),
  ],
};

export function aboutSection() {
  const demo = h("div", { class: "about-demo" }, h("div"));
  const sight = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    sight.disconnect();
    demo.replaceChildren(...demoForest());
  });
  sight.observe(demo);
  const steps = Object.entries(PICTURES).map(([step, draw]) =>
    h(
      "li",
      null,
      svg(
        "svg",
        { viewBox: "0 0 300 132", "aria-hidden": true },
        shape("about-ground", "M0 110Q150 96 300 108V132H0z"),
        draw(),
      ),
      h(
        "div",
        null,
        h("h3", null, t(`home.${step}`)),
        h("p", { class: "soft" }, t(`home.${step}_text`)),
      ),
    ),
  );
  return h(
    "section",
    { class: "about", "aria-labelledby": "about" },
    h("h2", { id: "about" }, t("home.about")),
    demo,
    h("ol", null, steps),
    h(
      "p",
      { class: "cluster" },
      h("a", { class: "button gold", href: `${root}/learn` }, icon("sprout"), t("site.tutorial")),
      h("a", { class: "button", href: `${root}/rules` }, icon("book"), t("home.read_rules")),
    ),
  );
}
