// The costly turns of a player's reviews, which come back until they find better ones.

import { Surface } from "../game/surface.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { Retry } from "../review/retry.js";
import { whyText } from "../review/words.js";
import { act, play } from "../rules/play.js";
import { heard, unsent } from "./kept.js";
import { report } from "./sending.js";
import { seatsAround } from "./words.js";

/** Those that a review has a card for, of the newest game first. */
export function costlyTurns() {
  const found = unsent().found.map(({ table, ply }) => `${table}-${ply}`);
  return heard()
    .costly.flatMap((from) =>
      from.turns.map((turn) => ({
        key: `${from.table}-${turn.ply}`,
        from,
        turn,
        game: from.actions.slice(0, turn.ply).reduce(play, from.start),
      })),
    )
    .filter(
      ({ key, game, turn }) => !found.includes(key) && whyText(game, turn.better, turn.played),
    );
}

/** @type {(stage: import("./stage.js").Stage, key: string) => Surface | undefined} */
export function showCostlyTurn(stage, key) {
  const wanted = costlyTurns().find((each) => each.key === key);
  if (!wanted) return undefined;
  const { from, turn } = wanted;
  const start = from.actions
    .slice(0, turn.ply)
    .reduce(
      (state, action) => act(state, [action]),
      /** @type {import("../rules/types.js").State} */ ({ game: from.start, log: [] }),
    );
  const seats = seatsAround(turn.seat, from.species);
  const surface = new Surface({ frame: () => retry.frame() });
  const onFound = () => report("found", { table: from.table, ply: turn.ply });
  /** @type {Retry} */
  const retry = new Retry({ surface, seats: () => seats, tableId: from.table }, start, turn, {
    leave: stage.leave,
    leaveLabel: t("practice.back"),
    onFound,
  });
  surface.source = retry;
  const note = t("practice.costly.from", { day: dayOf(from.finished_at) });
  stage.show(surface, t("practice.costly.title"), note);
  return surface;
}
