/** An evening's tables side by side, for a phone or a television, and then its recap. */

import { api } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { Forest } from "../board/forest.js";
import { h, render } from "../browser/dom.js";
import { reloadPage } from "../browser/history.js";
import { onBigScreen, tablePath } from "../browser/site.js";
import { eveningPath, groupPath } from "../group/address.js";
import { dayOf } from "../i18n/dates.js";
import { numberOf, t } from "../i18n/translate.js";
import { sunlight } from "../rules/light.js";
import { isolate, seatLabel } from "../seats/names.js";
import { countingText } from "../seats/table-summary.js";
import { handicapMark } from "../seats/terms.js";
import { copy, PREVIEW, publicAddress } from "../share/links.js";
import { button } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { placings, stateText } from "./follow.js";
import { bestScore, openRecapPicture } from "./picture.js";

/** @typedef {import("./follow.js").Evening} Evening */
/** @typedef {import("./follow.js").Table} Table */

/** A television cannot be scrolled, so finished tables make way for those that are on. */
const ON_A_SCREEN = 6;

/** By table, with what each shows. @type {Map<string, {forest: Forest, holder: HTMLElement, key: string}>} */
const forests = new Map();

/** @param {Table} table */
function forestOf({ id, seats, forest: state, status }) {
  if (!state) {
    const trees = seats.map(({ species }) =>
      treeIcon(species, status === "lobby" ? "small" : "tall"),
    );
    return h("div", { class: "evening-forest grove", "aria-hidden": true }, trees);
  }
  let kept = forests.get(id);
  if (!kept) {
    const forest = new Forest("");
    const holder = h(
      "div",
      { class: "evening-forest", "aria-hidden": true, "data-own": true },
      forest.element,
    );
    kept = { forest, holder, key: "" };
    forests.set(id, kept);
  }
  const { board, sun } = state;
  if (kept.key !== JSON.stringify(state)) {
    const { shaded } = sunlight({ board, players: seats }, sun);
    kept.forest.show({ board, sun, shaded, species: seats.map(({ species }) => species) });
    kept.key = JSON.stringify(state);
  }
  return kept.holder;
}

/** @param {Table} table */
function tableCard(table) {
  const { id, seats, options, status, fixture, turn } = table;
  const players = placings(table).map(({ seat, score, won }) =>
    h(
      "li",
      { class: won || (status === "playing" && seat === turn) ? "marked" : null },
      treeIcon(seats[seat].species),
      h("span", { class: "truncate" }, seatLabel(table, seat)),
      handicapMark(seats[seat]),
      won && h("span", { class: "visually-hidden" }, t("outcome.won")),
      h("b", null, score),
    ),
  );
  const notes = [
    (fixture || options.friendly) && countingText(table),
    !options.spectators && t("evening.closed"),
  ];
  const href = options.spectators && `${tablePath(id)}${onBigScreen ? "?screen" : ""}`;
  return h(
    href ? "a" : "div",
    { class: "evening-table card", href, "data-key": id },
    forestOf(table),
    h(
      "div",
      { "data-key": "words" },
      h("h2", null, stateText(table)),
      h("p", { class: "soft small" }, notes.filter(Boolean).join(" · ")),
      h("ul", null, players),
    ),
  );
}

/** @param {Evening} evening */
function rankingCard(evening) {
  const rows = evening.ranking.map(({ guest, name, species, games, wins, points: won }) =>
    h(
      "li",
      { "data-key": guest, class: won === evening.ranking[0].points ? "marked" : null },
      treeIcon(species, "tall"),
      h("span", { class: "truncate" }, isolate(name)),
      h("small", { class: "soft" }, t("evening.record", { games, wins })),
      h("b", null, numberOf(won)),
    ),
  );
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "evening-ranking card stack", "data-key": "ranking" },
      h("h2", null, t("evening.ranking")),
      h("ol", null, rows),
      h("p", { class: "soft small" }, bestScore(evening)),
    )
  );
}

/** @param {Evening} evening */
function actions(evening) {
  const { id, group, ended, ranking, tables } = evening;
  const copyLink = async () => copy(`${(await publicAddress()).base}/evening/${id}${PREVIEW}`);
  async function end() {
    const title = t("evening.end");
    if (group && (await confirmDialog({ title, text: t("evening.end_text"), confirm: title })))
      await api("POST", `/groups/${group.id}/evening/end`).then(reloadPage, toastRefusal);
  }
  const done = ranking.length > 0 && tables.every(({ status }) => status !== "playing");
  return h(
    "div",
    { class: "cluster", "data-key": "actions" },
    (ended || done) &&
      ranking.length > 0 &&
      button(t("evening.picture"), () => openRecapPicture(evening), {
        kind: "primary",
        icon: "share",
        "data-key": "picture",
      }),
    !ended &&
      h(
        "a",
        { class: "button", href: `${eveningPath(id)}?screen` },
        icon("screen"),
        t("evening.screen"),
      ),
    button(t("evening.copy"), copyLink, { icon: "copy" }),
    group && !ended && done && button(t("evening.end"), end, { "data-key": "end" }),
  );
}

/** @type {(main: HTMLElement, evening: Evening) => void} */
export function showEvening(main, evening) {
  const { group, began, ended } = evening;
  const title = ended ? t("evening.recap", { day: dayOf(began) }) : t("evening.title");
  document.title = `${title} · ${group?.name ?? t("site.name")}`;
  const [on, over] = [false, true].map((finished) =>
    evening.tables.filter(({ status }) => (status === "finished") === finished),
  );
  const tables = [...on, ...over.reverse()].slice(
    0,
    onBigScreen ? Math.max(on.length, ON_A_SCREEN) : Infinity,
  );
  const inOneRow = tables.length <= 3;
  const back =
    group &&
    h(
      "a",
      { class: "button quiet", href: groupPath(group.id) },
      icon("back"),
      h("bdi", { class: "truncate" }, group.name),
    );
  const exit = h(
    "a",
    { class: "button leave-screen", href: eveningPath(evening.id) },
    t("watch.leave_screen"),
  );
  render(
    main,
    h(
      "div",
      { class: `evening ${ended ? "over" : ""}` },
      h(
        "div",
        { class: "evening-head", "data-key": "head" },
        onBigScreen ? exit : back,
        h("h1", null, title),
        !onBigScreen && actions(evening),
      ),
      rankingCard(evening),
      tables.length > 0
        ? h(
            "div",
            { class: `evening-tables ${inOneRow ? "few" : ""}`, "data-key": "tables" },
            tables.map(tableCard),
          )
        : h("p", { class: "soft" }, t(ended ? "evening.nothing" : "evening.none")),
    ),
  );
}
