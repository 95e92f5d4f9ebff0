// Looking back through a game, finished or not.

import { h } from "../browser/dom.js";
import { closeOnBack } from "../browser/history.js";
import { actionButton, iconAction, tool } from "../game/parts.js";
import { deeds } from "../game/words.js";
import { t } from "../i18n/translate.js";
import { icon, pathIcon } from "../ui/icons.js";
import { botButton } from "./branch.js";
import { historyOf } from "./history.js";
import { copyPositionLink } from "./position-link.js";
import { Talk } from "./talk.js";
import { Trial } from "./trial.js";

/** @typedef {import("../game/types.js").LiveScreen} LiveScreen */
/** @typedef {import("../game/types.js").Scene} Scene */
/** @typedef {import("./history.js").History} History */

const AUTOPLAY = 900;
/** Playing stays so much longer at a move with chat. */
const READING = 2500;
/** Safari refuses more than a hundred changes of address in half a minute. */
const ADDRESS_DELAY = 350;
const LINK =
  "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1";
const ARROWS = {
  action: "M9 6l6 6-6 6",
  turn: "M6 6l6 6-6 6M13 6l6 6-6 6",
  round: "M3 6l6 6-6 6M10 6l6 6-6 6M20 6v12",
};

/** @type {Replay | undefined} */
let current;

/** The position that the replay shows, while it is open. */
export const shownPly = () => current?.ply;

export const closeReplay = () => current?.close();

/**
 * @param {LiveScreen} live
 * @param {number} [ply] by default, the start of the last turn
 */
export function openReplay(live, ply) {
  current ??= new Replay(live);
  current.show(ply);
}

