// One player's turns that are worth a second look: the costliest, and the best.

import { h } from "../browser/dom.js";
import { advice } from "../game/hint.js";
import { actionButton } from "../game/parts.js";
import { t } from "../i18n/translate.js";
import { costlyTurns, explanation } from "./costly.js";
import { costlyReason, habitText, turnReason, whenText, wholePoints } from "./words.js";

/** @typedef {import("../api/types.js").Schemas["Mistake"]} Mistake */
/** @typedef {import("../browser/dom.js").Child} Child */
/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("./expert.js").Review} Review */
/** @typedef {import("./lines.js").Stage} Stage */
/**
 * A played turn beside a better one, or, if it was the player's best, beside the obvious one.
 * @typedef {object} Comparison
 * @property {number} ply
 * @property {Game} game  as the turn began
 * @property {string[]} played
 * @property {string[]} other
 * @property {"better" | "obvious"} kind  what the other is
 * @property {string} worth
 * @property {string} why
 * @property {import("./costly.js").Lines} [lines]  where the reason lies in the rounds that follow
 * @property {Mistake} [mistake]
 */

/** @type {(review: Review, seat: number, games: Game[]) => Comparison[]} */
export function comparisonsOf(review, seat, games) {
  /** @type {Comparison[]} */
  const costly = costlyTurns(review, seat, games).map((mistake) => {
    const { ply, played, better: other, points_lost, chance_lost } = mistake;
    const [game, count] = [games[ply], wholePoints(points_lost)];
    const percent = Math.round(chance_lost * 100);
    const worth = t(percent ? "review.cost" : "review.cost.points", { count, percent });
    const [why, lines] = [costlyReason(game, mistake) ?? "", explanation(game, mistake)?.lines];
    return { ply, game, played, other, kind: "better", worth, why, lines, mistake };
  });
  /** @type {Comparison[]} */
  const best = review.best_turns
    .filter((turn) => turn.seat === seat)
    .map(({ ply, played, obvious: other, points_gained }) => {
      const worth = t("review.gain", { count: wholePoints(points_gained) });
      const why = turnReason(games[ply], played, other);
      return { ply, game: games[ply], played, other, kind: "obvious", worth, why };
    });
  return [...costly, ...best.filter(({ why }) => why)];
}

/** @type {(stage: Stage, seat: number) => string} what a seat does in a round of a line */
export function stageAdvice({ log }, seat) {
  const actions = log.filter((entry) => entry.seat === seat).flatMap((entry) => entry.actions);
  const deeds = actions.filter((action) => action !== "end");
  return deeds.length > 0 ? advice(deeds) : actions.length > 0 ? t("line.pass") : "";
}

/** @type {(stages: Stage[], seat: number) => Child[]} the seat's own next turns */
function whatFollows(stages, seat) {
  const items = stages.flatMap((stage) => {
    const [who, turn] = [t("game.round", { round: stage.round }), stageAdvice(stage, seat)];
    return turn ? h("li", null, t("line.turn", { who, advice: turn })) : [];
  });
  return items.length > 0 ? [h("p", null, t("line.then")), h("ul", { class: "line" }, items)] : [];
}

/** @param {import("./habits.js").Habit} habit */
export const habitCard = (habit) => [
  h("h3", { "data-key": "habit-title" }, t("habit.title")),
  h(
    "div",
    { class: "turn-card habit", "data-key": "habit" },
    h("h4", null, t(`habit.${habit.code}`)),
    h("p", null, habitText(habit)),
    h("p", { class: "why" }, t(`habit.${habit.code}.instead`)),
  ),
];

/**
 * A closed card does not give the better turn away, so that it can be looked for.
 * @param {Comparison[]} comparisons
 * @param {Comparison | undefined} opened
 * @param {{open: (ply: number | null) => void, retry: (mistake: Mistake) => void, forest: Child}} parts
 *   `forest` stands in the open card
 */
export function turnCards(comparisons, opened, { open, retry, forest }) {
  /** @param {Comparison} comparison */
  function card(comparison) {
    const { ply, game, played, other, kind, worth, why, lines, mistake } = comparison;
    const isOpen = comparison === opened;
    const toggle = () => open(isOpen ? null : ply);
    const playedLine = h("p", null, t("review.played", { advice: advice(played) }));
    const otherLine = h("p", null, t(`review.${kind}`, { advice: advice(other) }));
    const whyLine = h("p", { class: "why" }, why);
    const texts = mistake ? [playedLine, otherLine, whyLine] : [playedLine, whyLine, otherLine];
    const follows = lines ? whatFollows(lines.better, game.turn ?? 0) : [];
    return h(
      "div",
      { class: `turn-card ${isOpen ? "open" : ""}`, "data-key": ply },
      h("h4", null, t("labelled", { label: whenText(game), text: worth })),
      ...(isOpen ? [...texts, ...follows, forest] : [playedLine]),
      h(
        "div",
        { class: "turn-card-buttons", "data-key": "buttons" },
        actionButton(
          `why-${ply}`,
          toggle,
          { "aria-expanded": isOpen },
          t(isOpen ? "review.hide" : "review.why"),
        ),
        mistake && actionButton(`retry-${ply}`, () => retry(mistake), {}, t("retry.again")),
      ),
    );
  }
  const costly = comparisons.filter(({ mistake }) => mistake).map(card);
  const best = comparisons.filter(({ mistake }) => !mistake).map(card);
  return [
    h("h3", { "data-key": "costly" }, t("review.mistakes")),
    ...(costly.length > 0 ? costly : [h("p", { class: "soft small" }, t("review.flawless"))]),
    best.length > 0 && h("h3", { "data-key": "best" }, t("review.best")),
    ...best,
  ];
}
