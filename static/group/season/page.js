/** A season's page: its table, its rounds, and the group's other seasons. */

import { api } from "../../api/http.js";
import { h, render } from "../../browser/dom.js";
import { tablePath } from "../../browser/site.js";
import { dayOf } from "../../i18n/dates.js";
import { listOf, numberOf, t } from "../../i18n/translate.js";
import { seatLabel } from "../../seats/names.js";
import { finishers } from "../../seats/results.js";
import { seatList } from "../../seats/table-summary.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { icon, iconButton } from "../../ui/icons.js";
import { groupPath, seasonPath } from "../address.js";
import { card } from "../card.js";
import { openCorrections } from "../corrections.js";
import { gameNotes, rulingNote } from "../history.js";
import { menuItem } from "../menu-item.js";
import { progressText, yourTurnCard } from "../tables.js";
import { changeSeason, startSeason } from "./dialog.js";
import { nextStep } from "./next-step.js";
import { champion, leagueTable } from "./table.js";
import { entrant, seasonName, termsText } from "./words.js";

/** @typedef {import("./feed.js").SeasonFeed} SeasonFeed */
/** @typedef {import("./words.js").Season} Season */

/** @param {SeasonFeed} feed */
function openMenu(feed) {
  const season = feed.shown;
  const dialog = openDialog({ title: seasonName(season) });
  const item = menuItem(feed, dialog);
  async function end() {
    const [title, text] = [t("season.end"), t("season.end_text")];
    if (await confirmDialog({ title, text, confirm: title, danger: true }))
      await api("POST", `/groups/${feed.id}/seasons/${String(season.number)}/end`);
  }
  dialog.body.append(
    h(
      "div",
      { class: "rows" },
      item(t("season.change"), "pencil", () => changeSeason(feed, season)),
      item(t("ruling.title"), "check", openCorrections),
      season.stage !== "over" && item(t("season.end"), "close", end),
      item(t("season.start"), "flag", startSeason),
    ),
  );
}

/** @param {Pick<Season, "began" | "ended">} season */
const span = ({ began, ended }) =>
  ended
    ? [...new Set([began, ended].map(dayOf))].join(" – ")
    : t("season.since", { day: dayOf(began) });

/** @param {SeasonFeed} feed */
function head(feed) {
  const season = feed.shown;
  return h(
    "div",
    { class: "member-head season-head card", "data-key": "head" },
    h(
      "a",
      { class: "button quiet", href: groupPath(feed.id) },
      icon("back"),
      h("bdi", { class: "truncate" }, feed.group.name),
    ),
    feed.isAdmin && iconButton("more", t("season.menu"), () => openMenu(feed)),
    h(
      "div",
      { class: "season-title" },
      h("h1", null, seasonName(season)),
      h("p", { class: "soft" }, `${span(season)} · ${termsText(season)}`),
    ),
    champion(feed, season),
  );
}

/** @type {(feed: SeasonFeed, table: Season["tables"][number]) => HTMLElement} */
function game(feed, table) {
  const over = table.status === "finished";
  const won = table.results
    .filter(({ guest }) => guest && guest in table.points)
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map(({ seat, guest }) => `${seatLabel(table, seat)} +${numberOf(table.points[guest ?? ""])}`);
  const state = table.status === "lobby" ? t("group.about_to_start") : progressText(table);
  const notes = [
    ...(over ? gameNotes({ ...table, fixture: null }) : [state]),
    rulingNote(feed, table),
    listOf(won),
  ];
  return h(
    "li",
    { "data-key": table.id },
    h(
      "a",
      { class: "season-game", href: tablePath(table.id) },
      over ? finishers(table) : seatList(table),
      h("span", { class: "soft small" }, notes.filter(Boolean).join(" · ")),
      icon("next"),
    ),
  );
}

/** The latest first. @param {SeasonFeed} feed */
function roundsCard(feed) {
  const { tables } = feed.shown;
  const rounds = [...new Set(tables.map(({ fixture }) => fixture?.round))].reverse();
  const parts = rounds.map((round) =>
    h(
      "div",
      { "data-key": round ?? "final" },
      h("h3", null, round ? t("season.round", { round }) : t("season.final")),
      h(
        "ul",
        { class: "group-list" },
        tables.filter(({ fixture }) => fixture?.round === round).map((each) => game(feed, each)),
      ),
    ),
  );
  return parts.length > 0 && card("rounds", t("season.rounds_field"), null, parts);
}

/** @param {SeasonFeed} feed */
function seasonsCard(feed) {
  const rows = feed.seasons.map((each) => {
    const { number, champion: guest, champion_name: name } = each;
    const link = {
      class: "season-game",
      href: seasonPath(feed.id, number),
      "aria-current": number === feed.number ? "page" : null,
    };
    const winner = guest && t("season.won_by", { name: entrant(feed, guest, name).name });
    const note = h(
      "span",
      { class: "soft small" },
      [span(each), winner].filter(Boolean).join(" · "),
    );
    const title = h("b", { class: "whole-words" }, seasonName(each));
    return h("li", { "data-key": number }, h("a", link, title, note, icon("next")));
  });
  return (
    rows.length > 1 &&
    card("seasons", t("season.all_seasons"), null, h("ul", { class: "group-list" }, rows))
  );
}

/** @param {Season} season */
function rulesCard({ rounds, best, final, slow }) {
  const rules = [
    "points",
    rounds ? (slow ? "slow" : "evenings") : "open",
    best && best !== rounds && "best",
    "ties",
    final && "final",
  ];
  const texts = rules.map(
    (rule) => rule && h("p", { class: "small" }, t(`season.rule_${rule}`, { count: best ?? 0 })),
  );
  return card("rules", t("season.rules"), null, texts);
}

/**
 * @param {HTMLElement} main
 * @param {SeasonFeed} feed
 */
export function showSeason(main, feed) {
  function draw() {
    const season = feed.shown;
    document.title = `${seasonName(season)} · ${feed.group.name}`;
    const column = (/** @type {string} */ key) => ({ class: "group-column", "data-key": key });
    const rows = season.standings.filter(({ games }) => games > 0 || season.stage !== "over");
    const table =
      rows.length > 0
        ? leagueTable(feed, season, rows, true)
        : h("p", { class: "soft" }, t("season.no_games"));
    const step = nextStep(feed, season);
    render(
      main,
      h(
        "div",
        { class: "group season-page" },
        head(feed),
        h(
          "div",
          column("games"),
          season.stage !== "over" && yourTurnCard(feed),
          step && h("div", { class: "card", "data-key": "step" }, step),
          card("league", t("season.table"), null, table),
          roundsCard(feed),
        ),
        h("div", column("others"), rulesCard(season), seasonsCard(feed)),
      ),
    );
  }
  feed.onChange(draw);
  draw();
}
