// The queue of commands, against a stand-in for the table that keeps the server's promises:
// a step must match, and an id is applied once. tests/browser/game/test_offline.py uses the real one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox, predict } from "../../static/net/outbox.js";
import { act, gameKey, newGame, undo } from "../../static/rules/play.js";
import { optionsOf } from "../../static/rules/position.js";

const RULES = { revolutions: 3, shade_blocks: false, last_light: false };
const SETUP = ["place a1", "place g4", "place d1", "place d7"];

class Table {
  view = { game: newGame(2, RULES), log: [], step: 0, paused: null, result: null };
  applied = new Map();

  constructor(...actions) {
    this.play(...SETUP, ...actions);
  }

  play(...actions) {
    for (const action of actions) this.#step(act(this.view, [action]));
  }

  answer(command) {
    if (this.applied.has(command.id)) return { type: "ack" };
    const moves = "step" in command;
    if (moves && command.step !== this.view.step) return { type: "refused", code: "stale_step" };
    this.applied.set(command.id, { command, into: gameKey(this.view.game) });
    if (moves) this.#step(command.actions ? act(this.view, command.actions) : undo(this.view));
    return { type: "ack" };
  }

  get played() {
    return [...this.applied.values()].map(({ command }) => command.actions?.join() ?? command.type);
  }

  #step(state) {
    this.view = { ...this.view, ...state, step: this.view.step + 1 };
  }
}

/** One browser's storage. As in a real one, the other tabs hear of a change later. */
class Browser {
  stored = new Map();
  tabs = [];

  open(table) {
    const tab = { view: table.view, dropped: [], sent: [], unheard: [] };
    const store = {
      all: () => [...this.stored.values()].reverse().map((text) => JSON.parse(text)),
      put: (id, entry) => {
        if (!entry) return this.stored.delete(id);
        this.stored.set(id, JSON.stringify(entry));
        for (const other of this.tabs) if (other !== tab) other.unheard.push(JSON.stringify(entry));
      },
    };
    tab.outbox = new Outbox(store, ({ refusal, moves }) => tab.dropped.push([refusal.code, moves]));
    tab.outbox.adopt();
    tab.shown = () => predict(tab.view, tab.outbox.unsent(tab.view));
    tab.move = (...texts) => {
      for (const text of texts) {
        const command =
          text === "undo" ? { type: "undo" } : { type: "act", actions: text.split(",") };
        tab.outbox.add(command, tab.view, { seen: gameKey(tab.shown().game) });
      }
    };
    tab.listen = () => {
      for (const text of tab.unheard.splice(0)) tab.outbox.hear(JSON.parse(text));
    };
    tab.sendOne = ({ loseAnswer = false, current = false } = {}) => {
      const entry = tab.outbox.next(tab.view, current);
      if (!entry) return false;
      tab.sent.push(entry.command.id);
      const answer = table.answer(entry.command);
      if (loseAnswer) return true;
      tab.view = table.view;
      tab.outbox.settle(entry.command.id, answer);
      return true;
    };
    tab.drain = (options) => {
      for (let sent = 0; tab.sendOne(options); sent++) assert.ok(sent < 1000, "it sends for ever");
    };
    tab.sendAll = () => {
      tab.view = table.view;
      tab.drain();
    };
    this.tabs.push(tab);
    return tab;
  }
}

function start(...actions) {
  const [table, browser] = [new Table(...actions), new Browser()];
  return { table, browser, tab: browser.open(table) };
}

test("a later page sends the whole queue in order, also if an answer was lost", () => {
  const { table, browser, tab } = start();
  tab.move("plant a1 a2", "buy seed", "undo", "plant d1 d2", "end");
  const shown = tab.shown();
  tab.sendOne({ loseAnswer: true });
  const later = browser.open(table);
  assert.deepEqual(later.shown(), shown);
  later.sendAll();
  assert.deepEqual(table.played, ["plant a1 a2", "buy seed", "undo", "plant d1 d2", "end"]);
  assert.deepEqual([table.view.game, later.dropped, browser.stored.size], [shown.game, [], 0]);
});

test("an open tab shows another's moves, and leaves the sending to it", () => {
  const { table, browser, tab } = start();
  const other = browser.open(table);
  tab.move("buy seed", "end");
  other.listen();
  assert.deepEqual(other.shown(), tab.shown());
  other.sendAll();
  tab.sendAll();
  other.listen();
  assert.deepEqual([tab.sent.length, other.sent, other.outbox.entries], [2, [], []]);
});

for (const elsewhere of ["end", "plant a1 b1", "buy seed"]) {
  test(`the chain breaks when "${elsewhere}" took its first step`, () => {
    const { table, browser, tab } = start();
    const other = browser.open(table);
    tab.move("buy seed", "end");
    tab.outbox.add({ type: "chat" }, tab.view);
    table.play(elsewhere);
    tab.sendAll();
    other.listen();
    assert.deepEqual(table.played, ["chat"]);
    assert.deepEqual([tab.dropped, other.dropped], [[["stale_step", 2]], [["stale_step", 2]]]);
    assert.equal(browser.stored.size, 0);
  });
}

