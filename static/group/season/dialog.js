/** For admins: starting a season, and changing its terms. */

import { api } from "../../api/http.js";
import { h, render } from "../../browser/dom.js";
import { goTo } from "../../browser/history.js";
import { createAndGo } from "../../guests/open-table.js";
import { t } from "../../i18n/translate.js";
import { lengthText } from "../../seats/game-length.js";
import { slowPace, turnField } from "../../seats/pace-fields.js";
import { isFinal } from "../../seats/table-summary.js";
import { select, textInput } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { field, form, formError, segmented, submitButton, toggle } from "../../ui/forms.js";
import { seasonPath } from "../address.js";
import { seasonName } from "./words.js";

/** @typedef {import("../feed.js").GroupFeed} GroupFeed */
/** @typedef {import("./words.js").Season} Season */
/** @typedef {import("../../api/types.js").Options} Options */
/** @typedef {Pick<Season, "rounds" | "best" | "final">} Terms */

const MOST_ROUNDS = 52;
const KINDS = /** @type {const} */ (["evenings", "slow", "open"]);
const DAYS_BETWEEN = [3, 7, 14, 21, 30, 60];

/** @type {(from: number, to: number) => number[]} */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** @param {string | null} name */
const nameField = (name) =>
  field(t("season.name"), textInput("name", { value: name, placeholder: t("season.example") }));

/**
 * @param {Terms} terms
 * @param {number} least  of the rounds
 * @param {(terms: Terms) => unknown} choose
 */
function termFields(terms, least, choose) {
  const { rounds, best, final } = terms;
  const counts = (/** @type {number[]} */ values) =>
    values.map((value) => /** @type {[number, string]} */ ([value, String(value)]));
  /** @param {number} count */
  const setRounds = (count) =>
    choose({ ...terms, rounds: count, best: best && best < count ? best : null });
  return [
    rounds &&
      h(
        "div",
        { class: "option-pair", "data-key": "rounds" },
        field(
          t("season.rounds_field"),
          select(counts(range(least, MOST_ROUNDS)), rounds, setRounds),
        ),
        field(
          t("season.best_field"),
          select([[0, t("season.all")], ...counts(range(1, rounds - 1))], best ?? 0, (count) =>
            choose({ ...terms, best: count || null }),
          ),
        ),
      ),
    segmented(
      t("season.final_field"),
      [[0, t("season.none")], ...counts([2, 3, 4])],
      final ?? 0,
      (seats) => choose({ ...terms, final: seats || null }),
    ),
  ];
}

/**
 * @typedef {{options: Options, days: number}} Slow
 * @type {(slow: Slow, choose: (slow: Slow) => unknown) => HTMLElement}
 */
function slowFields({ options, days }, choose) {
  const set = (/** @type {Partial<Options>} */ change) =>
    choose({ days, options: { ...options, ...change } });
  const { pace, rules, even_out } = options;
  return h(
    "div",
    { class: "stack", "data-key": "slow" },
    pace.kind === "slow" && turnField(pace, (chosen) => set({ pace: chosen })),
    toggle(t("season.short"), "", rules.revolutions === 2, (short) =>
      set({ rules: { ...rules, revolutions: short ? 2 : 3 } }),
    ),
    toggle(t("even.title"), "", even_out, (on) => set({ even_out: on })),
    h(
      "p",
      { class: "note" },
      t("season.length", { length: lengthText(options, { people: 4, bots: 0 }) }),
    ),
    field(
      t("season.days_field"),
      select(
        DAYS_BETWEEN.map((count) => [count, t("season.days", { count })]),
        days,
        (count) => choose({ options, days: count }),
      ),
    ),
  );
}

/** @param {GroupFeed} feed */
export async function startSeason(feed) {
  const dialog = openDialog({ title: t("season.start") });
  const usual = /** @type {Options} */ (feed.group.options);
  const rules = { ...usual.rules, revolutions: /** @type {const} */ (3) };
  /** @type {{kind: (typeof KINDS)[number], terms: Terms, slow: Slow}} */
  const state = {
    kind: "evenings",
    terms: { rounds: 6, best: 4, final: null },
    slow: { days: 14, options: { ...usual, rules, pace: slowPace(8), minutes: null } },
  };
  const termsNow = () =>
    state.kind === "open" ? { ...state.terms, rounds: null, best: null } : state.terms;

  /** @param {Partial<typeof state>} change */
  function set(change) {
    Object.assign(state, change);
    draw();
  }

  /** @param {Record<string, string>} fields */
  function start({ name }) {
    const slow = state.kind === "slow" ? state.slow : null;
    const season = { ...termsNow(), name: name.trim() || null, slow };
    return createAndGo(
      async (send) => ({
        id: String((await send("POST", `/groups/${feed.id}/season`, season)).number),
      }),
      (number) => goTo(seasonPath(feed.id, Number(number))),
    );
  }

  function draw() {
    const running = feed.season?.stage !== "over" && feed.season;
    const { kind, terms, slow } = state;
    render(
      dialog.body,
      form(
        start,
        running &&
          h(
            "p",
            { class: "note", "data-key": "ends" },
            t("season.ends", { name: seasonName(running) }),
          ),
        nameField(null),
        segmented(
          t("season.kind"),
          KINDS.map((each) => [each, t(`season.kind_${each}`)]),
          kind,
          (each) => set({ kind: each }),
        ),
        h("p", { class: "soft small" }, t(`season.help_${kind}`)),
        termFields(termsNow(), 1, (chosen) =>
          set({ terms: kind === "open" ? { ...terms, final: chosen.final } : chosen }),
        ),
        kind === "slow" && slowFields(slow, (chosen) => set({ slow: chosen })),
        formError(),
        submitButton(t("season.start_confirm")),
      ),
    );
  }
  draw();
}

/** One that is over, or at its final, can only be renamed. @type {(feed: GroupFeed, season: Season) => Promise<void>} */
export async function changeSeason(feed, season) {
  const dialog = openDialog({ title: t("season.change") });
  const open = season.stage !== "over" && !season.tables.some(isFinal);

  /** @param {Terms} terms */
  function draw(terms) {
    /** @param {Record<string, string>} fields */
    async function save({ name }) {
      const changes = { ...terms, name: name.trim() || null };
      await api("PATCH", `/groups/${feed.id}/seasons/${String(season.number)}`, changes);
      dialog.close();
      await feed.refresh();
    }
    const fields = open && termFields(terms, Math.max(1, season.played), draw);
    render(
      dialog.body,
      form(save, nameField(season.name), fields, formError(), submitButton(t("group.save"))),
    );
  }
  draw({ rounds: season.rounds, best: season.best, final: season.final });
}
