// boardgame.io at its best: it computes no rules, keeps no undo stack, checks no credentials,
// and its states hold objects where ours hold arrays, because its array diff is very slow.
//
// node server.cjs PORT STATES_FILE diffs|whole [POSTGRES_URL]

const { readFileSync } = require("node:fs");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [port, statesFile, messages, databaseUrl] = process.argv.slice(2);

// Equal parts become one object, as after a real move, so that a diff can pass over them.
const known = new Map();

/** For each game, the state after each number of moves. */
const games = JSON.parse(readFileSync(statesFile, "utf8"), (_key, value) => {
  if (typeof value !== "object" || value === null) return value;
  const text = JSON.stringify(value);
  if (!known.has(text)) known.set(text, Object.freeze({ ...value }));
  return known.get(text);
});
known.clear();

const game = {
  name: "forest",
  deltaState: messages === "diffs",
  disableUndo: true,
  setup: () => games[0][0],
  moves: {
    /**
     * @param {{ctx: {currentPlayer: string}, events: {endTurn: (to: object) => void}}} context
     * @param {number} number
     * @param {number} step
     */
    play({ ctx, events }, number, step) {
      const next = games[number][step + 1];
      if (next.turn !== null && String(next.turn) !== ctx.currentPlayer) {
        events.endTurn({ next: String(next.turn) });
      }
      return next;
    },
  },
};

const db = databaseUrl ? new PostgresStore(databaseUrl, { logging: false }) : undefined;
// Node takes listening options wherever it takes a port.
const loopback = { port: Number(port), host: "127.0.0.1" };
Server({ games: [game], db, origins: [false] }).run({ port: loopback });
