// The play surface: forest, players, dial, prompt and hand. It turns taps and keys into the
// rules' offers, and hands them to its source, without knowing where the states come from.

import { labelling } from "../board/figures.js";
import { Forest } from "../board/forest.js";
import { spacesIn } from "../board/geometry.js";
import { afterPaint, h, keeper, render } from "../browser/dom.js";
import { getSetting, onSetting } from "../browser/storage.js";
import { refusalText, t } from "../i18n/translate.js";
import { gameKey } from "../rules/play.js";
import { figuresOf, optionsOf } from "../rules/position.js";
import { announce } from "../ui/announce.js";
import { toast } from "../ui/toast.js";
import { afterTap, resolve, resolveTyped } from "./choice.js";
import { turnButtons } from "./controls.js";
import { calendar, sunsLeft } from "./dial.js";
import { showChanges } from "./effects.js";
import { Figures } from "./figures.js";
import { actionButton, dropButton, message, spokenText, tool, WIDE } from "./parts.js";
import { pictureOf } from "./picture.js";
import { SIZES, stackTops } from "./players.js";
import { choicePrompt, dialPrompt, turnPrompt } from "./prompt.js";
import { PromptBox } from "./prompt-box.js";
import { openSheet } from "./sheets.js";
import { actionBox, listenForKeys } from "./typing.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./choice.js").Selection} Selection */
/** @typedef {"log" | "keys" | "stacks" | number} Sheet a number is a seat */

const NO_OPTIONS = { offers: [], barred: [] };

