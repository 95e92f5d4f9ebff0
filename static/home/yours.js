/** A guest's groups, and what their own games add up to. Each is nothing until there is some. */

import { api, retryLoad } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { tablePath } from "../browser/site.js";
import { groupPath } from "../group/address.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { handicapMark } from "../seats/terms.js";
import { icon } from "../ui/icons.js";

/** @param {import("../api/types.js").Schemas["OwnGroup"]} group */
function row({ id, name, member_count: members, lobbies, playing }) {
  const facts = [
    t("home.group_members", { count: members }),
    playing > 0 && t("home.group_playing", { count: playing }),
  ];
  const words = h(
    "div",
    null,
    h("h3", { class: "whole-words" }, h("bdi", null, name)),
    h("p", { class: "soft small" }, facts.filter(Boolean).join(" · ")),
  );
  const mark =
    lobbies > 0 ? h("span", { class: "chip action" }, t("home.group_lobby")) : icon("next");
  return h("li", null, h("a", { class: "table-row", href: groupPath(id) }, words, mark));
}

/** An asker is not told the group's name. @param {import("../api/types.js").Schemas["AskedGroup"]} claim */
function claimRow({ id, asked, refused }) {
  const words = h(
    "div",
    null,
    h("h3", null, t("home.claim", { day: dayOf(asked) })),
    h("p", { class: "soft small" }, t(refused ? "home.claim_refused" : "home.claim_waiting")),
  );
  return h("li", null, h("a", { class: "table-row", href: groupPath(id) }, words, icon("next")));
}

/** @param {HTMLElement} section */
export async function showOwnGroups(section) {
  const { groups, claims } = await retryLoad(() => api("GET", "/me/groups"));
  const asked = claims.filter((claim) => !groups.some(({ id }) => id === claim.id));
  const rows = [...groups.map(row), ...asked.map(claimRow)];
  if (rows.length === 0) return;
  const title = t("home.my_groups");
  section.setAttribute("aria-label", title);
  render(section, h("h2", null, title), h("ul", { class: "table-rows" }, rows));
  section.hidden = false;
}

/** @param {HTMLElement} line */
export async function showOwnResults(line) {
  const results = await retryLoad(() => api("GET", "/me/results"));
  const { games, wins, best_score: score, best_table: table, best_handicap: handicap } = results;
  if (games === 0) return;
  const totals = [t("home.games", { count: games }), t("home.wins", { count: wins })].join(" · ");
  const best = table && h("a", { href: tablePath(table) }, t("home.best", { score: score ?? 0 }));
  render(line, totals, best && [" · ", best, " ", handicapMark({ handicap: handicap ?? 0 })]);
  line.hidden = false;
}
