// The source of a table that is being played: who may act, and what a table adds to the surface.

import { treeIcon } from "../art/trees.js";
import { ripple } from "../board/motion.js";
import { h, keeper } from "../browser/dom.js";
import { load } from "../browser/load.js";
import { getSetting, onSetting } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { lastRound } from "../rules/light.js";
import { leader } from "../rules/play.js";
import { seatLabel, shortName } from "../seats/names.js";
import { timeoutsSince } from "../seats/roles.js";
import { speakerLabel } from "../seats/speaker.js";
import { pathIcon } from "../ui/icons.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { Moves } from "./moves.js";
import { actionButton, ICONS, message, tool } from "./parts.js";
import { playSound } from "./sounds.js";
import { Surface } from "./surface.js";
import { TakeBack } from "./take-back.js";
import { alertOnTurn } from "./turn-alert.js";
import { endsTurn } from "./words.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {{openReplay: (ply?: number) => unknown, openReview: () => unknown, openPlanner: () => unknown}} Openers */

/** The first of these that has something to show gets the place. */
const ADDONS = /** @type {const} */ (["ending", "hint", "plan", "tips", "watch"]);
/** Long enough to see the last action land, and to undo it. */
const AUTO_END = 1200;
/** For so long after a timeout, a tap or key may still be meant for the turn that ran out. */
const LATE_TAP = 5000;

export class LiveGame {
  #moves;
  #slots;
  /** The seat that the person now at the screen has taken up. @type {number | null} */
  #holder = null;
  #pointing = false;
  #keep = keeper();
  /** @type {{hint?: import("./hint.js").Hint} & Partial<Record<(typeof ADDONS)[number], import("./types.js").Addon>>} */
  addons = {};
  #takeBack;
  /** The turn came back so soon after one ran out here that it must be taken up first. */
  #afterTimeout = false;
  #lateUntil = 0;
  #autoEnd = 0;
  /** The longest that the log has been since this person last acted; it shrinks when a move is taken back. */
  #reached = 0;
  /** @type {Frame["seats"]} */
  #seats = [];
  /** The view that `#seats` was read from. @type {unknown} */
  #named;

