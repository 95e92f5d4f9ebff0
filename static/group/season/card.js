/** The latest season, on its group's page. */

import { h } from "../../browser/dom.js";
import { t } from "../../i18n/translate.js";
import { icon } from "../../ui/icons.js";
import { seasonPath } from "../address.js";
import { card } from "../card.js";
import { nextStep } from "./next-step.js";
import { champion, leagueTable } from "./table.js";
import { seasonName, termsText } from "./words.js";

const LEADERS = 3;

/** @param {import("../feed.js").GroupFeed} feed */
export function seasonCard(feed) {
  const { season } = feed;
  if (!season) return null;
  const rows = season.standings.filter(
    ({ guest, games }, index) => games > 0 && (index < LEADERS || guest === feed.me),
  );
  const link = { class: "button quiet", href: seasonPath(feed.id, season.number) };
  return card(
    "season",
    seasonName(season),
    h("a", link, t("season.open"), icon("next")),
    h("p", { class: "soft small season-terms" }, termsText(season)),
    champion(feed, season) ?? (rows.length > 0 && leagueTable(feed, season, rows, false)),
    nextStep(feed, season),
  );
}
