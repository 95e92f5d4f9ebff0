// A game against this browser's own bots. Each act is stored, so it outlasts the tab.

import { keepTrying, pause } from "../browser/retry.js";
import { recall } from "../browser/storage.js";
import { LocalTable } from "../game/local-table.js";
import { t } from "../i18n/translate.js";
import { newId } from "../net/outbox.js";
import { newGame } from "../rules/play.js";
import { keep, onPracticeChange } from "./kept.js";
import { report } from "./sending.js";
import { seatsAround, speciesAround } from "./words.js";

/** @typedef {import("../api/types.js").Level} Level */
/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {Level} level
 * @property {number} seat
 * @property {string[]} species
 * @property {import("../rules/types.js").Game["rules"]} rules
 * @property {number} seed
 * @property {string[][]} acts
 */

/** So that each of a bot's actions can be seen. */
const BOTS_ACTION = 500;

/** @returns {Saved | null} */
export const savedGame = () => recall("practice.game", null);

/** @type {(level: Level, players: number, revolutions: 2 | 3) => void} */
export function startGame(level, players, revolutions) {
  const [seed] = crypto.getRandomValues(new Uint16Array(1));
  const seat = seed % players;
  const species = speciesAround(seat, players);
  const rules = { revolutions, shade_blocks: false, last_light: false };
  keep("game", { id: newId(), level, seat, species, rules, seed, acts: [] });
}

export class BotTable extends LocalTable {
  /** @param {Saved} saved */
  constructor({ id, level, seat, species, rules, acts }) {
    const bot = { name: t(`bot.${level}`), short: t(`level.${level}`) };
    const seats = seatsAround(seat, species).map((each, at) => ({
      ...each,
      ...(at !== seat && bot),
    }));
    super({ game: newGame(seats.length, rules), log: [] }, () => seats, [seat]);
    this.id = id;
    this.restart(acts);
  }

  /** Its end is on its way to the player's record, and so stands. */
  frame() {
    return { ...super.frame(), ...(this.finished && { canUndo: false }) };
  }
}

/** @param {LocalTable} table */
const actsOf = (table) => table.state.log.map(({ actions }) => actions);

/** @type {(saved: Saved) => import("../api/types.js").Schemas["PracticeGame"]} */
export const forTheServer = ({ id, seat, level, species, rules, acts }) => ({
  id,
  seat,
  level,
  record: { format: 2, players: species, species, rules, actions: acts.flat() },
});

/**
 * Keeps a table and its stored game the same, also among tabs, and has the bots play.
 * @param {LocalTable} table
 * @param {Saved} saved
 * @param {import("../bots/bots.js").Bots} bots
 * @param {AbortSignal} life
 */
export function playOut(table, saved, bots, life) {
  let stored = JSON.stringify(saved);
  let thinking = false;

  /** Whether another tab has played. Its game then stands. */
  function overtaken() {
    const theirs = savedGame();
    if (JSON.stringify(theirs) === stored) return false;
    stored = JSON.stringify(theirs);
    if (theirs?.id === saved.id) table.restart(theirs.acts);
    return true;
  }

  function store() {
    const game = { ...saved, acts: actsOf(table) };
    if (JSON.stringify(game) === stored || overtaken() || savedGame()?.id !== saved.id) return;
    stored = JSON.stringify(game);
    keep("game", game);
    if (table.finished) report("games", forTheServer(game));
  }

  async function playBots() {
    if (thinking) return;
    thinking = true;
    while (!life.aborted && !table.finished && !table.frame().canAct) {
      let { state } = table;
      // The same seed after an undo, so that taking back is no way to another answer.
      const seed = saved.seed + state.log.length;
      const think = () =>
        life.aborted ? Promise.resolve([]) : bots.turn(state.game, saved.level, seed);
      for (const action of await keepTrying(think)) {
        await pause(BOTS_ACTION);
        if (life.aborted || table.state !== state) break;
        table.act({ actions: [action] });
        if (table.state.log.at(-2) !== state.log.at(-1)) break;
        ({ state } = table);
      }
    }
    thinking = false;
  }

  table.onChange(() => {
    store();
    playBots();
  });
  onPracticeChange(overtaken, life);
  playBots();
}
