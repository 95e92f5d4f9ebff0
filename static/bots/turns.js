// A beam search for the best whole turns, as in the engine's `_turns.py`.

import { playerOnTurn } from "../rules/legality.js";
import { gameKey } from "../rules/play.js";
import { places, STEPS } from "./moves.js";
import { lead } from "./network.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {import("./moves.js").Move} Move */
/** @typedef {Move & {lead: number}} Turn without its "end" */

/** Turns that differ only in the spaces used, or in the order of their tokens, are worth the same. */
function outcome(/** @type {Game} */ game) {
  const player = playerOnTurn(game);
  return gameKey({
    ...game,
    used: [],
    players: [{ ...player, tokens: [...player.tokens].sort() }],
  });
}

/**
 * Up to `width` turns, best first. A part of a turn is judged as if the turn ended there, so every
 * entry of the beam is a turn.
 * @type {(game: Game, width: number, judge: import("./network.js").Judge) => Turn[]}
 */
export function bestTurns(game, width, judge) {
  /** @type {(move: Move) => Turn} */
  const judged = ({ actions, after }) => ({ actions, after, lead: lead(judge(after)) });
  /** @type {(turns: Turn[]) => Turn[]} of equals, the earlier and so the shorter comes first */
  const best = (turns) => turns.sort((a, b) => b.lead - a.lead).slice(0, width);
  if (game.phase === "setup") return best(places(game).map(judged));

  let beam = [judged({ actions: [], after: game })];
  for (const kinds of STEPS) {
    let fresh = beam;
    while (fresh.length > 0) {
      const added = extensions(beam, fresh, kinds).map(judged);
      beam = best([...beam, ...added]);
      fresh = beam.filter((turn) => added.includes(turn));
    }
  }
  return beam;
}

/**
 * The fresh turns, each with one more move, where that leads somewhere new.
 * @type {(beam: Turn[], fresh: Turn[], kinds: import("./moves.js").Kind[]) => Move[]}
 */
function extensions(beam, fresh, kinds) {
  const known = new Set(beam.map(({ after }) => outcome(after)));
  const found = [];
  for (const kind of kinds) {
    for (const turn of fresh) {
      for (const { actions, after } of kind(turn.after)) {
        const key = outcome(after);
        if (!known.has(key)) found.push({ actions: [...turn.actions, ...actions], after });
        known.add(key);
      }
    }
  }
  return found;
}