test("a move whose step came true for another position is neither shown nor sent", () => {
  const { browser, tab } = start("buy seed");
  tab.move("end");
  const restored = new Table("plant a1 a2");
  const later = browser.open(restored);
  assert.deepEqual([later.shown().game, later.shown().blocked], [restored.view.game, true]);
  later.sendAll();
  assert.deepEqual([later.sent, later.dropped], [[], [["stale_step", 1]]]);
});

test("a move that is ahead of the view waits for the patch, but not for ever", () => {
  const { browser, tab } = start("buy seed");
  tab.move("end");
  const behind = browser.open(new Table());
  behind.sendAll();
  assert.deepEqual([behind.sent, behind.dropped], [[], []]);
  behind.sendOne({ current: true });
  assert.deepEqual([behind.sent, behind.dropped], [[], [["stale_step", 1]]]);
});

test("moves wait out a pause, and let the command to resume pass", () => {
  const { table, tab } = start();
  tab.move("buy seed", "end");
  table.view = { ...table.view, paused: "deserted" };
  tab.outbox.add({ type: "resume" }, table.view);
  tab.sendAll();
  table.view = { ...table.view, paused: null };
  tab.sendAll();
  assert.deepEqual(table.played, ["resume", "buy seed", "end"]);
});

test("a closed page's resignation is dropped once the game has gone on, and its chat is not", () => {
  const { table, browser, tab } = start();
  for (const type of ["resign", "point", "chat"]) tab.outbox.add({ type }, tab.view);
  table.play("end");
  const later = browser.open(table);
  later.sendAll();
  assert.deepEqual([table.played, later.dropped], [["chat"], [["stale_step", 0]]]);
});

test("a phrase that has waited long is dropped, and only the page that made it is told", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const { table, browser, tab } = start();
  const answers = [];
  const say = (words) =>
    tab.outbox.add({ type: "chat", ...words }, tab.view, {
      answered: ({ code }) => answers.push(code),
    });
  say({ phrase: "oops" });
  say({ text: "sorry" });
  t.mock.timers.tick(15_000);
  say({ phrase: "thanks" });
  t.mock.timers.tick(15_000);
  const later = browser.open(table);
  later.sendAll();
  tab.listen();
  const said = [...table.applied.values()].map(({ command }) => command.phrase ?? command.text);
  assert.deepEqual(said, ["sorry", "thanks"]);
  assert.deepEqual([answers, later.dropped], [["phrase_late", undefined, undefined], []]);
});

test("a caller has its answer, whichever tab got it", () => {
  const { table, browser, tab } = start();
  const answers = [];
  tab.outbox.add({ type: "pause" }, tab.view, { answered: (answer) => answers.push(answer) });
  browser.open(table).sendAll();
  tab.listen();
  assert.deepEqual([answers, tab.outbox.entries], [[{ type: "ack" }], []]);
});

test("in any order of events, a move is played into its own position or not at all", () => {
  let [seed, played, dropped] = [1, 0, 0];
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  const anyOffer = ({ game }) => pick(optionsOf(game).offers).actions;
  for (let run = 0; run < 60; run++) {
    const { table, browser } = start();
    browser.open(table);
    const chosenIn = new Map();
    const move = (tab) => {
      const shown = tab.shown();
      if (shown.blocked) return;
      const open = !/end|place/.test(shown.log.at(-1).actions.at(-1));
      tab.move(open && pick([true, false, false]) ? "undo" : anyOffer(shown).join());
      chosenIn.set(tab.outbox.entries.at(-1).command.id, gameKey(shown.game));
    };
    const events = [
      move,
      move,
      (tab) => tab.listen(),
      (tab) => tab.sendOne(),
      (tab) => tab.sendOne(),
      (tab) => tab.sendOne({ loseAnswer: true }),
      (tab) => {
        tab.view = table.view;
        tab.outbox.adopt();
      },
      () => pick([true, false]) && table.play(...anyOffer(table.view)),
      (tab) => {
        browser.tabs.splice(browser.tabs.indexOf(tab), 1);
        browser.open(table);
      },
    ];
    for (let count = 0; count < 60; count++) pick(events)(pick(browser.tabs));
    const last = browser.open(table);
    last.drain({ current: true });
    for (const [id, { into }] of table.applied) assert.equal(into, chosenIn.get(id));
    assert.equal(browser.stored.size, 0);
    played += table.applied.size;
    dropped += chosenIn.size - table.applied.size;
  }
  assert.ok(played > 100 && dropped > 100, `${played} played, ${dropped} dropped`);
});
