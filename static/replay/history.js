// Every position of a game so far, worked out from the table's log.

import { endsTurn } from "../game/words.js";
import { act, openingOf } from "../rules/play.js";

/**
 * @typedef {object} History
 * @property {import("../api/types.js").Game[]} games by the number of actions played
 * @property {import("../api/types.js").LogEntry[]} log an entry for each action
 * @property {Record<"action" | "turn" | "round", number[]>} stops where each kind of step lands
 */

/** @type {(view: import("../api/types.js").View) => History} */
export function historyOf(view) {
  const games = [openingOf(/** @type {History["games"][0]} */ (view.game))];
  const log = view.log
    .flatMap(({ actions }) => actions)
    .map((action, ply) => {
      const next = act({ game: games[ply], log: [] }, [action]);
      games.push(next.game);
      return next.log[0];
    });
  /** @param {(entry: History["log"][0]) => unknown} ends */
  const after = (ends) => [
    0,
    ...log.flatMap((entry, ply) => (ends(entry) ? ply + 1 : [])),
    log.length,
  ];
  const stops = {
    action: [...games.keys()],
    turn: after(endsTurn),
    round: after(({ light }) => light),
  };
  return { games, log, stops };
}
