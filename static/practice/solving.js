// A puzzle on the surface: tries, what a wrong one missed, and hints in steps.

import { h } from "../browser/dom.js";
import { hintPanel } from "../game/hint.js";
import { LocalTable } from "../game/local-table.js";
import { actionButton, ICONS, keyFor, message } from "../game/parts.js";
import { playSound } from "../game/sounds.js";
import { Surface } from "../game/surface.js";
import { listOf, t } from "../i18n/translate.js";
import { gameKey } from "../rules/play.js";
import { announce } from "../ui/announce.js";
import { icon, pathIcon } from "../ui/icons.js";
import { earnings, keyStep, missOf, outline } from "./clues.js";
import { effortAt, noteEffort, now, solveOf, solves } from "./kept.js";
import {
  HINT_STEPS,
  nextPuzzle,
  ofTheDay,
  reached,
  solutionGames,
  solverOf,
  standing,
} from "./puzzles.js";
import { report } from "./sending.js";
import { shareSolve } from "./sharing.js";
import { moveOnTo } from "./stage.js";
import { effortText, goalText, seatsOf, tallyText } from "./words.js";

/** @typedef {import("./puzzles.js").Puzzle} Puzzle */
/** @typedef {import("../game/types.js").Scene} Scene */

class Solving extends LocalTable {
  /** Once the last turn has been ended. @type {{lines: string[], miss?: import("./clues.js").Miss} | null} */
  #verdict = null;
  #puzzle;
  #all;
  #leave;
  #isTodays;
  #hints;
  #answer;

  /**
   * @param {Puzzle} puzzle
   * @param {Puzzle[]} all
   * @param {() => unknown} leave
   */
  constructor(puzzle, all, leave) {
    const seats = seatsOf(puzzle);
    super({ game: puzzle.game, log: [] }, () => seats, [solverOf(puzzle)]);
    this.#puzzle = puzzle;
    this.#all = all;
    this.#leave = leave;
    this.#isTodays = puzzle === ofTheDay(all, now());
    this.#hints = effortAt(puzzle.id).hints;
    this.surface = new Surface(this);
    this.#answer = hintPanel(this.surface, async () => this.#restOfAnswer());
    this.onChange(() => this.surface.update());
  }

  get #solve() {
    return solveOf(this.#puzzle.id, this.#isTodays);
  }

