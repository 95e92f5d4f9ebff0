// The tutorial: a coach's card over the same surface that games are played on.

import { labelling } from "../board/figures.js";
import { h, render } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { recall, remember } from "../browser/storage.js";
import { results } from "../ending/score-sheet.js";
import { LocalTable } from "../game/local-table.js";
import { actionButton, message } from "../game/parts.js";
import { Surface } from "../game/surface.js";
import { groundText, occupantText } from "../game/words.js";
import { playBots } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { announce } from "../ui/announce.js";
import { openDialog } from "../ui/dialog.js";
import { toastRefusal } from "../ui/toast.js";
import { LEARNER, LESSONS, RIVAL } from "./lessons.js";
import { tips } from "./tips.js";

/** @typedef {import("../game/types.js").Scene} Scene */
/** @typedef {import("../game/types.js").Offer} Offer */

/** Kept by the tab, so that a reload goes on and the next person at this browser starts afresh. */
const savedLesson = () => recall("tutorial.lesson", 0, "sessionStorage");
const saveLesson = (/** @type {number | null} */ index) =>
  remember("tutorial.lesson", index, "sessionStorage");

const seats = () => [
  { name: t("tutorial.rival"), species: "maple" },
  { name: t("tutorial.learner"), species: "oak" },
];

/** So that a chosen tree does not offer to plant as well. @param {import("./lessons.js").Game} game */
function withoutSeeds(game) {
  const players = game.players.map((player, seat) => {
    const [available, stock] = [player.available, player.stock].map((own) => ({ ...own, seed: 0 }));
    return seat === LEARNER ? { ...player, available, stock } : player;
  });
  return { ...game, players };
}

/** One lesson, as a source for the surface. */
class Exercise extends LocalTable {
  passed = false;
  /** Why the last choice was not the one. */
  #miss = "";
  /** The tree that was chosen to plant from. */
  #parent = "";

  /**
   * @param {import("./lessons.js").Lesson} lesson
   * @param {() => Surface} surface
   */
  constructor(lesson, surface) {
    super({ game: lesson.tries ? withoutSeeds(lesson.game) : lesson.game, log: [] }, seats, [
      LEARNER,
    ]);
    this.onChange(() => surface().update());
    this.lesson = lesson;
    this.surface = surface;
  }

  /** In a lesson with no move to make, a space says what stands there, and not what it costs. */
  frame() {
    const canAct = Boolean(this.lesson.plays) && this.state.log.length === 0;
    return { ...super.frame(), canAct, canUndo: false };
  }

