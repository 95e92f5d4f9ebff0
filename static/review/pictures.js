// What the review's own forest shows.

import { spacesIn } from "../board/geometry.js";
import { parse } from "../rules/legality.js";
import { nextSun, sunlight } from "../rules/light.js";
import { afterTurn, differingSpaces } from "./difference.js";

/** @typedef {import("../rules/types.js").Game} Game */
/** @typedef {Omit<import("../board/forest.js").Picture, "species">} Picture */

/** @type {(game: Game, sun?: number) => Picture} */
export const positionPicture = (game, sun = game.sun) => ({
  board: game.board,
  sun,
  shaded: sunlight(game, sun).shaded,
});

/**
 * The forest at the end of a line's round, marked where a seat's pieces differ in the other line.
 * @type {(stage: import("./lines.js").Stage, other: import("./lines.js").Stage, seat: number) => Picture}
 */
export function stagePicture({ game, log }, other, seat) {
  const selected = differingSpaces(game, other.game).filter((space) =>
    [game, other.game].some(({ board }) => board[space]?.seat === seat),
  );
  const named = spacesIn(log.flatMap(({ actions }) => actions).join(" "));
  return { ...positionPicture(game), marks: { selected, named } };
}

/**
 * The forest that a turn leaves, under the next sun, marked where the other turn's differs.
 * @type {(game: Game, turn: string[], other: string[]) => Picture}
 */
export function turnPicture(game, turn, other) {
  const sun = nextSun(game) ?? game.sun;
  const [shown, instead] = [afterTurn(game, turn), afterTurn(game, other)];
  const spaces = turn.map((action) => parse(action).space).filter(Boolean);
  const selected = differingSpaces(shown, instead);
  /** @type {(one: Game, two: Game) => string[]} */
  const darkOnlyIn = (one, two) =>
    nextSun(game) === null
      ? []
      : sunlight(one, sun).shaded.filter(
          (space) => ![...sunlight(two, sun).shaded, ...selected, ...spaces].includes(space),
        );
  return {
    ...positionPicture(shown, sun),
    badges: Object.fromEntries(spaces.map((space, index) => [space, String(index + 1)])),
    marks: {
      selected,
      named: [...selected, ...spacesIn(turn.join(" "))],
      darkens: darkOnlyIn(shown, instead),
      brightens: darkOnlyIn(instead, shown),
    },
  };
}
