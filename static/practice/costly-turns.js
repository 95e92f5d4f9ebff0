// The costly turns of a player's reviews, which come back until they find better ones.

import { Surface } from "../game/surface.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { costlyTurns } from "../review/costly.js";
import { Retry } from "../review/retry.js";
import { act } from "../rules/play.js";
import { heard, unsent } from "./kept.js";
import { report } from "./sending.js";
import { seatsAround } from "./words.js";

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

/** @type {(stage: import("./stage.js").Stage, key: string) => Surface | undefined} */
export function showCostlyTurn(stage, key) {
  const wanted = turnsToFind().find((each) => each.key === key);
  if (!wanted) return undefined;
  const { from, turn, start } = wanted;
  const seats = seatsAround(turn.seat, from.species);
  const surface = new Surface({ frame: () => retry.frame() });
  /** @type {Retry} */
  const retry = new Retry({ surface, seats: () => seats, tableId: from.table }, start, turn, {
    leave: stage.leave,
    leaveLabel: t("practice.back"),
    onFound: () => report("found", { table: from.table, ply: turn.ply }),
  });
  surface.source = retry;
  const note = t("practice.costly.from", { day: dayOf(from.finished_at) });
  stage.show(surface, t("practice.costly.title"), note);
  return surface;
}
