// The score's race: a line for each player, a point for each round.

import { pair, path } from "../art/shapes.js";
import { h, svg } from "../browser/dom.js";
import { listOf, t } from "../i18n/translate.js";
import { openingOf, play, sum } from "../rules/play.js";

/** @typedef {import("../game/types.js").Scene} Scene */

/** The sum of everyone's tokens at the start, at the end of each round, and now. */
function scoresByRound(/** @type {Pick<Scene, "game" | "log">} */ { game, log }) {
  let then = openingOf(game);
  const games = [then];
  for (const action of log.flatMap(({ actions }) => actions)) {
    const next = play(then, action);
    if (next.round !== then.round) games.push(then);
    then = next;
  }
  return [...games, game].map(({ players }) => players.map(({ tokens }) => sum(tokens)));
}

/** @param {Scene} scene */
export function race(scene) {
  const { seats, position } = scene;
  const scores = scoresByRound(scene);
  const top = Math.max(10, ...scores.flat());
  const lines = seats.map(({ species }, seat) => {
    const points = scores.map((row, round) =>
      pair([(100 * round) / position.rounds, 100 - (100 * row[seat]) / top]),
    );
    return path(`race-line ${species}`, `M${points.join("L")}`);
  });
  const now = seats.map(({ name }, seat) => `${name} ${scores[scores.length - 1][seat]}`);
  return h(
    "div",
    { class: "race", role: "img", "aria-label": `${t("watch.race")}: ${listOf(now)}` },
    h("span", null, t("watch.race")),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
  );
}
