/** A group's page, as its members see it. */

import { forestScene } from "../art/scene.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { iconButton } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { claimCards } from "./claims.js";
import { eveningCard } from "./evening/card.js";
import { historyCard } from "./history.js";
import { openInvite } from "./invite.js";
import { membersCard } from "./members.js";
import { openMenu } from "./menu.js";
import { puzzleCard } from "./puzzle.js";
import { recordsCard } from "./records.js";
import { seasonCard } from "./season/card.js";
import { standingsCard } from "./standings.js";
import { tablesCard, yourTurnCard } from "./tables.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */

/** @type {(feed: GroupFeed, scene: HTMLElement) => HTMLElement} */
function head(feed, scene) {
  const { name, members } = feed.group;
  const facts = [
    t("group.member_count", { count: members.length }),
    !feed.connected && t("group.reconnecting"),
    feed.here.length > 0 && t("group.here_count", { count: feed.here.length }),
  ];
  return h(
    "div",
    { class: "group-head card", "data-key": "head" },
    scene,
    h(
      "div",
      { class: "group-title" },
      h("h1", null, h("bdi", null, name)),
      h(
        "p",
        { class: "soft" },
        facts.map((fact) => fact && h("span", null, fact)),
      ),
      h(
        "div",
        { class: "group-actions" },
        button(t("group.invite"), () => openInvite(feed), {
          icon: "share",
          kind: members.length === 1 ? "gold" : "",
        }),
        iconButton("more", t("group.menu"), () => openMenu(feed)),
      ),
    ),
  );
}

/**
 * @param {HTMLElement} main
 * @param {GroupFeed} feed
 */
export function showGroup(main, feed) {
  const scene = h("div", { class: "group-scene", "data-own": true }, forestScene());
  const tables = tablesCard(feed, draw);
  const [standings, past, members] = [standingsCard, historyCard, membersCard].map((card) =>
    card(feed, draw),
  );
  const claims = claimCards(feed);
  if (location.hash === "#reseated") {
    history.replaceState(history.state, "", location.pathname);
    toast(t("group.reseated"));
  }

  function draw() {
    document.title = `${feed.group.name} · ${t("site.name")}`;
    const [evening, season] = [eveningCard(feed), seasonCard(feed)];
    const planned = Boolean(evening || season);
    render(
      main,
      h(
        "div",
        { class: "group" },
        head(feed, scene),
        claims(),
        h(
          "div",
          { class: "group-column", "data-key": "games" },
          planned && yourTurnCard(feed),
          planned && h("div", { class: "group-next", "data-key": "next" }, evening, season),
          tables(planned),
          standings(),
          past(),
        ),
        h(
          "div",
          { class: "group-column", "data-key": "people" },
          members(),
          puzzleCard(feed),
          recordsCard(feed, t("standings.records"), feed.standings.records),
        ),
      ),
    );
  }
  feed.onChange(draw);
  draw();
}
