// The costly turns of a player's reviews, which come back until they find better ones.

import { advice, hintPanel } from "../game/hint.js";
import { message } from "../game/parts.js";
import { Surface } from "../game/surface.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { costlyTurns } from "../review/costly.js";
import { Retry } from "../review/retry.js";
import { whenText, wholePoints } from "../review/words.js";
import { act } from "../rules/play.js";
import { heard, unsent } from "./kept.js";
import { report } from "./sending.js";
import { seatsAround } from "./words.js";

/** @typedef {import("../game/types.js").Scene} Scene */

/** Those that a review has a card for, of the newest game first. */
export function turnsToFind() {
  return heard().costly.flatMap((from) => {
    const { table, turns } = from;
    /** @type {import("../rules/types.js").State[]} */
    const states = [{ game: from.start, log: [] }];
    for (const action of from.actions) states.push(act(states[states.length - 1], [action]));
    const games = states.map(({ game }) => game);
    const here = unsent().found.filter((each) => each.table === table);
    const found = [...from.found, ...here.map(({ ply }) => ply)];
    return costlyTurns({ turning_points: turns }, turns[0].seat, games)
      .filter(({ ply }) => !found.includes(ply))
      .map((turn) => ({ key: `${table}-${turn.ply}`, from, turn, start: states[turn.ply] }));
  });
}

/** A turn that is played after its hint is not found, and so comes back. */
class CostlyTurn extends Retry {
  #turn;
  #start;
  #hint;

  /**
   * @param {ReturnType<typeof turnsToFind>[0]} costly
   * @param {Surface} surface
   * @param {() => unknown} leave
   */
  constructor({ from, turn, start }, surface, leave) {
    const seats = seatsAround(turn.seat, from.species);
    let shown = false;
    super({ surface, seats: () => seats, tableId: from.table }, start, turn, {
      leave,
      leaveLabel: t("practice.back"),
      onFound: () => shown || report("found", { table: from.table, ply: turn.ply }),
    });
    this.#turn = turn;
    this.#start = start;
    this.#hint = hintPanel(surface, async () => {
      shown = true;
      this.restart();
      return { actions: turn.better, reasons: [t("practice.costly.again")], start: start.log };
    });
  }

  /** @param {Scene} scene */
  notice(scene) {
    if (!scene.canAct || scene.ahead) return super.notice(scene);
    const played = t("practice.costly.played", { advice: advice(this.#turn.played) });
    return this.#hint.notice?.(scene) || message(costText(this.#turn, this.#start.game), played);
  }

  overlay = (/** @type {Scene} */ scene) =>
    scene.canAct ? this.#hint.overlay?.(scene) : undefined;
  buttons = (/** @type {Scene} */ scene) => this.#hint.buttons?.(scene);
}

/** @type {(turn: {points_lost: number}, game: Scene["game"]) => string} */
export const costText = ({ points_lost }, game) =>
  t("practice.costly.row", { when: whenText(game), count: wholePoints(points_lost) });

/** @type {(stage: import("./stage.js").Stage, key: string) => Surface | undefined} */
export function showCostlyTurn(stage, key) {
  const costly = turnsToFind().find((each) => each.key === key);
  if (!costly) return undefined;
  /** @type {Surface} */
  const surface = new Surface({ frame: () => source.frame() });
  const source = new CostlyTurn(costly, surface, stage.leave);
  surface.source = source;
  const note = t("practice.costly.from", { day: dayOf(costly.from.finished_at) });
  stage.show(surface, t("practice.costly.title"), note);
  return surface;
}
