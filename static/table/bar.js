/** The slim bar over a table. */

import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { logoUrl, root } from "../browser/site.js";
import { openChat } from "../chat/chat.js";
import { shownWords } from "../chat/phrases.js";
import { groupPath } from "../group/address.js";
import { t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { isSeated } from "../seats/roles.js";
import { countingText } from "../seats/table-summary.js";
import { icon, iconButton } from "../ui/icons.js";
import { keepDrawn } from "../ui/table-binding.js";
import { showNextGame } from "./next-game.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/**
 * @param {TableConnection} connection
 * @param {import("../chat/chat.js").Chat} chat
 * @param {import("../group/tables-group.js").TablesGroup} tablesGroup
 */
export function tableBar(connection, chat, tablesGroup) {
  const showRules = async () => (await later()).openRules();
  const showPeople = async () => (await later()).openPeople(connection);
  const showMenu = async () => (await later()).openMenu(connection, tablesGroup);

  function label() {
    const { origin, games_before: before, fixture, options } = connection.view;
    if (origin === "record") return t("table.record");
    if (!isSeated(connection)) return t("table.watching");
    if (connection.view.game && tablesGroup.own && (fixture || options.friendly))
      return countingText(connection.view);
    return before > 0 ? t("table.game_number", { number: before + 1 }) : "";
  }

  /** The newest unread message, or else the way to the game's group and a label such as "Watching". */
  function caption() {
    const [latest, group] = [chat.unread.at(-1), connection.view.game && tablesGroup.own];
    const news = latest && [
      h("b", null, chat.nameOf(latest)),
      " ",
      h("bdi", null, shownWords(latest)),
    ];
    if (news || !group) return h("p", { class: "table-caption" }, news ?? label());
    const title = t("group_table.back", { name: isolate(group.name) });
    return h(
      "p",
      { class: "table-group" },
      h(
        "a",
        { href: groupPath(group.id), title },
        h("bdi", { class: "truncate" }, group.name),
        h("small", { class: "truncate" }, label()),
      ),
    );
  }

  const nextGame = h("span", { "data-own": true });
  let sought = false;
  /** No request is made until the player has nothing to do here. */
  function seekNextGame() {
    const { view, me } = connection;
    const onTurn = view.status === "playing" && view.seats[view.game?.turn ?? 0].guest === me;
    const busy = view.status === "lobby" || (onTurn && view.options.pace.kind !== "slow");
    if (sought || busy || !isSeated(connection)) return;
    sought = true;
    showNextGame(connection, nextGame);
  }
  connection.on("view", seekNextGame);
  seekNextGame();

  const bar = h("header", { class: "table-bar" });
  const redraw = keepDrawn(connection, bar, () => {
    const { spectator_count: watching } = connection.presence;
    const unread = chat.unread.length;
    const peopleLabel =
      watching > 0 ? t("table.people_watching", { count: watching }) : t("table.people");
    const chatLabel = unread > 0 ? t("chat.unread", { count: unread }) : t("chat.title");
    const people = iconButton("people", peopleLabel, showPeople);
    const chatButton = iconButton("chat", chatLabel, () => openChat(chat));
    if (watching > 0) people.append(h("span", { class: "count" }, icon("eye"), watching));
    if (unread > 0) chatButton.append(h("span", { class: "count unread" }, unread));
    return [
      h(
        "a",
        { class: "table-home", href: `${root}/`, "aria-label": t("table.home") },
        h("img", { src: logoUrl, alt: "", width: 28, height: 28 }),
        h("span", null, t("site.name")),
      ),
      caption(),
      nextGame,
      iconButton("book", t("site.rules"), showRules),
      people,
      chatButton,
      iconButton("menu", t("table.menu"), showMenu),
    ];
  });
  chat.addEventListener("change", redraw);
  tablesGroup.addEventListener("change", redraw);
  return bar;
}
