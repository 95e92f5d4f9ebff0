// The tutorial's positions, and what each asks for.

import { parse } from "../rules/legality.js";
import { FIRST_STACKS, PIECES } from "../rules/numbers.js";

/** @typedef {import("../game/types.js").Game} Game */
/** @typedef {import("../game/types.js").Scene} Scene */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {Game} game
 * @property {"dial" | "hand" | "end"} [shows] the one control that it needs beside the forest
 * @property {(offer: import("../game/types.js").Offer, scene: Scene) => boolean} [plays] the move that passes it
 * @property {string} [tries] the verb of the moves that may be looked at and tried, though they miss
 * @property {string[]} [leaves] the spaces that show theirs
 * @property {string} [answer] or the space whose choice does
 * @property {number} [looks] or how far ahead the dial must look
 */

export const RIVAL = 0;
export const LEARNER = 1;

/** @param {string} digits seeds first */
const counts = (digits) =>
  /** @type {Game["players"][0]["stock"]} */ (
    Object.fromEntries(PIECES.map((piece, height) => [piece, Number(digits[height])]))
  );

/** @type {(light: number, available: string, stock: string, score: number, tokens?: number[]) => Game["players"][0]} */
const player = (light, available, stock, score, tokens = []) => ({
  light,
  available: counts(available),
  stock: counts(stock),
  tokens,
  score,
});

/**
 * A two-player game with the learner on turn.
 * @param {[round: number, sun: number]} time
 * @param {[rival: string, learner: string]} forest spaces with their heights, such as "c3:2 d4:0"
 * @param {Game["players"]} players
 * @param {Partial<Game>} [rest]
 * @returns {Game}
 */
function drawn([round, sun], forest, players, rest) {
  const pieces = forest.flatMap((own, seat) =>
    own.split(" ").map((mark) => [mark.slice(0, 2), { seat, piece: PIECES[Number(mark[3])] }]),
  );
  return {
    rules: { revolutions: 3, shade_blocks: false, last_light: false },
    phase: "play",
    round,
    sun,
    turn: LEARNER,
    board: Object.fromEntries(pieces),
    used: [],
    players,
    stacks: STACKS,
    winners: [],
    ...rest,
  };
}

const STACKS = FIRST_STACKS[2];
const rival = player(2, "2200", "4432", 0);
const beforeTheSunMoves = drawn(
  [5, 4],
  ["e3:2 a4:1", "d4:1 b1:1 f5:2"],
  [rival, player(1, "2200", "4432", 0)],
);

/** @param {string} verb */
const doing =
  (verb) =>
  (/** @type {{action: string}} */ { action }) =>
    parse(action).verb === verb;

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: "light",
    game: drawn(
      [1, 0],
      ["a4:1 g1:1", "d1:1"],
      [player(0, "2210", "4432", 0), player(0, "2310", "4432", 0)],
      { phase: "setup" },
    ),
    plays: doing("place"),
  },
  {
    name: "shadows",
    game: drawn([6, 5], ["c2:2 e2:1", "c4:1 e3:2 a3:1"], [rival, player(0, "2200", "4432", 0)]),
    answer: "c4",
  },
  { name: "dial", game: beforeTheSunMoves, shows: "dial", looks: 1 },
  { name: "sun", game: beforeTheSunMoves, shows: "end", plays: doing("end") },
  {
    name: "plant",
    leaves: ["d1", "d2", "d3", "d4"],
    game: drawn([3, 2], ["a4:2 g4:1", "c2:2 a1:1"], [rival, player(2, "2200", "4432", 0)]),
    plays: doing("plant"),
  },
  {
    name: "grow",
    game: drawn([4, 3], ["a4:2 g4:1", "c2:2 a1:1 d3:0"], [rival, player(3, "2200", "3432", 1)]),
    plays: ({ action }) => action === "grow d3",
  },
  {
    name: "once",
    game: drawn([4, 3], ["a4:2 g4:1", "c2:2 a1:1 d3:1"], [rival, player(2, "2100", "4432", 0)], {
      used: ["d3"],
    }),
    answer: "d3",
  },
  {
    name: "buy",
    game: drawn([5, 4], ["a4:2 g4:1", "c2:2 a1:1 d3:1"], [rival, player(5, "2100", "4432", 1)]),
    shows: "hand",
    plays: ({ action }) => action === "buy medium",
  },
  {
    name: "block",
    game: drawn(
      [5, 4],
      ["d5:2 g4:1", "f1:2 a1:1 d3:1 b5:1"],
      [rival, player(5, "2211", "4321", 1)],
    ),
    shows: "dial",
    tries: "grow",
    plays: ({ income }, { position }) =>
      income[RIVAL] < position.suns[position.next_sun ?? 0].income[RIVAL],
  },
  {
    name: "collect",
    leaves: ["c3", "g2"],
    game: drawn(
      [14, 1],
      ["b4:2 e6:1 d5:1", "c3:3 g2:3 e1:1"],
      [rival, player(7, "1110", "4430", 2)],
    ),
    tries: "collect",
    plays: ({ action }) => action === "collect c3",
  },
  {
    name: "score",
    game: drawn(
      [18, 5],
      ["d5:2 e6:1 a2:1", "c2:2 f3:1"],
      [player(10, "2200", "4432", 20, [17]), player(7, "1100", "4432", 21, [19])],
      {
        stacks: { ...STACKS, 2: STACKS[2].slice(1), 3: STACKS[3].slice(1) },
      },
    ),
    shows: "end",
    plays: doing("end"),
  },
];