  /**
   * @param {import("../net/connection.js").TableConnection} connection
   * @param {import("./surface.js").Slots & Openers & {onlyWatches: boolean}} slots
   */
  constructor(connection, slots) {
    this.connection = connection;
    this.#slots = slots;
    this.openReplay = slots.openReplay;
    this.openReview = slots.openReview;
    this.#moves = new Moves(connection);
    this.#takeBack = new TakeBack(connection, () => this.surface.update());
    /** @type {Surface} */
    this.surface = new Surface(this, slots);
    this.surface.addEventListener("drawn", () => this.#afterDrawing());
    onSetting("autoEnd", () => this.#afterDrawing());
    connection.on("unsent", () => this.surface.update());
    connection.on("view", ({ view, previous }) => {
      if (previous) this.#noteTimeouts(previous);
      if (!view.options.hints) this.addons.hint = undefined;
      this.surface.update();
    });
    connection.on("point", (point) => {
      const { space } = point;
      ripple(this.surface.forest.air, space);
      playSound("point");
      toast(t("game.points_at", { name: speakerLabel(connection, point), space }));
    });
  }

  /** The seats that are played from this screen. */
  get #own() {
    const { view, me } = this.connection;
    if (this.#slots.onlyWatches) return [];
    return view.seats.flatMap(({ guest, bot }, seat) => (me && guest === me && !bot ? [seat] : []));
  }

  /** @param {import("../api/types.js").View} previous */
  #noteTimeouts(previous) {
    const { view } = this.connection;
    const own = this.#own;
    if (timeoutsSince(previous, view).some(({ seat }) => own.includes(seat)))
      this.#lateUntil = performance.now() + LATE_TAP;
    const soon = this.#afterTimeout || performance.now() < this.#lateUntil;
    this.#afterTimeout = soon && own.includes(view.game?.turn ?? -1);
  }

  /** @returns {Frame} */
  frame() {
    const { view } = this.connection;
    const { game, log, blocked } = this.#moves.state;
    const own = this.#own;
    if (!own.includes(this.#holder ?? -1))
      this.#holder = own.find((seat) => seat === game.turn) ?? own[0] ?? null;
    if (view !== this.#named) {
      const seats = view.seats.map((seat, index) => ({
        name: seatLabel(view, index),
        short: shortName(seat),
        species: seat.species,
      }));
      if (JSON.stringify(seats) !== JSON.stringify(this.#seats)) this.#seats = seats;
      this.#named = view;
    }
    const playing = view.status === "playing" && !view.paused && !blocked && !this.#afterTimeout;
    const canAct = playing && game.turn !== null && game.turn === this.#holder;
    return {
      game,
      log,
      seats: this.#seats,
      me: view.status === "finished" && own.length > 1 ? null : this.#holder,
      canAct,
      canUndo: canAct && log.length > 0 && !endsTurn(log.at(-1)),
      // A seat counts as replaced even if it was taken back before the bot had moved.
      result: view.result && {
        ...view.result,
        replaced: view.result.replaced?.filter((seat) => view.bot_played.includes(seat)),
      },
      results: view.results,
      paused: Boolean(view.paused),
      unsent: this.#moves.late,
    };
  }

  /** @param {import("./types.js").Offer} offer */
  act(offer) {
    this.#reached = 0;
    this.#moves.act(offer);
  }

  undo() {
    this.#moves.undo();
  }

  /** @param {Scene} scene */
  doubt({ game, position, canUndo }) {
    const ripe = position.offers.find(({ token }) => token);
    if (ripe && game.round === position.rounds)
      return t("doubt.collect", { space: ripe.action.slice(-2), points: ripe.token ?? 0 });
    return !canUndo && position.offers.length > 1 && t("doubt.nothing");
  }

  /**
   * @template T
   * @param {(addon: import("./types.js").Addon) => T} ask
   */
  #fromAddons(ask) {
    for (const name of ADDONS) {
      const answer = ask(this.addons[name] ?? {});
      if (answer) return answer;
    }
    return undefined;
  }

  /** @param {Scene} scene */
  notice(scene) {
    if (this.#pointing) return message(t("game.point"), t("game.point.note"));
    const next = this.#awaited(scene);
    if (next !== null && next === this.#holder)
      return message(t("game.timed_out"), t("game.timed_out.note"));
    if (next !== null)
      return message(t("game.pass", { name: scene.seats[next].name }), t("game.pass.note"));
    if (scene.unsent && !scene.canAct && !scene.ahead)
      return message(t("game.unsent"), t(scene.paused ? "game.unsent.paused" : "game.unsent.note"));
    return scene.ahead ? null : this.#fromAddons((addon) => addon.notice?.(scene));
  }

  /** @param {Scene} scene */
  overlay(scene) {
    return this.#fromAddons((addon) => addon.overlay?.(scene));
  }

  /** @param {Scene} scene */
  panel(scene) {
    const next = this.#awaited(scene);
    if (next === null) return this.#fromAddons((addon) => addon.panel?.(scene));
    const { name, species } = scene.seats[next];
    return h(
      "div",
      { class: "hand-over", "data-key": "hand-over" },
      actionButton(
        "take-over",
        () => this.#takeOver(next),
        { class: "button gold large", autofocus: true },
        treeIcon(species),
        h(
          "span",
          { class: "truncate" },
          next === this.#holder ? t("game.timed_out.take") : t("game.pass.take", { name }),
        ),
      ),
      this.undoButton(scene),
    );
  }

  /** Once a turn is ended, Undo becomes Take back. */
  undoButton(/** @type {Scene} */ scene) {
    return this.#afterTimeout ? null : this.#takeBack.button(scene, this.#own);
  }

  /** @param {Scene} scene */
  buttons(scene) {
    const { canAct } = scene;
    if (this.#mayPlan(scene))
      return actionButton("plan", this.#slots.openPlanner, {}, pathIcon(ICONS.plan), t("act.plan"));
    if (!this.connection.view.options.hints) return null;
    return actionButton(
      "hint",
      canAct && (() => this.#askHint()),
      {},
      pathIcon(ICONS.hint),
      t("act.hint"),
    );
  }

  /** Whether others are playing, and this person has a turn to come. */
  #mayPlan(/** @type {Frame} */ { game, me, result }) {
    if (me === null || result || game.phase !== "play" || this.#own.includes(game.turn ?? -1))
      return false;
    const place = (/** @type {number} */ seat) =>
      (seat - leader(game, game.round) + game.players.length) % game.players.length;
    return game.round < lastRound(game) || place(me) > place(game.turn ?? 0);
  }

  tools() {
    return [
      this.#fromAddons((addon) => addon.tool?.()),
      tool("replay", () => this.openReplay()),
      this.#keep("point", this.#pointing, () =>
        tool("point", () => this.#point(this.surface.scene?.choice?.space), this.#pointing),
      ),
    ];
  }

  /** @param {string} space */
  intercept(space) {
    if (!this.#pointing) return false;
    this.#point(space);
    return true;
  }

  /** @param {import("./types.js").Shortcut} shortcut */
  key({ key, target }) {
    const frame = this.frame();
    const next = this.#awaited(frame);
    const focused = target instanceof SVGElement ? target.dataset.space : undefined;
    return {
      h: () => frame.canAct && this.connection.view.options.hints && this.#askHint(),
      p: () => this.#point(focused ?? this.surface.scene?.choice?.space),
      r: () => this.openReplay(),
      t: () => this.#mayPlan(frame) && this.#slots.openPlanner(),
      n: () => next !== null && this.#takeOver(next),
      escape: this.#pointing ? () => this.#point(undefined) : undefined,
    }[key.toLowerCase()];
  }

  /** The seat on turn, if it has yet to be taken up at this screen. */
  #awaited(/** @type {Frame} */ { game, result }) {
    const takenUp = game.turn === this.#holder && !this.#afterTimeout;
    return !result && !takenUp && this.#own.includes(game.turn ?? -1) ? game.turn : null;
  }

  /** @param {number} seat */
  #takeOver(seat) {
    this.#holder = seat;
    this.#afterTimeout = false;
    this.#lateUntil = 0;
    this.surface.select(null);
  }

  async #askHint() {
    const { Hint } = await load(() => import("../game/hint.js"));
    this.addons.hint ??= new Hint(this.connection, this.surface);
    await this.addons.hint.ask();
  }

  /** Point at a space; without one, the next tap does. */
  async #point(/** @type {string | undefined} */ space) {
    this.#pointing = !space && !this.#pointing;
    this.surface.update();
    if (!space) return;
    const { ensureGuest } = await load(() => import("../guests/ensure-guest.js"));
    const seat_id = this.connection.view.seats[this.#holder ?? -1]?.id;
    if (await ensureGuest(this.connection))
      this.connection.send({ type: "point", space, seat_id }).catch(toastRefusal);
  }

  #afterDrawing() {
    const { game, log, canAct, paused } = this.frame();
    const waiting =
      this.connection.view.status === "playing" && !paused && this.#own.includes(game.turn ?? -1);
    alertOnTurn(waiting ? `${game.phase} ${game.round} ${game.turn}` : "");

    clearTimeout(this.#autoEnd);
    this.#reached = Math.max(this.#reached, log.length);
    const offers = this.surface.source === this ? this.surface.scene?.position.offers : [];
    const spent = canAct && offers?.length === 1 && offers[0].action === "end";
    if (spent && getSetting("autoEnd") && log.length === this.#reached) {
      this.#autoEnd = setTimeout(() => this.surface.endTurn(), AUTO_END);
    }
  }
}
