// Where a game was won: the expert's view of each player's turns, charts, and who shaded whom.

import { api } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { Forest } from "../board/forest.js";
import { h, render } from "../browser/dom.js";
import { closeOnBack } from "../browser/history.js";
import { actionButton, WIDE } from "../game/parts.js";
import { listOf, t } from "../i18n/translate.js";
import { historyOf } from "../replay/history.js";
import { closeReplay, openReplay, shownPly } from "../replay/replay.js";
import { nextSun } from "../rules/light.js";
import { sum } from "../rules/play.js";
import { openDialog } from "../ui/dialog.js";
import { segmented } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { chart } from "./chart.js";
import { Expert } from "./expert.js";
import { chancesByRound, roundEnds, runningTotals } from "./figures.js";
import { habitOf } from "./habits.js";
import { positionPicture, stagePicture, turnPicture } from "./pictures.js";
import { openResultImage } from "./result-image.js";
import { Retry } from "./retry.js";
import { shadingTable } from "./shading.js";
import { comparisonsOf, habitCard, stageAdvice, turnCards } from "./turns.js";

/** @typedef {import("../game/types.js").LiveScreen} LiveScreen */
/** @typedef {import("./figures.js").Round} Round */
/** @typedef {import("./turns.js").Comparison} Comparison */
/** @typedef {import("../api/types.js").Schemas["Mistake"]} Mistake */
/** @typedef {import("./lines.js").Stage} Stage */

const THE_TURN = -1;

/** @param {LiveScreen} live */
export async function openReview(live) {
  /** @type {{rounds: Round[]}} */
  const { rounds } = await api("GET", `/tables/${live.table.id}/replay`);
  if (!document.querySelector("dialog.review")) new ReviewDialog(live, rounds).open();
}

class ReviewDialog {
  #live;
  #rounds;
  #history;
  #seats;
  #labels;
  #ends;
  #forest = new Forest(t("game.forest"));
  #forestBox = h("div", { class: "review-forest", "data-own": true }, this.#forest.element);
  /** @type {import("../ui/dialog.js").Dialog | undefined} */
  #dialog;
  /** @type {Expert | undefined} */
  #expert;
  /** Whose turns are listed. */
  #seat;
  /** The ply of the open card. Until the reader chooses, it is the first. @type {number | null | undefined} */
  #opened;
  /** Of a card's two turns, the forest first shows the better. */
  #showsWorse = false;
  /** The index of the round of the open card's line that the forest shows. */
  #stage = THE_TURN;
  /** By seat, as playing the lines through is too slow for every step of the slider. @type {Comparison[][]} */
  #comparisons = [];
  /** The index of the round that the charts mark. */
  #picked;
  /** On a wide screen, whether the forest follows the charts rather than the open card. */
  #followsCharts = false;
  #addsUp = true;