  /** The solver's, so far. */
  get #actions() {
    const own = this.state.log.filter(({ seat }) => this.own.includes(seat));
    return own.flatMap(({ actions }) => actions);
  }

  get #turn() {
    return 1 + this.#actions.filter((action) => action === "end").length;
  }

  /** How far ahead the sun is that counts. */
  get #ahead() {
    return this.#puzzle.goal === "score" ? 0 : 1;
  }

  lookAtGoal() {
    this.surface.look(this.#ahead);
  }

  frame() {
    const beforeLimit = this.#puzzle.goal !== "score";
    return {
      ...super.frame(),
      beforeLimit,
      ...(this.#verdict && { canAct: false, canUndo: false }),
    };
  }

  /** @param {{actions: string[]}} offer */
  act(offer) {
    // The last `end` is not played, so that the forest stays as the turn left it.
    if (offer.actions[0] === "end" && this.#turn === this.#puzzle.turns) return this.#judge();
    super.act(offer);
    while (!this.frame().canAct) super.act({ actions: ["end"] });
  }

  /** A late tap on End turn must not cost a try. @param {Scene} scene */
  endWarning({ canUndo }) {
    return !canUndo && this.#puzzle.turns === 1 && t("end_warning.nothing");
  }

  #judge() {
    const puzzle = this.#puzzle;
    const { game } = this.state;
    const [value, actions] = [reached(puzzle, game), [...this.#actions, "end"]];
    if (value >= puzzle.target) this.#verdict = { lines: this.#solved(actions) };
    else {
      const miss = missOf(puzzle, actions, game);
      const short = t("puzzle.short", { tally: tallyText(puzzle, value) });
      this.#verdict = { lines: [short, t(`puzzle.miss.${miss.code}`, miss)], miss };
      this.#note({ misses: effortAt(puzzle.id).misses + 1 });
    }
    playSound(this.#verdict.miss ? "" : "over");
    announce(...this.#verdict.lines);
    this.lookAtGoal();
  }

  /** @param {string[]} actions */
  #solved(actions) {
    const { id } = this.#puzzle;
    const earlier = this.#solve;
    if (earlier)
      return [t("puzzle.solved"), t("puzzle.first_time", { effort: effortText(earlier) })];
    const [before, { misses, hints }] = [standing(solves()).grade, effortAt(id)];
    const solve = { puzzle: id, actions, solved_at: now(), tries: misses + 1, hints };
    report("solves", solve);
    noteEffort(id);
    const { grade } = standing(solves());
    return [t("puzzle.solved"), effortText(solve), grade > before ? t("puzzle.up", { grade }) : ""];
  }

  /** Playing a solved puzzle again changes nothing. @param {{misses?: number, hints?: number}} more */
  #note(more) {
    const { id } = this.#puzzle;
    if (!this.#solve) noteEffort(id, { ...effortAt(id), ...more });
  }

  #tryAgain() {
    this.#verdict = null;
    this.restart();
    this.lookAtGoal();
  }

  #hint() {
    if (this.#verdict) this.#tryAgain();
    this.#hints = Math.min(Math.max(this.#hints, effortAt(this.#puzzle.id).hints) + 1, HINT_STEPS);
    this.#note({ hints: this.#hints });
    if (this.#hints === HINT_STEPS) return this.#answer.toggle().then(() => this.lookAtGoal());
    this.surface.select(null);
    announce(this.#hintText());
  }

  #hintText() {
    const steps = outline(this.#puzzle).map((step) => t(`puzzle.hint.${step.verb}`, step));
    const key = this.#puzzle.turns > 1 ? "puzzle.hint.when" : "puzzle.hint.where";
    const where = this.#hints > 1 && t(key, keyStep(this.#puzzle));
    return [t("puzzle.hint.outline", { steps: listOf(steps) }), where].filter(Boolean).join(" ");
  }

  /** To the end of this turn. A try that has left the solution begins again. */
  #restOfAnswer() {
    const key = gameKey(this.state.game);
    const done = solutionGames(this.#puzzle).findIndex((game) => gameKey(game) === key);
    if (done < 0) this.restart();
    const rest = this.#puzzle.solution.slice(Math.max(done, 0));
    return { actions: rest.slice(0, rest.indexOf("end") + 1), reasons: [], start: this.state.log };
  }

  /** @param {Scene} scene */
  notice(scene) {
    if (this.#verdict) {
      const [headline, ...lines] = this.#verdict.lines;
      const solved = h("span", { class: "practice-solved" }, icon("check"), headline);
      return message(this.#verdict.miss ? headline : solved, ...lines);
    }
    if (scene.endWarning) return message(t("end_warning.title"), scene.endWarning);
    if (scene.ahead > this.#ahead) return null;
    const puzzle = this.#puzzle;
    const { goal, turns } = puzzle;
    const value = reached(puzzle, scene.game);
    const turn = turns > 1 && t("puzzle.turn", { turn: this.#turn, turns });
    const task = value >= puzzle.target ? "done" : goal;
    return (
      this.#answer.notice?.(scene) ||
      message(
        [turn, tallyText(puzzle, value)].filter(Boolean).join(" · "),
        this.#hints > 0 && task !== "done" ? this.#hintText() : t(`puzzle.task.${task}`),
      )
    );
  }

  /** @type {(scene: Scene) => import("../game/types.js").Overlay | undefined} */
  overlay(scene) {
    if (!this.#verdict) {
      const noted = this.#hints > 1 ? [keyStep(this.#puzzle).space] : [];
      return this.#answer.overlay?.(scene) ?? { beside: true, marks: { noted } };
    }
    const { goal } = this.#puzzle;
    const lit = goal === "score" || scene.ahead !== 1 ? [] : Object.entries(earnings(scene.game));
    const shown = lit.filter(
      ([space, light]) =>
        light > 0 && (goal === "lead" || scene.game.board[space].seat === scene.me),
    );
    const missed = this.#verdict.miss?.space;
    return {
      badges: Object.fromEntries(shown.map(([space, light]) => [space, `+${light}`])),
      marks: { noted: missed ? [missed] : [], spoiled: missed ? [missed] : [], used: [] },
    };
  }

  buttons() {
    const last = this.#hints >= HINT_STEPS - 1;
    const label = last ? t("puzzle.answer") : [pathIcon(ICONS.hint), t("act.hint")];
    const means = { "data-means": this.#hints };
    return actionButton("hint", () => this.#hint(), means, label);
  }

  controls() {
    if (!this.#verdict) return null;
    const primary = { class: "button primary", autofocus: true };
    const solve = this.#solve;
    const next = nextPuzzle(this.#all, solves(), now());
    const onwards = next ? () => moveOnTo(`puzzle/${next.id}`) : this.#leave;
    const share = solve && (() => shareSolve(solve, this.#puzzle === ofTheDay(this.#all, now())));
    return h(
      "div",
      { class: "turn-buttons retry-buttons", "data-key": "verdict" },
      this.#verdict.miss
        ? [this.buttons(), actionButton("again", () => this.#tryAgain(), primary, t("retry.again"))]
        : [
            actionButton("share", share, {}, icon("share"), t("share.share")),
            actionButton("next", onwards, primary, t(next ? "puzzle.next" : "practice.back")),
          ],
    );
  }

  key = keyFor("h", () => (!this.#verdict || this.#verdict.miss) && this.#hint());
}

/** @type {(stage: import("./stage.js").Stage, puzzle: Puzzle, all: Puzzle[]) => Surface} */
export function showPuzzle(stage, puzzle, all) {
  const solving = new Solving(puzzle, all, stage.leave);
  const { surface } = solving;
  const kind = t(puzzle === ofTheDay(all, now()) ? "puzzle.daily" : "puzzle.any");
  stage.show(surface, goalText(puzzle), `${kind} · ${t("puzzle.grade", { grade: puzzle.grade })}`);
  solving.lookAtGoal();
  return surface;
}
