// The end of a game: the sun sets, the score is counted up, and then come the ways on.

import { mayMove } from "../board/motion.js";
import { h } from "../browser/dom.js";
import { recall, remember } from "../browser/storage.js";
import { actionButton } from "../game/parts.js";
import { verdict } from "../game/results.js";
import { playSound } from "../game/sounds.js";
import { t } from "../i18n/translate.js";
import { announce } from "../ui/announce.js";
import { levelSeats, results } from "./score-sheet.js";

/** @typedef {import("./score-sheet.js").Counted & {lasts: number}} Beat */

const [SUNSET, ALL_TOKENS, ONE_TOKEN, LIGHT, TIE_BREAK] = [1200, 3000, 350, 1000, 1400];
const SOUNDS = { sunset: "", tokens: "buy", light: "light", tie: "" };
const TABLES_REMEMBERED = 20;

/** @type {(frame: import("../game/types.js").Frame) => Beat[]} */
function beatsOf(frame) {
  const { players } = frame.game;
  // Around the table, a token each, so that the lead stays open for as long as it can.
  const order = players
    .flatMap(({ tokens }, seat) => tokens.map((_, index) => ({ seat, index })))
    .sort((one, other) => one.index - other.index);
  const after = (/** @type {number} */ count) =>
    players.map((_, seat) => order.slice(0, count).filter((token) => token.seat === seat).length);
  const each = Math.min(ONE_TOKEN, ALL_TOKENS / order.length);
  /** @type {(step: Beat["step"], count: number, lasts: number) => Beat} */
  const beat = (step, count, lasts) => ({
    step,
    tokens: after(count),
    light: step === "light" || step === "tie",
    lasts,
  });
  return [
    beat("sunset", 0, SUNSET),
    ...order.map((_, index) => beat("tokens", index + 1, each)),
    beat("light", order.length, LIGHT),
    ...(levelSeats(frame).length ? [beat("tie", order.length, TIE_BREAK)] : []),
  ];
}

/** @type {(screen: import("../game/screen.js").GameScreen) => import("../game/types.js").Panel} */
export function ending(screen) {
  const { table, surface, slots } = screen;
  const justNow = !screen.openedFinished;
  const frame = screen.frame();
  const counted = recall("counted", /** @type {string[]} */ ([]));
  // A player who was away at the end has it counted on coming back, once.
  const missed = frame.me !== null && !counted.includes(table.id);
  const news = justNow || missed;
  if (missed) remember("counted", [...counted, table.id].slice(-TABLES_REMEMBERED));
  let beats = news && mayMove() && frame.result?.reason === "completed" ? beatsOf(frame) : [];
  let timer = 0;

  function play() {
    clearTimeout(timer);
    const [beat] = beats;
    if (news) playSound(beat ? SOUNDS[beat.step] : "over");
    if (beat) timer = setTimeout(() => goOn(beats.slice(1)), beat.lasts);
  }

  /** @param {Beat[]} rest */
  function goOn(rest) {
    beats = rest;
    surface.update();
    play();
  }

  if (justNow) announce(verdict(frame));
  play();
  return {
    tools: () => slots.goodGame?.(),
    controls(scene) {
      const [beat] = beats;
      return results(
        scene,
        beat,
        // These keep their room during the count, so that the forest does not jump after it.
        h(
          "div",
          { class: "result-actions", "data-key": "actions" },
          slots.nextGame?.(),
          h(
            "div",
            { class: "looking-back" },
            actionButton("review", () => slots.openReview?.(), {}, t("end.review")),
            actionButton("look-back", () => slots.openReplay?.(0), {}, t("end.replay")),
            actionButton("share-picture", () => slots.openPicture?.(), {}, t("end.picture")),
          ),
        ),
        beat && actionButton("skip", () => goOn([]), { autofocus: true }, t("end.skip")),
      );
    },
  };
}