  /** @type {(offer: Offer, scene: Scene) => boolean} */
  #invites(offer, scene) {
    return parse(offer.action).verb === this.lesson.tries || !!this.lesson.plays?.(offer, scene);
  }

  /** @param {Scene} scene */
  #invited(scene) {
    return scene.position.offers
      .filter((offer) => this.#invites(offer, scene))
      .map(({ action }) => parse(action));
  }

  /** @param {Offer} offer */
  objection(offer) {
    const { scene } = this.surface();
    return scene && this.#invites(offer, scene)
      ? undefined
      : t(`tutorial.${this.lesson.name}.task`);
  }

  /** Choosing a wrong space would put its details in the question's place. @param {string} space */
  intercept(space) {
    const { scene } = this.surface();
    if (!scene || this.passed) return false;
    this.#miss = "";
    const invited = this.#invited(scene);
    const seeds = invited.some(({ from }) => from);
    if (seeds && invited.some((move) => [move.space, move.from].includes(space)))
      return this.#plant(scene, space);
    if (space === this.lesson.answer || invited.some((move) => move.space === space)) return false;
    this.#parent = "";
    const ground = groundText(scene, space, scene.position.suns[scene.game.sun]);
    this.#missed(t("tutorial.miss", { space, what: `${occupantText(scene, space)}, ${ground}` }));
    return true;
  }

  /**
   * The surface would speak of growing a chosen tree, which is taught after planting.
   * @type {(scene: Scene, space: string) => boolean} false leaves the tap to the surface
   */
  #plant({ game, choice }, space) {
    if (choice?.space === space) return false;
    const isTree = space in game.board;
    if (isTree) {
      this.#parent = space;
      announce(t("tutorial.plant.from", { space }));
    }
    this.surface().select(isTree ? null : { space, parent: this.#parent });
    return true;
  }

  /** @param {string} text */
  #missed(text) {
    this.#miss = text;
    announce(text);
    this.surface().look(0);
    this.surface().select(null);
  }

  /** @param {Offer} offer */
  act(offer) {
    const { scene } = this.surface();
    const { name, plays } = this.lesson;
    if (scene && !plays?.(offer, scene))
      return this.#missed(t(`tutorial.${name}.miss`, { space: parse(offer.action).space }));
    this.passed = true;
    super.act(offer);
    // The rival passes, so that the round ends.
    if (offer.action === "end" && this.state.game.turn === RIVAL) super.act(offer);
  }

  /** @param {Scene} scene */
  notice({ ahead }) {
    const note = this.#parent ? t("tutorial.plant.from", { space: this.#parent }) : this.#miss;
    if (!this.passed) return message(t(`tutorial.${this.lesson.name}.task`), note);
    return ahead ? null : message(t("tutorial.passed"), t("tutorial.go_on"));
  }

  /**
   * Only the pieces that the lesson accepts are marked as ready.
   * @type {(scene: Scene) => import("../game/types.js").Overlay}
   */
  overlay(scene) {
    const moves = scene.choice || scene.game.phase === "setup" ? [] : this.#invited(scene);
    const target = moves.filter(({ from }) => from && from === this.#parent).map((m) => m.space);
    /** @type {Record<string, string[]>} */
    const marks =
      target.length > 0
        ? { ready: [], selected: [this.#parent], target }
        : { ready: moves.map(({ space, from }) => from || space) };
    return { beside: true, marks, labels: labelling("leaves", this.lesson.leaves ?? []) };
  }

  /** @param {Scene} scene */
  controls(scene) {
    return scene.result && results(scene);
  }
}

/**
 * Opens over the page. In a lobby it ends back at the table, so that the seat is kept.
 * @param {{onClose?: () => void}} [options]
 */
export function openTutorial({ onClose } = {}) {
  const inLobby = location.pathname.startsWith(tablePath(""));
  let index = 0;
  let told = "";
  let exercise = new Exercise(LESSONS[0], () => surface);
  /** @type {Surface} */
  const surface = new Surface(exercise);
  const coach = h("section", { class: "coach", tabindex: -1, autofocus: true });
  const dialog = openDialog({
    title: t("tutorial.title"),
    className: "full tutorial",
    content: [coach, surface.element],
    isPage: !inLobby,
    onClose,
  });
  dialog.signal.addEventListener("abort", () => surface.close());

  /** @param {number} next */
  function go(next) {
    index = next;
    saveLesson(index);
    if (index === LESSONS.length) return finish();
    exercise = new Exercise(LESSONS[index], () => surface);
    surface.source = exercise;
  }

  function finish() {
    surface.close();
    dialog.signal.addEventListener("abort", () => saveLesson(null));
    function play() {
      saveLesson(null);
      return playBots(["beginner"]).catch(toastRefusal);
    }
    const onwards = actionButton(
      "finish",
      inLobby ? dialog.close : play,
      { class: "button primary large" },
      t(inLobby ? "tutorial.return" : "tutorial.play"),
    );
    dialog.body.replaceChildren(
      h(
        "div",
        { class: "graduation" },
        h("h3", null, t("tutorial.done")),
        h("p", null, t("tutorial.done.text")),
        onwards,
        h("h3", null, t("tips.title")),
        tips(),
      ),
    );
    onwards.focus();
  }

  function drawCoach() {
    const { name, answer, looks, shows } = exercise.lesson;
    const { choice, ahead } = surface.scene ?? {};
    if (!exercise.passed && ((answer && choice?.space === answer) || (looks && ahead === looks))) {
      exercise.passed = true;
      return surface.update();
    }
    const text = t(`tutorial.${name}.${exercise.passed ? "after" : "text"}`);
    const title = t(`tutorial.${name}`);
    surface.element.dataset.shows = shows ?? "";
    render(
      coach,
      h("h3", null, h("span", { class: "chip" }, `${index + 1}/${LESSONS.length}`), title),
      h("p", { class: "coach-text" }, text),
      h(
        "div",
        { class: "coach-buttons" },
        actionButton(
          "back",
          index > 0 && (() => go(index - 1)),
          { class: "button quiet" },
          t("tutorial.back"),
        ),
        actionButton(
          "next",
          () => go(index + 1),
          { class: `button ${exercise.passed ? "gold" : "quiet"}` },
          t(exercise.passed ? "tutorial.next" : "tutorial.skip"),
        ),
      ),
    );
    if (text !== told)
      announce(exercise.passed ? text : `${title}. ${text} ${t(`tutorial.${name}.task`)}`);
    told = text;
  }

  surface.addEventListener("drawn", drawCoach);
  go(Math.min(savedLesson(), LESSONS.length));
  return { close: dialog.close };
}
