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

/** Kept by the tab, so that a reload goes on and the next person at this browser starts afresh. */
const savedLesson = () => recall("tutorial.lesson", 0, "sessionStorage");
const saveLesson = (/** @type {number | null} */ index) =>
  remember("tutorial.lesson", index, "sessionStorage");

const seats = () => [
  { name: t("tutorial.rival"), species: "maple" },
  { name: t("tutorial.learner"), species: "oak" },
];

/** One lesson, as a source for the surface. */
class Exercise extends LocalTable {
  passed = false;
  /** What stands on the space that was last chosen in error. */
  #miss = "";

  /**
   * @param {import("./lessons.js").Lesson} lesson
   * @param {() => Surface} surface
   */
  constructor(lesson, surface) {
    super({ game: lesson.game, log: [] }, seats, [LEARNER]);
    this.onChange(() => surface().update());
    this.lesson = lesson;
    this.surface = surface;
  }

  frame() {
    return { ...super.frame(), canAct: this.state.log.length === 0, canUndo: false };
  }

  /** @param {import("../game/types.js").Offer} offer */
  objection(offer) {
    const { scene } = this.surface();
    return scene && this.lesson.plays?.(offer, scene)
      ? undefined
      : t(`tutorial.${this.lesson.name}.task`);
  }

  /** Choosing a wrong space would put its details in the question's place. @param {string} space */
  intercept(space) {
    const { scene } = this.surface();
    if (!scene || this.passed) return false;
    const wanted = scene.position.offers
      .filter((offer) => this.lesson.plays?.(offer, scene))
      .map(({ action }) => parse(action));
    this.#miss = "";
    if (
      space === this.lesson.answer ||
      wanted.some((move) => [move.space, move.from].includes(space))
    )
      return false;
    const ground = groundText(scene, space, scene.position.suns[scene.game.sun]);
    this.#miss = t("tutorial.miss", { space, what: `${occupantText(scene, space)}, ${ground}` });
    announce(this.#miss);
    this.surface().look(0);
    this.surface().select(null);
    return true;
  }

  /** @param {import("../game/types.js").Offer} offer */
  act(offer) {
    this.passed = true;
    super.act(offer);
    // The rival passes, so that the round ends.
    if (offer.action === "end" && this.state.game.turn === RIVAL) super.act(offer);
  }

  /** @param {Scene} scene */
  notice({ ahead }) {
    if (!this.passed) return message(t(`tutorial.${this.lesson.name}.task`), this.#miss);
    return ahead ? null : message(t("tutorial.passed"), t("tutorial.go_on"));
  }

  /** @returns {import("../game/types.js").Overlay} */
  overlay() {
    return { beside: true, labels: labelling("leaves", this.lesson.leaves ?? []) };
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
