// What opens over the table: a player's board, the token stacks, the log and the keys.

import { tokenIcon } from "../art/emblems.js";
import { treeIcon } from "../art/trees.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { moveLog } from "./log.js";
import { figure, gain } from "./parts.js";
import { gainUnder, helpText, holdingText, SIZES } from "./players.js";
import { withParts } from "./words.js";

/** @typedef {import("./types.js").Scene} Scene */

const KEYS = {
  move: "← ↑ → ↓",
  choose: "Enter",
  cancel: "Esc",
  buy: "1 2 3 4",
  end: "E",
  undo: "U",
  sun: "S",
  type: "/",
  forest: "F",
  next: "N",
  hint: "H",
  plan: "T",
  point: "P",
  log: "L",
  replay: "R",
  help: "?",
};

/** @type {(rows: [import("../browser/dom.js").Child, import("../browser/dom.js").Child][]) => HTMLElement} */
const facts = (rows) =>
  h(
    "dl",
    { class: "facts" },
    ...rows.map(([term, value]) => [h("dt", null, term), h("dd", null, value)]),
  );

const keys = () => [
  facts(
    Object.entries(KEYS).map(([name, keys]) => [
      keys.split(" ").map((key) => h("kbd", null, key)),
      t(`keys.${name}`),
    ]),
  ),
  h("p", { class: "small" }, t("keys.typed")),
  h("p", { class: "small" }, t("keys.in_replay")),
];

/** @type {(tokens: number[], leaves?: number) => HTMLElement | false} */
const tokenRow = (tokens, leaves) =>
  tokens.length > 0 &&
  figure(
    "won",
    tokens.join(", "),
    tokens.map((points) => tokenIcon(points, leaves)),
  );

/** @param {Scene} scene */
const stacks = ({ game }) => [
  h("p", { class: "soft small" }, t("sheet.stacks.note")),
  facts(
    Object.entries(game.stacks).map(([leaves, tokens]) => [
      t("space.leaves", { count: Number(leaves) }),
      tokenRow(tokens, Number(leaves)) || t("sheet.empty"),
    ]),
  ),
];

/** Each size's ready pieces, and the price slots of its stock. */
function playerBoard(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { available, stock } = scene.game.players[seat];
  const columns = SIZES.map((piece) => {
    const slots = scene.position.slots[piece];
    const prices = slots.map((price, slot) =>
      h("i", { class: slot < slots.length - stock[piece] ? "bought" : "" }, price),
    );
    const ready = [treeIcon(scene.seats[seat].species, piece), h("b", null, available[piece])];
    return figure(
      "holding",
      holdingText(scene, seat, piece),
      h("span", { class: "available" }, ready),
      h("span", { class: "slots" }, prices),
    );
  });
  const names = ["ready", "stock"].map((row) => h("span", null, t(`sheet.${row}`)));
  const rows = h("span", { class: "row-names", "aria-hidden": true }, names);
  return h("span", { class: "player-board" }, rows, columns);
}

/** @type {(scene: Scene, seat: number) => import("../browser/dom.js").Child} */
function player(scene, seat) {
  const { light, score, tokens } = scene.game.players[seat];
  const { players, next_sun } = scene.position;
  const next = next_sun === null || scene.result ? null : gainUnder(scene, seat, next_sun);
  const count = scene.game.handicaps?.[seat] ?? 0;
  const { help = [] } = scene.seats[seat];
  return [
    playerBoard(scene, seat),
    h("p", { class: "soft small" }, t("sheet.board.note")),
    facts([
      [t("sheet.light"), light],
      [t("sheet.income"), next ? figure("", withParts(`+${next.count}`, next), gain(next)) : "–"],
      [t("sheet.pieces"), players[seat].pieces],
      [t("sheet.tokens"), tokenRow(tokens) || "–"],
      [t(next ? "sheet.score_now" : "sheet.score"), score],
    ]),
    count > 0 &&
      h(
        "p",
        { class: "small" },
        h("b", { class: "extra" }, `${t("game.handicap", { count })}.`),
        ` ${t("sheet.handicap", { count })}`,
      ),
    help.length > 0 &&
      h(
        "p",
        { class: "small" },
        h("span", { class: "helped" }, icon("help")),
        ` ${helpText(help)}.`,
      ),
  ];
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {import("./surface.js").Sheet} which
 */
export function openSheet(surface, which) {
  if (!surface.scene || document.querySelector("dialog.sheet")) return;
  const seat = typeof which === "number";
  const title = seat ? surface.scene.seats[which].name : t(`sheet.${which}`);
  const { body, signal, close } = openDialog({ title, className: "sheet" });
  // A long sheet scrolls, and so must take the keyboard.
  body.tabIndex = 0;
  /** @param {string[]} spaces */
  function show(spaces) {
    close();
    surface.mark(spaces);
  }
  /** @param {Scene} scene */
  const log = (scene) => moveLog(scene, show);
  function draw() {
    const scene = /** @type {Scene} */ (surface.scene);
    if (seat)
      render(
        body,
        player(scene, which),
        surface.source.seatButton?.(which),
        surface.slots.seatActions?.(which),
      );
    else render(body, { log, keys, stacks }[which](scene));
  }
  surface.addEventListener("drawn", draw, { signal });
  draw();
}
