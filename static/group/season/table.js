/** A season's table, and its champion. */

import { sun } from "../../art/emblems.js";
import { treeIcon } from "../../art/trees.js";
import { h, svg } from "../../browser/dom.js";
import { numberOf, t } from "../../i18n/translate.js";
import { person } from "../labels.js";
import { entrant, outlookText } from "./words.js";

/** @typedef {import("../feed.js").GroupFeed} GroupFeed */
/** @typedef {import("./words.js").Season} Season */
/** @typedef {Season["standings"][number]} Standing */

/** @type {(feed: GroupFeed, season: Season) => HTMLElement | null} */
export function champion(feed, { champion: guest, champion_name: name }) {
  if (!guest) return null;
  const species = feed.group.members.find((each) => each.guest === guest)?.species ?? "oak";
  return h(
    "div",
    { class: "champion", "data-key": "champion" },
    h(
      "span",
      { class: "champion-tree", "aria-hidden": true },
      svg("svg", { viewBox: "-36 -36 72 72" }, sun()),
      treeIcon(species, "tall"),
    ),
    h(
      "p",
      null,
      h("small", null, t("season.champion")),
      h("b", { class: "whole-words" }, entrant(feed, guest, name).name),
    ),
  );
}

/** Those that do not count are struck out. @param {Standing} row */
const roundPoints = ({ entries }) =>
  [...entries]
    .sort((a, b) => a.round - b.round)
    .map(({ round, counted, points: won }) => {
      const label = t(counted ? "season.entry" : "season.entry_dropped", {
        round,
        points: won,
      });
      return h(
        counted ? "span" : "s",
        { role: "img", "aria-label": label, title: label },
        numberOf(won),
      );
    });

/**
 * @param {GroupFeed} feed
 * @param {Season} season
 * @param {Standing[]} rows
 * @param {boolean} whole  with each one's rounds and needs, and not only this person's needs
 */
export function leagueTable(feed, season, rows, whole) {
  const lines = rows.map((row) => {
    const [place, mine] = [season.standings.indexOf(row) + 1, row.guest === feed.me];
    const outlook = (whole || mine) && outlookText(season, row);
    const lastIn = season.stage === "rounds" && place === season.final && row.games > 0;
    return h(
      "tr",
      { class: `${mine ? "mine" : ""} ${lastIn ? "cut" : ""}`, "data-key": row.guest },
      h(
        "th",
        { scope: "row" },
        h(
          "div",
          { class: "ranked" },
          h(
            "span",
            { class: `place ${place === 1 && row.games ? "first" : ""}` },
            row.games ? place : "–",
          ),
          person(entrant(feed, row.guest, row.name)),
          whole && row.entries.length > 0 && h("div", { class: "round-points" }, roundPoints(row)),
          outlook && h("div", { class: `outlook ${row.outlook?.state}` }, outlook),
        ),
      ),
      h("td", null, row.games),
      whole && h("td", null, row.wins),
      h("td", { class: "rating" }, numberOf(row.points)),
    );
  });
  const heads = ["player", "games", ...(whole ? ["wins"] : []), "points"].map((name) =>
    h("th", { scope: "col" }, t(`standings.${name}`)),
  );
  const attributes = { class: "ranking league", "data-key": "league" };
  return h("table", attributes, h("thead", null, h("tr", null, heads)), h("tbody", null, lines));
}