export class Surface extends EventTarget {
  /** What is on screen; null until it is first drawn. @type {Scene | null} */
  scene = null;
  forest = new Forest(t("game.forest"), (space) => this.#tap(space));
  #source;
  /** @type {Selection | null} */
  #selection = null;
  #ahead = 0;
  #key = "";
  #endWarning = "";
  /** The turn in which End turn has asked. */
  #asked = "";
  #keep = keeper();
  #life = new AbortController();
  #box = actionBox(
    (text) => this.#playTyped(text),
    () => this.forest.focus(),
  );
  #parts = {
    corners: h("div", { class: "corners" }),
    controls: h("div", { class: "controls" }),
  };
  #prompt = new PromptBox(this.#box.form);
  #figures;
  /** The spaces of the turn that was picked in the log. @type {string[]} */
  #marked = [];

  /**
   * @param {Source} source
   * @param {import("./types.js").Slots} [slots]
   */
  constructor(source, slots = {}) {
    super();
    this.#source = source;
    this.slots = slots;
    this.#figures = new Figures({
      openSeat: (seat) => openSheet(this, seat),
      look: (ahead) => this.look(ahead),
      choosePiece: (piece) => this.#tapPiece(piece),
      mark: (spaces) => this.mark(spaces),
      seatExtras: slots.seatExtras,
    });
    const { players, dial, log } = this.#figures;
    const { corners, controls } = this.#parts;
    this.element = h(
      "div",
      { class: "surface", "data-ready": true },
      players,
      h(
        "div",
        { class: "stage", onclick: (event) => this.#tapStage(event) },
        this.forest.element,
        corners,
      ),
      dial,
      h("div", { class: "turn-panel" }, this.#prompt.place, controls),
      h("div", { class: "aside" }, log, slots.sidePanel),
    );
    WIDE.addEventListener("change", () => this.update(), { signal: this.#life.signal });
    onSetting("labels", () => this.update(), { signal: this.#life.signal });
    for (const type of ["focus", "blur"])
      this.#box.input.addEventListener(type, () => this.scene && this.#drawForest(this.scene));
    listenForKeys(this.element, (event) => this.#shortcut(event), this.#life.signal);
  }

  get source() {
    return this.#source;
  }

  set source(source) {
    this.#source = source;
    this.#selection = null;
    this.#ahead = 0;
    this.update(true);
  }

  /** Aborted once something else is drawn. @param {Source} source */
  whileShowing(source) {
    const shown = new AbortController();
    const check = () => this.#source === source || shown.abort();
    this.addEventListener("drawn", check, { signal: shown.signal });
    return shown.signal;
  }

  close() {
    this.#life.abort();
  }

  /** Draw the source's frame. A `leap` is not acted out. */
  update(leap = false) {
    if (this.#life.signal.aborted) return;
    const before = this.scene;
    const frame = this.#source.frame();
    const { game, canAct } = frame;
    const key = game === before?.game ? this.#key : gameKey(game);
    const position =
      before && key === this.#key && canAct === before.canAct
        ? before.position
        : { ...figuresOf(game), ...(canAct ? optionsOf(game) : NO_OPTIONS) };
    // A plan's choice outlasts the others' moves, as it plays nothing.
    if (key !== this.#key && (before?.canAct || canAct) && !frame.plan) this.#selection = null;
    if (key !== this.#key || this.#selection || !canAct) this.#endWarning = "";
    if (game.round !== before?.game.round || frame.result) this.#ahead = 0;
    if (key !== this.#key || this.#selection) this.#marked = [];
    this.#key = key;
    const choice = this.#selection && resolve(this.#selection, position);
    this.scene = { ...frame, position, choice, ahead: this.#ahead, endWarning: this.#endWarning };
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    const byKeyboard = focused?.matches(":focus-visible");
    this.#draw(this.scene);
    if (before && !leap && before.log.length !== frame.log.length)
      showChanges(this, before, this.scene);
    if (hadFocus && document.activeElement !== focused) {
      // Focusing forces a layout. Only the next key cannot wait for it.
      if (byKeyboard) this.#passFocus(focused);
      else afterPaint(() => document.activeElement === document.body && this.#passFocus(focused));
    }
    this.dispatchEvent(new Event("drawn"));
  }

  /** @param {Selection | null} selection */
  select(selection) {
    this.#selection = selection;
    this.update();
    if (!selection) return;
    const lines = [...this.#prompt.element.querySelectorAll("p, .confirm")].map(spokenText);
    afterPaint(() => announce(...lines));
  }

  /** @param {number} ahead */
  look(ahead) {
    this.#ahead = ahead;
    this.update();
  }

  /** Name these on the forest, until the game or the choice changes. @param {string[]} spaces */
  mark(spaces) {
    if (String(spaces) === String(this.#marked) || !this.scene) return;
    this.#marked = spaces;
    this.#drawForest(this.scene);
  }

  endTurn() {
    const { scene } = this;
    const offer = scene?.position.offers.find(({ action }) => action === "end");
    if (!scene || !offer) return;
    const turn = `${scene.game.round} ${scene.game.turn}`;
    const endWarning = this.#asked !== turn && this.#source.endWarning?.(scene);
    if (endWarning) {
      [this.#asked, this.#endWarning] = [turn, endWarning];
      this.select(null);
      announce(`${t("end_warning.title")} ${endWarning}`);
    } else {
      const objection = this.#play(offer);
      if (objection) toast(objection);
    }
  }

  /** @param {string} space */
  #tap(space) {
    if (this.#source.intercept?.(space)) return;
    if (this.#selection?.space === space) this.#confirm();
    else this.select(afterTap(this.scene?.choice ?? null, space));
  }

  /** A tap beside the forest lets go. @param {MouseEvent} event */
  #tapStage({ target }) {
    if (/** @type {Element} */ (target).closest("button, [data-space]")) return;
    this.#marked = [];
    this.select(null);
  }

  #keepPlaying() {
    this.#asked = this.#endWarning = "";
    this.update();
  }

  /** @param {string} piece */
  #tapPiece(piece) {
    if (this.scene?.me === null) return;
    if (this.#selection?.piece === piece) this.#confirm();
    else this.select({ piece });
  }

  /** Plays the offer that is on screen, and never another. */
  #confirm() {
    const offer = this.scene?.choice?.offer;
    this.#selection = null;
    if (offer) this.#play(offer);
    else this.update();
  }

  /** @type {(offer: Offer) => string | undefined} why the source did not play it */
  #play(offer) {
    const objection = this.#source.objection?.(offer);
    if (objection) this.update();
    else this.#source.act?.(offer);
    return objection;
  }

  /** @type {(text: string) => string | undefined} why it was not played */
  #playTyped(text) {
    const { scene } = this;
    if (text === "undo")
      return scene?.canUndo ? void this.#source.undo?.() : t("game.type.no_undo");
    if (!scene?.canAct) return t("game.wait");
    const { offer, barred } = resolveTyped(text, scene.position);
    if (offer) return this.#play(offer);
    return barred ? refusalText(barred) : t("game.type.unknown");
  }

  /** @param {import("./types.js").Shortcut} event */
  #shortcut(event) {
    const { scene } = this;
    if (!scene) return undefined;
    const step = event.shiftKey ? sunsLeft(scene) - 1 : 1;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      // Through the button, which takes no late or double press.
      e: () => /** @type {HTMLElement?} */ (this.element.querySelector("[data-do=end]"))?.click(),
      u: () => scene.canUndo && this.#source.undo?.(),
      s: () => this.look((scene.ahead + step) % sunsLeft(scene)),
      f: () => this.forest.focus(),
      l: () => openSheet(this, "log"),
      "/": () => this.#box.input.focus(),
      "?": () => openSheet(this, "keys"),
      ...Object.fromEntries(SIZES.map((piece, index) => [index + 1, () => this.#tapPiece(piece)])),
    };
    if (event.key === "Escape" && scene.choice) return () => this.select(null);
    if (event.key === "Escape" && scene.endWarning) return () => this.#keepPlaying();
    if (event.key === "Escape" && scene.ahead) return () => this.look(0);
    return this.#source.key?.(event) ?? keys[event.key.toLowerCase()];
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const [parts, source] = [this.#parts, this.#source];
    const controls = source.controls?.(scene);
    this.element.classList.toggle("acting", scene.canAct);
    this.element.classList.toggle("planning", Boolean(scene.plan));
    this.element.classList.toggle("watching", scene.me === null);
    this.element.classList.toggle("end-warning", Boolean(scene.endWarning));
    this.element.classList.toggle("finished", Boolean(scene.result));
    this.element.dataset.seats = String(scene.seats.length);
    this.#prompt.show(this.#promptFor(scene), !scene.ahead);
    this.#drawForest(scene);
    this.#figures.show(scene);
    render(parts.corners, ...this.#corners(scene));
    render(
      parts.controls,
      controls || (scene.me !== null && this.#figures.hand),
      !controls && turnButtons(scene, source, () => this.endTurn()),
    );
    // As a :has() selector, this would be looked for again after every change to the surface.
    this.element.classList.toggle(
      "with-results",
      Boolean(parts.controls.querySelector(".results")),
    );
    this.#prompt.settle();
  }

  /** Whatever the prompt names, be it a hint, a plan or the coach, is named on the forest too. @param {Scene} scene */
  #drawForest(scene) {
    const picture = pictureOf(
      scene,
      scene.choice?.offer ? undefined : this.#source.overlay?.(scene),
    );
    const told = scene.result ? [] : spacesIn(this.#prompt.text);
    const named = [...(picture.marks?.named ?? []), ...told, ...this.#marked];
    const typing = document.activeElement === this.#box.input;
    const always = getSetting("labels");
    const detail = always ? "leaves" : typing && "name";
    const labels = detail ? { ...labelling(detail), ...picture.labels } : picture.labels;
    this.element.classList.toggle("labelled", always);
    this.forest.show({ ...picture, marks: { ...picture.marks, named }, labels });
  }

  /** @param {Element | null} loser had the focus until it was moved or removed */
  #passFocus(loser) {
    const heir = loser?.isConnected ? loser : this.#parts.controls.querySelector("[autofocus]");
    (heir instanceof HTMLElement ? heir : this.forest).focus();
  }

  /** @param {Scene} scene */
  #corners(scene) {
    const { game, position, ahead } = scene;
    const keep = this.#keep;
    const stacks = { class: "stacks", "aria-haspopup": "dialog" };
    return [
      keep("calendar", [game.round, game.rules, position.next_leader, ahead > 0, !scene.plan], () =>
        calendar(scene),
      ),
      keep("stacks", game.stacks, () =>
        actionButton("stacks", () => openSheet(this, "stacks"), stacks, stackTops(scene)),
      ),
      keep("log", null, () => tool("log", () => openSheet(this, "log"))),
      this.#source.tools?.(),
      keep("keys", null, () => tool("keys", () => openSheet(this, "keys"))),
    ];
  }

  /** @param {Scene} scene */
  #promptFor(scene) {
    const { choice, ahead, endWarning } = scene;
    if (endWarning && !ahead)
      return [
        message(t("end_warning.title"), endWarning),
        actionButton(
          "keep-playing",
          () => this.#keepPlaying(),
          { class: "button confirm" },
          t("end_warning.no"),
        ),
      ];
    if (!choice)
      return (
        this.#source.notice?.(scene) ||
        (ahead
          ? [dialPrompt(scene), dropButton(() => this.look(0), t("close"))]
          : turnPrompt(scene))
      );
    return choicePrompt(scene, choice, {
      confirm: () => this.#confirm(),
      select: (selection) => this.select(selection),
      objection: choice.offer && this.#source.objection?.(choice.offer),
    });
  }
}