  /** @param {LiveScreen} live @param {Round[]} rounds */
  constructor(live, rounds) {
    const { view, me } = live.table.connection;
    const { seats, game } = live.frame();
    this.#live = live;
    this.#rounds = rounds;
    this.#history = historyOf(view);
    this.#seats = seats;
    this.#labels = rounds.map(({ round }) =>
      round > game.round ? t("dial.last") : t("game.round", { round }),
    );
    this.#ends = roundEnds(rounds, this.#history.log.length);
    this.#seat = Math.max(
      0,
      view.seats.findIndex(({ guest, own }) => own && guest === me),
    );
    this.#picked = Math.max(
      0,
      rounds.filter(({ ply }) => ply <= (shownPly() ?? Infinity)).length - 1,
    );
  }

  open() {
    this.#dialog = openDialog({ title: t("end.review"), className: "wide review" });
    const { signal, body } = this.#dialog;
    // A finished review is kept while a turn is tried again.
    if (!this.#review) this.#expert = new Expert(this.#live.table.id, () => this.#draw(), signal);
    WIDE.addEventListener("change", () => this.#draw(), { signal });
    this.#draw();
    if (this.#opened !== undefined)
      body.querySelector(".turn-card.open")?.scrollIntoView({ block: "nearest" });
  }

  get #review() {
    return this.#expert?.job?.review;
  }

  #draw() {
    const body = this.#dialog?.body;
    if (!body) return;
    const saveImage = actionButton(
      "picture",
      () => openResultImage(this.#live.frame()).catch(toastRefusal),
      {},
      icon("share"),
      t("picture.open"),
    );
    if (!this.#rounds.length) return render(body, h("p", null, t("review.nothing")), saveImage);
    const [review, seat] = [this.#review, this.#seat];
    if (review) this.#comparisons[seat] ??= comparisonsOf(review, seat, this.#history.games);
    const comparisons = this.#comparisons[seat] ?? [];
    const habit = review && habitOf(this.#history, review.turning_points, seat);
    const opened = comparisons.find(
      ({ ply }) => this.#opened === undefined || ply === this.#opened,
    );
    const stage =
      opened && !(WIDE.matches && this.#followsCharts)
        ? this.#turnStage(opened)
        : this.#roundStage();
    /** @type {(name: string, ...parts: import("../browser/dom.js").Child[]) => HTMLElement} */
    const column = (name, ...parts) =>
      h("div", { class: `review-column review-${name}`, "data-key": name }, ...parts);
    const cards = () =>
      turnCards(comparisons, opened, {
        open: (ply) => this.#openCard(ply),
        retry: (mistake) => this.#retry(mistake),
        forest: !WIDE.matches && stage,
      });
    render(
      body,
      WIDE.matches && column("stage", stage),
      column(
        "turns",
        ...(review
          ? [this.#seatChoice(), ...(habit ? habitCard(habit) : []), ...cards()]
          : [this.#expert?.invitation()]),
        saveImage,
      ),
      column("charts", ...this.#charts()),
    );
  }

  /** @param {import("./pictures.js").Picture} picture */
  #showForest(picture) {
    this.#forest.show({ ...picture, species: this.#seats.map(({ species }) => species) });
    return this.#forestBox;
  }

  /** @param {Comparison} comparison */
  #turnStage({ game, played, other, kind, lines }) {
    const isPlayed = this.#showsWorse !== (kind === "obvious");
    const choice = segmented(
      t("review.forest"),
      [
        ["played", t("review.side.played")],
        [kind, t(`review.side.${kind}`)],
      ],
      isPlayed ? "played" : kind,
      () => {
        this.#showsWorse = !this.#showsWorse;
        this.#draw();
      },
    );
    const sides = isPlayed ? [lines?.played, lines?.better] : [lines?.better, lines?.played];
    const [stage, instead] = sides.map((stages) => stages?.[this.#stage]);
    const [turn, rather] = isPlayed ? [played, other] : [other, played];
    const later = stage && instead && stagePicture(stage, instead, this.#seat);
    const note = t(nextSun(game) === null ? "review.marks.last" : "review.marks");
    return h(
      "figure",
      { "data-key": "turn" },
      choice,
      this.#showForest(later || turnPicture(game, turn, rather)),
      lines && this.#stageChoice(lines.better),
      h("figcaption", { class: "soft small" }, stage ? this.#stageText(stage) : note),
    );
  }

  /** @param {Stage[]} stages */
  #stageChoice(stages) {
    /** @type {[number, string][]} */
    const rounds = stages.map(({ round }, index) => [index, t("dial.round", { round })]);
    const choose = (/** @type {number} */ index) => {
      this.#stage = index;
      this.#draw();
    };
    const choices = segmented(
      t("line.stage"),
      [[THE_TURN, t("line.start")], ...rounds],
      this.#stage,
      choose,
    );
    return h("div", { class: "review-stages", "data-key": "stages" }, choices);
  }

  /** Everyone's turns in a round of a line, in the order of play. @param {Stage} stage */
  #stageText(stage) {
    const turns = [...new Set(stage.log.map(({ seat }) => seat))].map((seat) =>
      t("line.turn", { who: this.#seats[seat].name, advice: stageAdvice(stage, seat) }),
    );
    return [...turns, t("line.marks", { name: this.#seats[this.#seat].name })].join(" ");
  }

  #roundStage() {
    const game = this.#history.games[this.#ends[this.#picked]];
    const caption = t("review.round_end", { round: this.#labels[this.#picked] });
    return h(
      "figure",
      { "data-key": "round" },
      this.#showForest(positionPicture(game)),
      h("figcaption", { class: "soft" }, caption),
    );
  }

  #seatChoice() {
    return segmented(
      t("review.whose"),
      this.#seats.map(({ name }, seat) => [String(seat), name]),
      String(this.#seat),
      (seat) => {
        this.#seat = Number(seat);
        this.#openCard(undefined);
      },
    );
  }

  /** @param {number | null | undefined} ply */
  #openCard(ply) {
    this.#opened = ply;
    this.#showsWorse = false;
    this.#stage = THE_TURN;
    this.#followsCharts = false;
    this.#draw();
    if (ply !== undefined)
      this.#dialog?.body.querySelector(".turn-card.open")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Mistake} mistake */
  #retry(mistake) {
    const live = this.#live;
    const { surface } = live;
    const { games, log } = this.#history;
    const start = { game: games[mistake.ply], log: log.slice(0, mistake.ply) };
    this.#dialog?.close();
    closeReplay();
    const leave = () => {
      surface.source = live;
      this.#opened = mistake.ply;
      this.#stage = THE_TURN;
      this.#followsCharts = false;
      this.open();
    };
    const setting = { surface, seats: () => live.frame().seats, tableId: live.table.id };
    const retry = new Retry(setting, start, mistake, { leave, leaveLabel: t("retry.back") });
    // Two entries, so that the review finds one left: browsers skip one that is added after Back.
    const shown = surface.whileShowing(retry);
    closeOnBack(() => {}, shown);
    closeOnBack(leave, shown);
    surface.source = retry;
  }

  /** @param {number} index */
  #pick(index) {
    if (index === this.#picked && this.#followsCharts) return;
    this.#picked = index;
    this.#followsCharts = true;
    this.#draw();
    const slider = this.#dialog?.body.querySelector("[type=range]");
    if (slider instanceof HTMLInputElement) slider.valueAsNumber = index;
  }

  #roundPicker() {
    const label = this.#labels[this.#picked];
    const show = () => {
      this.#dialog?.close();
      openReplay(this.#live, this.#ends[this.#picked]);
    };
    const slider = h("input", {
      type: "range",
      min: 0,
      max: this.#rounds.length - 1,
      value: this.#picked,
      "aria-label": t("game.round.word"),
      "aria-valuetext": label,
      oninput: (event) => this.#pick(event.target.valueAsNumber),
    });
    return h(
      "div",
      { class: "review-round" },
      h("b", null, label),
      slider,
      actionButton("show-round", show, {}, t("review.show")),
    );
  }

  #charts() {
    const [rounds, seats, review] = [this.#rounds, this.#seats, this.#review];
    const winners = this.#live.table.connection.view.result?.winners ?? [];
    /** @type {(name: string, values: number[][], percent?: boolean) => HTMLElement} */
    const lines = (name, values, percent) =>
      chart({ name, labels: this.#labels, values, percent }, seats, this.#picked, (index) =>
        this.#pick(index),
      );
    /** @type {(name: string, values: number[][]) => HTMLElement} */
    const light = (name, values) => lines(name, this.#addsUp ? runningTotals(values) : values);
    const earned = rounds.map((round) => round.earned.map((own, seat) => own + round.extra[seat]));
    const lost = rounds.map((round) => round.lost_to_shade);
    const extras = seats.flatMap(({ name }, seat) => {
      const total = sum(rounds.map(({ extra }) => extra[seat]));
      return total ? `${name} ${total}` : [];
    });
    const toggle = () => {
      this.#addsUp = !this.#addsUp;
      this.#draw();
    };
    const legend = seats.map(({ name, species }) =>
      h("span", { class: species }, treeIcon(species), h("bdi", { class: "truncate" }, name)),
    );
    const scores = rounds.map(({ score }) => score);
    return [
      this.#roundPicker(),
      h("p", { class: "review-legend", "data-key": "legend" }, legend),
      review && lines("chances", chancesByRound(rounds, review.curve, winners), true),
      review && extras.length > 0 && h("p", { class: "soft small" }, t("review.equals")),
      lines("score", scores),
      h(
        "label",
        { class: "review-totals" },
        h("input", { type: "checkbox", checked: this.#addsUp, onchange: toggle }),
        t("review.totals"),
      ),
      light("earned", earned),
      extras.length > 0 &&
        h("p", { class: "soft small" }, t("review.extra", { list: listOf(extras) })),
      light("lost_to_shade", lost),
      shadingTable(rounds, seats),
    ];
  }
}
