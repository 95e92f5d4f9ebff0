/** A member's page, as the group sees it. */

import { api } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { treePicker } from "../settings/tree.js";
import { icon, iconButton } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { groupPath } from "./address.js";
import { card } from "./card.js";
import { historyCard } from "./history.js";
import { avatar, labelOf, screenNote } from "./labels.js";
import { lengthNote } from "./length-note.js";
import { lineChart } from "./line-chart.js";
import { openMemberMenu } from "./member-menu.js";
import { recordsCard } from "./records.js";
import { means } from "./standings.js";

/** @typedef {import("./member-feed.js").MemberFeed} MemberFeed */

/** @param {MemberFeed} feed */
function head(feed) {
  const { guest, admin, keeper, species, games, wins } = feed.member;
  const label = labelOf(feed, guest);
  const facts = [
    t("member.games", { count: games }),
    games > 0 && t("people.wins", { count: wins }),
    admin && t("members.admin"),
    screenNote(feed, feed.member),
  ];
  const tree = species && {
    role: "img",
    "aria-label": `${t("you.tree")}: ${t(`species.${species}`)}`,
  };
  return h(
    "div",
    { class: "member-head card", "data-key": "head" },
    h(
      "a",
      { class: "button quiet", href: groupPath(feed.id) },
      icon("back"),
      h("bdi", { class: "truncate" }, feed.group.name),
    ),
    (feed.isAdmin || keeper === feed.me) &&
      iconButton("more", t("member.menu"), () => openMemberMenu(feed)),
    h(
      "div",
      { class: "group-title" },
      tree ? h("span", tree, treeIcon(species, "tall")) : avatar(label),
      h(
        "div",
        null,
        h("h1", null, label.name),
        h(
          "p",
          { class: "soft" },
          facts.map((fact) => fact && h("span", { class: "whole-words" }, fact)),
        ),
      ),
    ),
  );
}

/** One point shows no movement. @type {(feed: MemberFeed, points: number[][]) => import("../browser/dom.js").Child} */
const course = (feed, points) =>
  points.length > 1 && lineChart([{ label: labelOf(feed, feed.guest), points }]);

/** @param {MemberFeed} feed */
function handicapCard(feed) {
  if (!feed.member.handicap) return null;
  const { now, against, course: points } = feed.member.handicap;
  const { name } = labelOf(feed, against);
  return card(
    "handicap",
    t("member.handicap"),
    now > 0 && h("b", { class: "chip gold" }, `+${now}`),
    h(
      "p",
      { class: "soft" },
      now > 0 ? t("member.handicap_text", { count: now, name }) : t("member.no_handicap"),
    ),
    points.some(([, value]) => value > 0) && course(feed, points),
  );
}

/** @param {MemberFeed} feed */
function scoresCard(feed) {
  const { scores, mean_score, revolutions } = feed.member;
  if (mean_score === null || scores.length < 2) return null;
  const mean = `${t("standings.mean")} ${means.format(mean_score)}`;
  const note = h("span", { class: "soft" }, lengthNote(revolutions ?? 3) || mean);
  return card("scores", t("member.scores"), note, course(feed, scores));
}

/** @param {MemberFeed} feed */
function treeCard(feed) {
  const { id, me, guest, member } = feed;
  if (me !== guest && me !== member.keeper) return null;
  /** @param {import("../settings/tree.js").Wish} species */
  async function choose(species) {
    const saved =
      me === guest
        ? api("PATCH", "/me", { species })
        : api("PATCH", `/groups/${id}/companions/${guest}`, { species });
    await saved.catch(toastRefusal);
    await feed.refresh();
  }
  return card("tree", t("you.tree"), null, treePicker(member.species, choose));
}

/**
 * @param {HTMLElement} main
 * @param {MemberFeed} feed
 */
export function showMember(main, feed) {
  const history = historyCard(feed, draw);

  function draw() {
    document.title = `${feed.member.name} · ${feed.group.name}`;
    const column = (/** @type {string} */ key) => ({ class: "group-column", "data-key": key });
    const noGames = h("p", { class: "soft" }, t("member.no_games"));
    render(
      main,
      h(
        "div",
        { class: "group member-page" },
        head(feed),
        h(
          "div",
          column("games"),
          handicapCard(feed),
          scoresCard(feed),
          history() ?? card("history", t("group.history"), null, noGames),
        ),
        h(
          "div",
          column("own"),
          recordsCard(feed, t("member.bests"), feed.member.bests),
          treeCard(feed),
        ),
      ),
    );
  }
  feed.onChange(draw);
  draw();
}
