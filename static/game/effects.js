// What is seen, heard and read out when the game moves on.

import { lightIcon, tokenIcon } from "../art/emblems.js";
import { disc, path, polar, times } from "../art/shapes.js";
import { PIECES, tree } from "../art/trees.js";
import { standing } from "../board/figures.js";
import { centre, FOOT, leaves, sunPlace } from "../board/geometry.js";
import { animate, briefly, mayMove } from "../board/motion.js";
import { at } from "../board/plot.js";
import { afterPaint, h, svg } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { announce } from "../ui/announce.js";
import { playSound } from "./sounds.js";
import { sentence } from "./words.js";

/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {{forest: import("../board/forest.js").Forest, element: HTMLElement}} Stage */

/** A leap through a replay is not acted out. */
const MOST_ACTS = 12;
const SUN_TRAVEL = 600;
const FELLING = 500;
const FLIGHT = 950;
/** Extra light sets out after the trees' light, so that it is seen by itself. */
const EXTRA_DELAY = SUN_TRAVEL + 600;

/** @type {(stage: Stage, seat: number, part: string) => DOMRect | undefined} */
const cardPart = ({ element }, seat, part) =>
  element.querySelector(`[data-seat="${seat}"] ${part}`)?.getBoundingClientRect();

/** @type {(stage: Stage, before: Frame, scene: import("./types.js").Scene) => void} */
export function showChanges(stage, before, scene) {
  const acts = scene.log.slice(before.log.length);
  if (scene.log.length < before.log.length) afterPaint(() => announce(t("log.back")));
  if (acts.length === 0 || acts.length > MOST_ACTS) return;
  for (const { seat, actions } of acts) {
    const { species } = scene.seats[seat];
    for (const { verb, space, from } of actions.map(parse)) {
      if (verb === "plant") dropSeed(stage.forest.air, species, from, space);
      if (verb === "collect") fell(stage.forest.air, species, space);
    }
  }
  // The move is painted first: the rest is not seen in that frame, and flights need a layout.
  afterPaint(() => {
    for (const entry of acts) sendTokens(stage, entry);
    playSound(parse(acts.at(-1)?.actions.at(-1) ?? "").verb);
    if (dawns(scene) > dawns(before)) {
      playSound("light", SUN_TRAVEL / 1000);
      if (mayMove()) sendLight(stage, scene);
      const extra = acts.filter(({ light }) => light).at(-1)?.extra;
      if (extra && mayMove()) sendExtraLight(stage, scene.game.sun, extra);
    }
    for (const entry of acts) announce(sentence(scene, entry));
  });
}

const dawns = (/** @type {Frame} */ { game }) => game.round + Number(game.phase !== "setup");

/** @type {(stage: Stage, entry: Frame["log"][0]) => void} */
function sendTokens(stage, { seat, actions, tokens = [] }) {
  const felled = actions.map(parse).filter(({ verb }) => verb === "collect");
  for (const [index, points] of tokens.entries()) {
    const { space } = felled[index];
    const token = tokenIcon(points, leaves(space));
    fly(
      stage.element,
      token,
      stage.forest.bounds(space),
      cardPart(stage, seat, ".score"),
      FELLING / 2,
    );
  }
}

/** Each lit tree sends its light to its owner. */
function sendLight(
  /** @type {Stage} */ stage,
  /** @type {import("./types.js").Scene} */ { game, position },
) {
  const { shaded } = position.suns[game.sun];
  const flights = Object.entries(game.board)
    .filter(([space]) => !shaded.includes(space))
    .map(([space, { seat, piece }]) => ({
      space,
      from: stage.forest.bounds(space),
      to: cardPart(stage, seat, ".amount"),
      count: PIECES.indexOf(piece),
    }));
  for (const { space, from, to, count } of flights) {
    if (count > 0) flare(stage.forest.air, space);
    times(count, (mote) => fly(stage.element, lightIcon(), from, to, SUN_TRAVEL + mote * 130));
  }
  for (const seat of game.players.keys()) {
    const purse = stage.element.querySelector(`[data-seat="${seat}"] .amount`);
    const earns = position.suns[game.sun].income[seat] > 0;
    if (earns) animate(purse, { scale: [1, 1.35, 1] }, 400, SUN_TRAVEL + FLIGHT - 100);
  }
}

/**
 * A handicap's light comes straight from the sun.
 * @type {(stage: Stage, sun: number, extra: number[]) => void}
 */
function sendExtraLight(stage, sun, extra) {
  const place = new DOMPoint(...polar(...sunPlace(sun)));
  const { x, y } = place.matrixTransform(stage.forest.air.getScreenCTM() ?? undefined);
  for (const [seat, count] of extra.entries()) {
    if (count === 0) continue;
    const to = cardPart(stage, seat, ".amount");
    times(count, (mote) => {
      const light = h("span", { class: "extra-light" }, lightIcon());
      fly(stage.element, light, new DOMRect(x, y), to, EXTRA_DELAY + mote * 160);
    });
    const terms = stage.element.querySelector(`[data-seat="${seat}"] .extra`);
    animate(terms, { scale: [1, 1.2, 1] }, 500, EXTRA_DELAY + FLIGHT - 150);
  }
}

/** A tree catches the light. @type {(air: Element, space: string) => void} */
function flare(air, space) {
  const flash = path("flare", disc(0, -18, 46));
  briefly(air, at(space, flash), { opacity: [0, 0.7, 0] }, 600, SUN_TRAVEL - 150);
  animate(flash, { transform: ["scale(.4)", "scale(1.2)"] }, 600, SUN_TRAVEL - 150);
}

/** @type {(air: Element, species: string, from: string, to: string) => void} */
function dropSeed(air, species, from, to) {
  const [[x, y], [toX, toY]] = [centre(from), centre(to)];
  const transform = [
    `translate(${x}px, ${y - 15}px) rotate(0deg) scale(.5)`,
    `translate(${(x + toX) / 2}px, ${(y + toY) / 2 - 55}px) rotate(180deg) scale(1.1)`,
    `translate(${toX}px, ${toY + FOOT}px) rotate(360deg) scale(1)`,
  ];
  briefly(air, svg("g", {}, tree(species, "seed")), { transform }, 420);
}

/** @type {(air: Element, species: string, space: string) => void} */
function fell(air, species, space) {
  const figure = svg("g", {}, standing(species, "tall"));
  const place = at(space, figure);
  // It shrinks to the spot from which its token rises.
  briefly(air, place, { opacity: [1, 1, 0] }, FELLING);
  animate(figure, { transform: ["scale(1)", "scale(1.12)", "scale(.15)"] }, FELLING);
}

/**
 * Flies something across the page, from the middle of one box to the middle of another.
 * @type {(layer: Element, thing: Element, from: DOMRect | undefined, to: DOMRect | undefined, delay?: number) => void}
 */
function fly(layer, thing, from, to, delay = 0) {
  if (!from || !to) return;
  /** @type {(box: DOMRect, lift: number, scale: number) => string} */
  const over = (box, lift, scale) =>
    `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2 - lift}px) scale(${scale})`;
  const transform = [over(from, 0, 0.2), over(from, 16, 1.25), over(to, 0, 0.8)];
  const frames = { transform, opacity: [0, 1, 0.8], offset: [0, 0.35, 1] };
  briefly(
    layer,
    h("span", { class: "flying", "aria-hidden": "true" }, thing),
    frames,
    FLIGHT,
    delay,
  );
}
