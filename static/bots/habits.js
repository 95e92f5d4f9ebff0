// How a newcomer judges a forest, as in the engine's `_habits.py`.

import { playerOnTurn } from "../rules/legality.js";
import { heightAt, SPACES, sunlight } from "../rules/light.js";
import { LEAVES, LIGHT_PER_POINT } from "../rules/numbers.js";
import { sum } from "../rules/play.js";
import { tokenPoints } from "./network.js";
import { NEWCOMER } from "./numbers.js";
import { ownSpaces, roundsLeft, spacesOf, sunIn } from "./view.js";

/** @typedef {import("./network.js").Judge} Judge */

const WHIMS = 3;
const WHIM_POINTS = 0.03;
// While more than so many rounds are left, a clinging newcomer keeps so many tall trees.
const CLINGING = { rounds: 2, trees: 2, points: 12 };

/**
 * A judge for one turn. It thinks of its own trees only, and as if the game had no end. On some
 * turns it also forgets that the sun moves, plants too much, or cannot bear to collect.
 * @type {(random: () => number) => Judge}
 */
export function newcomer(random) {
  const ahead = random() < NEWCOMER.forgets_the_sun ? 0 : 1;
  const worth = [...NEWCOMER.piece_points];
  if (random() < NEWCOMER.craves_seeds) worth[0]++;
  const clinging = random() < NEWCOMER.clings_to_trees;
  // A liking for some spaces over others, which settles its choice among equals.
  const whims = SPACES.map(() => sum(Array.from({ length: WHIMS }, () => Math.round(random()))));

  return (game) => {
    const scores = tokenPoints(game);
    const own = ownSpaces(game);
    scores[0] += playerOnTurn(game).light / LIGHT_PER_POINT;
    scores[0] += NEWCOMER.income_points * sunlight(game, sunIn(game, ahead)).income[game.turn ?? 0];
    for (const space of own) {
      scores[0] += worth[heightAt(game, space)] + NEWCOMER.leaf_points * (LEAVES[space] - 1);
      scores[0] += WHIM_POINTS * whims[spacesOf(game).indexOf(space)];
    }
    if (clinging && roundsLeft(game) > CLINGING.rounds) {
      const tall = own.filter((space) => game.board[space].piece === "tall");
      scores[0] += CLINGING.points * Math.min(tall.length, CLINGING.trees);
    }
    return scores;
  };
}
