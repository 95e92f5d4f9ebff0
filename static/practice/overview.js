// The practice page's cards: the day's puzzle, more puzzles, costly turns, and a game.

import { Forest } from "../board/forest.js";
import { h, keeper, render } from "../browser/dom.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { sunlight } from "../rules/light.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { costText, turnsToFind } from "./costly-turns.js";
import { gameCard } from "./game-card.js";
import { now, onPracticeChange, solveOf, solves } from "./kept.js";
import { nextPuzzle, ofTheDay, SOLVES_A_GRADE, standing } from "./puzzles.js";
import { shareSolve } from "./sharing.js";
import { effortText, goalText, seatsOf } from "./words.js";

/** @typedef {import("./puzzles.js").Puzzle} Puzzle */
/** @typedef {import("../browser/dom.js").Child} Child */

const COSTLY_SHOWN = 4;

/** @type {(name: string, title: string, ...content: Child[]) => HTMLElement} */
const card = (name, title, ...content) =>
  h(
    "section",
    { class: `practice-${name} card stack`, "data-key": name },
    h("h2", null, title),
    ...content,
  );

/** @type {(place: string, label: string, kind?: string) => HTMLElement} */
const link = (place, label, kind = "") =>
  h("a", { class: `button ${kind}`, href: `#${place}` }, label);

/** @param {Puzzle} puzzle */
function picture(puzzle) {
  const { board, sun } = puzzle.game;
  const forest = new Forest("");
  const species = seatsOf(puzzle).map((seat) => seat.species);
  forest.show({ board, sun, species, shaded: sunlight(puzzle.game, sun).shaded });
  const aside = { class: "practice-picture", "aria-hidden": true, tabindex: -1, "data-own": true };
  return h("a", { ...aside, href: `#puzzle/${puzzle.id}` }, forest.element);
}

/** @type {(puzzle: Puzzle, all: Puzzle[], forest: Child) => HTMLElement} */
function dailyCard(puzzle, all, forest) {
  const easier = solves().length === 0 && puzzle.grade > 1 && nextPuzzle(all, [], now());
  const solve = solveOf(puzzle.id, true);
  const place = `puzzle/${puzzle.id}`;
  return card(
    "daily",
    t("puzzle.daily"),
    forest,
    h(
      "p",
      { class: "practice-goal" },
      h("b", null, goalText(puzzle)),
      h("span", { class: "chip" }, t("puzzle.grade", { grade: puzzle.grade })),
    ),
    solve && h("p", { class: "practice-solved" }, icon("check"), effortText(solve)),
    solve
      ? h(
          "div",
          { class: "cluster" },
          button(t("share.share"), () => shareSolve(solve, true), { icon: "share" }),
          link(place, t("puzzle.look_again"), "quiet"),
        )
      : link(place, t("puzzle.solve"), "primary large"),
    easier && link(`puzzle/${easier.id}`, t("puzzle.easier"), "quiet"),
  );
}

/** @param {Puzzle[]} puzzles */
function ladderCard(puzzles) {
  const { count, grade, toGo } = standing(solves());
  const next = nextPuzzle(puzzles, solves(), now());
  const steps = Array.from({ length: SOLVES_A_GRADE }, (_, step) =>
    h("span", { class: step < SOLVES_A_GRADE - toGo ? "done" : null }),
  );
  return card(
    "ladder",
    t("puzzle.more"),
    h("p", null, h("b", null, t("puzzle.grade", { grade })), " · ", t("puzzle.count", { count })),
    h("div", { class: "practice-climb" }, steps),
    h(
      "p",
      { class: "soft small" },
      !next ? t("puzzle.all_solved") : t(toGo ? "puzzle.to_go" : "puzzle.top", { count: toGo }),
    ),
    next && link(`puzzle/${next.id}`, t("puzzle.next")),
  );
}

/** @param {ReturnType<typeof turnsToFind>[0]} costly */
const costlyRow = ({ key, from, turn, start }) =>
  h(
    "li",
    { "data-key": key },
    h(
      "a",
      { href: `#turn/${key}` },
      h(
        "span",
        null,
        costText(turn, start.game),
        h("small", { class: "soft" }, t("practice.costly.from", { day: dayOf(from.finished_at) })),
      ),
      icon("next"),
    ),
  );

function costlyCard() {
  const turns = turnsToFind();
  return (
    turns.length > 0 &&
    card(
      "costly",
      t("practice.costly"),
      h("p", { class: "soft small" }, t("practice.costly.note", { count: turns.length })),
      h("ul", null, turns.slice(0, COSTLY_SHOWN).map(costlyRow)),
    )
  );
}

/** @type {(main: HTMLElement, puzzles: Promise<Puzzle[]>, readiness: Node) => () => void} */
export function overview(main, puzzles, readiness) {
  const keep = keeper();
  /** @type {Puzzle[]} */
  let all = [];
  const game = gameCard();

  function draw() {
    const daily = all.length > 0 && ofTheDay(all, now());
    render(
      main,
      h(
        "div",
        { class: "practice" },
        h("h1", null, t("practice.title")),
        daily &&
          dailyCard(
            daily,
            all,
            keep("picture", daily.id, () => picture(daily)),
          ),
        h(
          "div",
          { class: "practice-more", "data-key": "more" },
          daily && ladderCard(all),
          costlyCard(),
          card("game", t("practice.game"), game(), readiness),
        ),
      ),
    );
  }

  puzzles.then((loaded) => {
    all = loaded;
    draw();
  });
  const redraw = () => main.isConnected && draw();
  onPracticeChange(redraw);
  // A phone that is picked up the next morning shows that day's puzzle.
  document.addEventListener("visibilitychange", redraw);
  return draw;
}
