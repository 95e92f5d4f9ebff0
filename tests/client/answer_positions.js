// Answers each line of standard input with what static/rules/ says of it.

import { createInterface } from "node:readline";
import { cost, refusal } from "../../static/rules/legality.js";
import { extraLight } from "../../static/rules/light.js";
import { act, gameKey, newGame, undo } from "../../static/rules/play.js";
import { figuresOf, optionsOf } from "../../static/rules/position.js";

/** Frozen, so that a rule which changed its input would throw. */
const frozen = (_, value) => Object.freeze(value);

const questions = {
  position: ({ game, tried }) => ({
    position: { ...figuresOf(game), ...optionsOf(game) },
    tried: tried.map((action) => ({ cost: cost(game, action), refusal: refusal(game, action) })),
    key: gameKey(game),
    extra: [1, 2, 3, 4, 5, 6].map((ahead) =>
      extraLight(game, game.phase === "setup" ? ahead : game.round + ahead),
    ),
  }),
  game({ players, rules, handicaps, acts }) {
    const state = acts.reduce(act, { game: newGame(players, rules, handicaps), log: [] });
    return { ...state, undone: undo(state).game, key: gameKey(state.game) };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(questions[process.argv[2]](JSON.parse(line, frozen))));
}
