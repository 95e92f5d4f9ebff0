// Answers each line of standard input with the turn that the browser's bot plays.

import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { WEIGHTS } from "../../static/bots/numbers.js";
import { chooseTurn } from "../../static/bots/player.js";
import { readNetwork } from "../../static/bots/weights.js";

const BOTS = new URL("../../engine/photosynthesis/bots/", import.meta.url);
const networks = {};

for await (const line of createInterface({ input: process.stdin })) {
  const { game, level, seed } = JSON.parse(line);
  const file = WEIGHTS[game.players.length];
  const load = () => (networks[file] ??= readFile(new URL(file, BOTS)).then(readNetwork));
  console.log(JSON.stringify(await chooseTurn(game, level, seed, load)));
}
