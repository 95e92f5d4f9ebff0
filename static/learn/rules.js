// The illustrated rules, as a page or over a table.

import { lightIcon, tokenIcon } from "../art/emblems.js";
import { times } from "../art/shapes.js";
import { treeIcon } from "../art/trees.js";
import { labelling } from "../board/figures.js";
import { Forest } from "../board/forest.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { extraLight, SUNS } from "../rules/light.js";
import { FIRST_AVAILABLE, FIRST_STACKS, PIECES, PRICES } from "../rules/numbers.js";
import { newGame } from "../rules/play.js";
import { openDialog } from "../ui/dialog.js";
import { strip } from "./figures.js";
import { tips } from "./tips.js";

/** @typedef {import("../browser/dom.js").Child} Child */

/** @type {(name: string, picture: Omit<import("../board/forest.js").Picture, "species">) => HTMLElement} */
function forestFigure(name, picture) {
  const forest = new Forest(t(`rules.${name}.alt`));
  forest.show({ ...picture, species: ["oak", "maple", "spruce", "poplar"] });
  return captioned(name, h("div", { class: "rules-forest" }, forest.element));
}

/** @type {(name: string, picture: Child) => HTMLElement} */
const captioned = (name, picture) =>
  h("figure", null, picture, h("figcaption", null, t(`rules.${name}.caption`)));

/** @param {string[]} names */
const paragraphs = (...names) => names.map((name) => h("p", null, t(`rules.${name}`)));

/** @param {string[]} names */
const terms = (...names) =>
  names.map((name) =>
    h("p", null, h("b", null, t(`rules.${name}`)), ` ${t(`rules.${name}.text`)}`),
  );

const pieceTable = () =>
  h(
    "table",
    { class: "rules-pieces" },
    h(
      "tr",
      null,
      ["piece", "starting", "prices"].map((column) =>
        h("th", { scope: "col" }, t(`rules.${column}`)),
      ),
    ),
    PIECES.map((piece) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, h("span", null, treeIcon("spruce", piece), t(`rules.${piece}`))),
        h("td", null, FIRST_AVAILABLE[piece]),
        h("td", null, PRICES[piece].join(", ")),
      ),
    ),
  );

const tokenRows = () =>
  Object.values(FIRST_STACKS[4]).map((tokens, index) =>
    h(
      "p",
      {
        class: "rules-stack",
        role: "img",
        "aria-label": t("rules.stack", { count: index + 1, list: tokens.join(", ") }),
      },
      tokens.map((points) => tokenIcon(points, index + 1)),
    ),
  );

/** How a handicap is spread over a revolution. @param {number} handicap */
function handicapRounds(handicap) {
  const game = newGame(2, { revolutions: 3, shade_blocks: false, last_light: false }, [
    handicap,
    0,
  ]);
  const rounds = times(SUNS, (sun) => {
    const [count] = extraLight(game, sun + 1);
    return h(
      "li",
      null,
      times(count, () => h("span", { class: "extra-light" }, lightIcon())),
      h("b", { class: "extra" }, `+${count}`),
    );
  });
  return h("ol", { class: "rules-rounds" }, rounds);
}

/** @param {"h2" | "h3"} heading */
export function rulesArticle(heading) {
  /** @type {(name: string, words: Child, pictures?: Child) => HTMLElement} */
  const section = (name, words, pictures) =>
    h(
      "section",
      null,
      h(heading, null, t(`rules.${name}`)),
      h("div", null, words),
      pictures && h("div", null, pictures),
    );
  /** @type {(seat: number, piece: import("../api/types.js").Piece) => {seat: number, piece: string}} */
  const own = (seat, piece) => ({ seat, piece });
  return h(
    "article",
    { class: "rules" },
    section(
      "aim",
      paragraphs("aim.text", "aim.forest", "aim.setup"),
      forestFigure("aim", {
        labels: labelling("leaves", ["d4", "d5", "d6", "d7"]),
        board: {
          a1: own(0, "small"),
          b4: own(1, "medium"),
          c3: own(3, "tall"),
          d1: own(2, "medium"),
          e4: own(1, "small"),
          f2: own(0, "tall"),
          e6: own(2, "small"),
          d6: own(3, "seed"),
        },
        sun: 0,
        nextSun: 1,
        shaded: ["e4"],
      }),
    ),
    section("sun", paragraphs("sun.text", "sun.shadow", "sun.limit"), [
      captioned(
        "shaded",
        strip(
          [
            { species: "maple", piece: "medium", note: "+2" },
            { piece: "small", shaded: true, note: "0" },
            { piece: "medium", shaded: true, note: "0" },
            {},
            {},
          ],
          "left",
        ),
      ),
      captioned(
        "taller",
        strip(
          [
            { species: "maple", piece: "small", note: "+1" },
            { species: "poplar", piece: "tall", note: "+3" },
            {},
            {},
            { species: "spruce", piece: "tall", shaded: true, note: "0" },
          ],
          "left",
        ),
      ),
    ]),
    section(
      "turn",
      [
        ...paragraphs("turn.text"),
        ...terms("plant", "grow", "collect", "buy"),
        ...paragraphs("turn.once"),
      ],
      [
        captioned(
          "life",
          strip(PIECES.map((piece, height) => ({ piece, note: String(height || 1) }))),
        ),
        forestFigure("reach", {
          board: { d2: own(0, "medium") },
          sun: 5,
          shaded: [],
          marks: { selected: ["d2"], target: "b1 b2 c1 c2 c3 d1 d3 d4 e1 e2 e3 f1 f2".split(" ") },
        }),
      ],
    ),
    section("stock", paragraphs("stock.text", "stock.full"), pieceTable()),
    section("end", paragraphs("end.text", "end.tie", "end.empty"), tokenRows()),
    section("options", [
      ...paragraphs("options.text"),
      ...terms("revolutions", "shade_blocks", "last_light"),
      ...paragraphs("options.note"),
    ]),
    section(
      "house",
      [...paragraphs("house.text"), ...terms("short", "handicap")],
      captioned("handicap", handicapRounds(9)),
    ),
    section("screen", terms("trees", "labels", "forecast", "marks")),
    h("section", null, h(heading, null, t("tips.title")), tips()),
  );
}

export function openRules() {
  const { body, close } = openDialog({
    title: t("rules.title"),
    className: "wide",
    content: rulesArticle("h3"),
  });
  // It scrolls, and so must take the keyboard.
  body.tabIndex = 0;
  return { close };
}
