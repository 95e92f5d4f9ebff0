// A table at the server: its view, with this person's unsent moves on top.

import { predict } from "../net/outbox.js";
import { gameKey } from "../rules/play.js";
import { seatLabel, shortName } from "../seats/names.js";
import { helpWords } from "../seats/terms.js";
import { endsTurn } from "./words.js";

/** @typedef {import("../net/outbox.js").Entry} Entry */
/** @typedef {import("./types.js").Table} Table */

/** @implements {Table} */
export class RemoteTable {
  #onlyWatches;
  /** @type {{view: unknown, moves: Entry[], frame: import("./types.js").Frame} | undefined} */
  #last;

  /**
   * @param {import("../net/connection.js").TableConnection} connection
   * @param {boolean} onlyWatches
   */
  constructor(connection, onlyWatches) {
    this.connection = connection;
    this.id = connection.id;
    this.#onlyWatches = onlyWatches;
  }

  get own() {
    const { view, me } = this.connection;
    if (this.#onlyWatches) return [];
    return view.seats.flatMap(({ guest, bot }, seat) => (me && guest === me && !bot ? [seat] : []));
  }

  get finished() {
    return this.connection.view.status === "finished";
  }

  frame() {
    const { view, unsent } = this.connection;
    const { moves, late } = unsent;
    if (this.#last?.view !== view || this.#last.moves !== moves)
      this.#last = { view, moves, frame: this.#predictFrame() };
    const actions = moves.flatMap(({ command }) => (command.type === "act" ? command.actions : []));
    return { ...this.#last.frame, unsent: late ? actions : null };
  }

  #predictFrame() {
    const { view, unsent } = this.connection;
    const { game, log, blocked } = predict(view, unsent.moves);
    const seats = view.seats.map((seat, index) => ({
      name: seatLabel(view, index),
      short: shortName(seat),
      species: seat.species,
      help: helpWords(seat),
    }));
    const before = this.#last?.frame.seats;
    const onTurn = this.own.find((seat) => seat === game.turn);
    const canAct = !this.finished && !view.paused && !blocked && onTurn !== undefined;
    return {
      game,
      log,
      // Parts that see the same list are not drawn again.
      seats: before && JSON.stringify(seats) === JSON.stringify(before) ? before : seats,
      me: onTurn ?? this.own[0] ?? null,
      canAct,
      canUndo: canAct && log.length > 0 && !endsTurn(log.at(-1)),
      // A seat counts as replaced even if it was taken back before the bot had moved.
      result: view.result && {
        ...view.result,
        replaced: view.result.replaced?.filter((seat) => view.bot_played.includes(seat)),
      },
      results: view.results,
      paused: Boolean(view.paused),
    };
  }

  /** @param {{actions: string[]}} offer */
  act({ actions }) {
    this.connection.move({ type: "act", actions }, gameKey(this.frame().game));
  }

  undo() {
    this.connection.move({ type: "undo" }, gameKey(this.frame().game));
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.connection.on("view", listener);
    this.connection.on("unsent", listener);
  }
}