export class Replay {
  ply = 0;
  #playing = 0;
  #addressing = 0;
  #talk;
  #life = new AbortController();
  /**
   * Kept whole, and a direct child of the prompt, so that redrawing never interrupts a drag.
   * @type {HTMLInputElement}
   */
  #slider = h("input", {
    type: "range",
    class: "scrubber",
    min: 0,
    list: "replay-chat",
    "data-own": true,
    "aria-label": t("replay.position"),
    oninput: () => this.#go(this.#slider.valueAsNumber),
  });

  /** @param {LiveScreen} live */
  constructor(live) {
    this.live = live;
    this.history = historyOf(live.table.connection.view);
    // The entry that Back returns to is the table's own, without a position.
    history.replaceState(history.state, "", this.#address(false));
    closeOnBack(() => this.close(), this.#life.signal);
    live.table.connection.on(
      "view",
      ({ view, previous }) => view.step !== previous?.step && this.#catchUp(),
      { signal: this.#life.signal },
    );
    this.#talk = new Talk(this, this.#life.signal);
  }

  /** @param {number} [ply] */
  show(ply) {
    const { log, stops } = this.history;
    this.#pause();
    this.#moveTo(ply ?? stops.turn.filter((stop) => stop < log.length).at(-1) ?? 0);
    this.live.surface.source = this;
  }

  frame() {
    const { games, log } = this.history;
    const { seats } = this.live.frame();
    return {
      game: games[this.ply],
      log: log.slice(0, this.ply),
      seats,
      me: null,
      canAct: false,
      canUndo: false,
    };
  }

  /** @param {Scene} scene */
  notice({ log, seats, ahead }) {
    if (ahead) return null;
    const last = log.at(-1);
    const count = this.history.log.length;
    const told = last ? `${seats[last.seat].name} ${deeds(last)[0]}` : t("replay.start");
    this.#slider.max = String(count);
    this.#slider.value = String(this.ply);
    this.#slider.setAttribute(
      "aria-valuetext",
      `${t("replay.count", { ply: this.ply, count })}: ${told}`,
    );
    const line = [
      h("span", { class: "truncate" }, told),
      h("span", { class: "replay-count" }, `${this.ply}/${count}`),
    ];
    return [h("p", { class: "scrubber-line headline" }, line), this.#slider, this.#talk.marks];
  }

  controls() {
    const units = /** @type {const} */ (["action", "turn", "round"]);
    const square = { class: "button square", "data-repeat": true };
    /** @type {(name: string, action: (() => unknown) | false, picture: Node) => HTMLElement} */
    const control = (name, action, picture) =>
      iconAction(name, t(`replay.${name}`), action, picture, square);
    /** @param {1 | -1} way */
    const steps = (way) =>
      units.map((unit) =>
        control(
          `${way > 0 ? "next" : "previous"}_${unit}`,
          this.#stop(unit, way) !== undefined && (() => this.#step(unit, way)),
          pathIcon(ARROWS[unit]),
        ),
      );
    const { game, log } = this.frame();
    const { canAct } = this.live.frame();
    const { finished } = this.live.table;
    const play = control(
      this.#playing ? "pause" : "play",
      () => this.#toggle(),
      icon(this.#playing ? "pause" : "play"),
    );
    play.dataset.key = "play";
    return [
      h("div", { class: "stepper", "data-key": "stepper" }, steps(-1).reverse(), play, steps(1)),
      h(
        "div",
        { class: "turn-buttons", "data-key": "replay" },
        actionButton("try", game.turn !== null && (() => this.#try()), {}, t("replay.try")),
        botButton(this.live, { game, log }),
        control(
          "link",
          () => copyPositionLink(this.live.table.connection, this.ply),
          pathIcon(LINK),
        ),
        actionButton(
          "return",
          () => this.close(),
          { class: `button ${canAct ? "gold" : "primary"}`, autofocus: true },
          t(canAct ? "game.turn.own" : finished ? "replay.result" : "replay.return"),
        ),
      ),
    ];
  }

  tools() {
    return [
      tool("replay", () => this.close(), true),
      this.live.table.finished && tool("review", () => this.live.slots.openReview?.()),
      this.#talk.tool(),
    ];
  }

  /** @param {import("../game/types.js").Shortcut} shortcut */
  key({ key, shiftKey }) {
    const unit = shiftKey ? "turn" : "action";
    return {
      arrowleft: () => this.#step(unit, -1),
      arrowright: () => this.#step(unit, 1),
      arrowup: () => this.#step("round", -1),
      arrowdown: () => this.#step("round", 1),
      home: () => this.#go(0),
      end: () => this.#go(this.history.log.length),
      a: () => this.#toggle(),
      r: () => this.close(),
      escape: () => this.close(),
    }[key.toLowerCase()];
  }

  close() {
    current = undefined;
    this.#life.abort();
    this.#pause();
    clearTimeout(this.#addressing);
    history.replaceState(history.state, "", this.#address(false));
    this.live.surface.source = this.live;
  }

  /** @param {boolean} withPly */
  #address(withPly) {
    return location.href.split("#")[0] + (withPly ? `#ply=${this.ply}` : "");
  }

  #catchUp() {
    this.history = historyOf(this.live.table.connection.view);
    this.ply = Math.min(this.ply, this.history.log.length);
    this.live.surface.update(true);
  }

  /** @type {(unit: keyof History["stops"], way: number) => number | undefined} */
  #stop(unit, way) {
    const beyond = this.history.stops[unit].filter((stop) => (stop - this.ply) * way > 0);
    return beyond.at(way > 0 ? 0 : -1);
  }

  /** @type {(unit: keyof History["stops"], way: number) => void} */
  #step(unit, way) {
    this.#go(this.#stop(unit, way) ?? this.ply);
  }

  /** @param {number} ply */
  #go(ply) {
    const backwards = ply < this.ply;
    this.#pause();
    this.#moveTo(ply);
    this.live.surface.update(backwards);
  }

  /** @param {number} ply */
  #moveTo(ply) {
    const { games } = this.history;
    this.ply = Math.min(ply, games.length - 1);
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(
      () => history.replaceState(history.state, "", this.#address(true)),
      ADDRESS_DELAY,
    );
  }

  #toggle() {
    if (this.#playing) this.#pause();
    else if (this.ply === this.history.log.length) this.#playFrom(0);
    else this.#advance();
    this.live.surface.update(true);
  }

  #advance() {
    this.#playFrom(this.ply + 1);
    this.live.surface.update();
  }

  /** @param {number} ply */
  #playFrom(ply) {
    this.#moveTo(ply);
    const stays = AUTOPLAY + (this.#talk.at(this.ply).length > 0 ? READING : 0);
    const more = this.ply < this.history.log.length;
    this.#playing = more ? setTimeout(() => this.#advance(), stays) : 0;
  }

  #pause() {
    clearTimeout(this.#playing);
    this.#playing = 0;
  }

  #try() {
    this.#pause();
    this.live.surface.source = new Trial(this);
  }
}
