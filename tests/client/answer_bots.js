// Answers each line of standard input with what static/bots/ says of it.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { inputsOf } from "../../static/bots/features.js";
import { places } from "../../static/bots/moves.js";
import { lead } from "../../static/bots/network.js";
import { WEIGHTS } from "../../static/bots/numbers.js";
import { cheapestOrder } from "../../static/bots/order.js";
import { judgeFor } from "../../static/bots/player.js";
import { bestTurns } from "../../static/bots/turns.js";
import { readNetwork } from "../../static/bots/weights.js";

const BOTS = new URL("../../engine/photosynthesis/bots/", import.meta.url);
const networks = Object.fromEntries(
  Object.entries(WEIGHTS).map(([n, file]) => [n, readNetwork(readFileSync(new URL(file, BOTS)))]),
);

/** `draws` are the random numbers that the judge gets. */
function judgeOf({ game, share = 0, draws = [] }) {
  const [left, network] = [[...draws], networks[game.players.length]];
  return judgeFor(
    game,
    share,
    () => left.shift(),
    async () => network,
  );
}

/** In set-up, what is judged is the game with one more tree. */
const judged = ({ game, placing }) =>
  placing ? places(game).find(({ actions }) => actions[0] === placing).after : game;

const questions = {
  weights: (players) =>
    Object.fromEntries(Object.entries(networks[players]).map(([name, all]) => [name, [...all]])),
  inputs: (question) => [...inputsOf(judged(question))],
  async value(question) {
    const scores = (await judgeOf(question))(judged(question));
    return [...scores, lead(scores)];
  },
  beam: async (question) =>
    bestTurns(question.game, question.width, await judgeOf(question)).map(({ lead }) => lead),
  order: ({ game, actions }) => cheapestOrder(game, actions),
};

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await questions[process.argv[2]](JSON.parse(line))));
}
