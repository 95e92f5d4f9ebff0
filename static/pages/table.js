/** A table: its lobby and then its game, with the bar, banners and chat. */

import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { later } from "../browser/later.js";
import { onBigScreen, root } from "../browser/site.js";
import { recall } from "../browser/storage.js";
import { Chat, chatPanel, keepWriting } from "../chat/chat.js";
import { groupPath } from "../group/address.js";
import { TablesGroup } from "../group/tables-group.js";
import { tellZone } from "../guests/time-zone.js";
import { listOf, t } from "../i18n/translate.js";
import { createLobby } from "../lobby/lobby.js";
import { TableConnection } from "../net/connection.js";
import { seatLabel } from "../seats/names.js";
import { isSeated } from "../seats/roles.js";
import { seatActions, seatExtras } from "../seats/seat-status.js";
import { tableBar } from "../table/bar.js";
import { toastChanges, toastDropped, toastLostTurn } from "../table/change-toasts.js";
import { createGameTable } from "../table/game-table.js";
import { goodGame } from "../table/good-game.js";
import { handicapNews } from "../table/handicap-news.js";
import { notices, troubles } from "../table/notices.js";
import { showRematch } from "../table/rematch.js";
import { closeDialogs } from "../ui/dialog.js";
import { raiseToasts } from "../ui/toast.js";

/**
 * @param {HTMLElement} body
 * @param {string} id
 */
export async function show(body, id) {
  const connection = new TableConnection(id);
  connection.on("dropped", (dropped) => toastDropped(connection, dropped));
  const chat = new Chat(connection);
  const group = new TablesGroup(connection);

  const main = h("main", { class: "table-main" }, h("span", { class: "dots" }));
  const notes = notices(connection);
  const page = h(
    "div",
    { class: "table-page" },
    h("div", { class: "table-stage" }, troubles(connection), notes.element, main),
  );
  const screen = onBigScreen && (await later());
  if (screen) screen.becomeBigScreen(connection, page);
  body.append(page);

  /** @type {"nothing" | "lobby" | "game" | "no access"} */
  let showing = "nothing";
  const lobbyLife = new AbortController();

  function mountLobby() {
    if (screen) return screen.screenLobby(connection, lobbyLife.signal);
    return createLobby(connection, chat, group, lobbyLife.signal);
  }

  function mountGame() {
    lobbyLife.abort();
    const { view } = connection;
    document.title = `${listOf(view.seats.map((_, index) => seatLabel(view, index)))} · ${t("site.name")}`;
    const slots = {
      seatExtras: once((/** @type {number} */ index) => seatExtras(connection, index)),
      seatActions: once((/** @type {number} */ index) => seatActions(connection, index)),
      nextGame: () => handicapNews(connection.view) ?? h("span"),
      ...(!screen && {
        nextGame: once(() => rematchPanel(connection, group)),
        goodGame: once(() => goodGame(chat)),
        sidePanel: chatPanel(chat),
      }),
    };
    const game = createGameTable(connection, slots, onBigScreen);
    if (screen) screen.handsOff(game);
    return game;
  }

  async function denyAccess() {
    const replaced = showing === "lobby" && connection.closeReason === "unknown_table" && group.own;
    showing = "no access";
    lobbyLife.abort();
    closeDialogs();
    if (connection.closeReason === "left") return goTo(`${root}/`, "replace");
    if (replaced) return goTo(`${groupPath(replaced.id)}#reseated`, "replace");
    page.remove();
    chat.draft.resume();
    const { showNoAccess, showGroupsGame } = await later();
    if (connection.closeReason === "spectators_off" && (await showGroupsGame(body, id))) return;
    await showNoAccess(body, id, connection.closeReason);
  }

  async function follow() {
    if (showing === "no access") return;
    if (connection.status === "closed") return denyAccess();
    if (!connection.view) return;
    const wanted = connection.view.game ? "game" : "lobby";
    if (wanted === showing) return;
    if (showing === "nothing") {
      if (!screen) page.prepend(tableBar(connection, chat, group));
      connection.on("view", ({ view, previous }) => {
        if (previous) toastChanges(connection, previous, view);
      });
      toastLostTurn(connection);
    }
    showing = wanted;
    const content = await (wanted === "game" ? mountGame() : mountLobby());
    if (showing !== wanted) return;
    page.dataset.showing = wanted;
    keepWriting(chat, () => main.replaceChildren(content));
    raiseToasts();
  }

  let offering = false;
  let wasAway = false;
  async function offer() {
    if (!connection.view) return;
    const { status, options, seats, game } = connection.view;
    const { online } = connection.presence;
    const awaited = options.pace.kind === "untimed" && seats[game?.turn ?? -1]?.guest;
    // A game without a clock needs notifications only once somebody has walked away from it.
    wasAway ||= Boolean(awaited && (document.hidden || (online[0] && !online.includes(awaited))));
    const toLose = status === "finished" || options.pace.kind === "slow" || wasAway;
    const asked = recall("push.offered", false) && recall("recovery.offered", false);
    if (screen || offering || asked || !toLose || !isSeated(connection)) return;
    offering = true;
    const { makeOffers } = await later();
    await makeOffers(connection, notes.showOffer);
  }

  let watchingEvening = false;
  async function watchEvening() {
    const { own } = group;
    const { view } = connection;
    if (screen || watchingEvening || !own || !view.game || view.options.pace.kind === "slow")
      return;
    watchingEvening = true;
    main.before((await later()).eveningStrip(connection, own.id));
  }

  connection.on("view", follow);
  connection.on("view", watchEvening);
  group.addEventListener("change", watchEvening);
  connection.on("view", ({ view: { options } }) => {
    const nights = options.pace.kind === "slow" && options.pace.hours;
    if (nights && connection.me && isSeated(connection)) tellZone(connection.me);
  });
  connection.on("view", offer);
  connection.on("presence", offer);
  document.addEventListener("visibilitychange", offer);
  connection.on("view", async (change) => {
    if (!recall("push", false)) return;
    await (await later()).keepNotified(connection, change);
  });
  connection.on("status", follow);
  await follow();
  await offer();
}

/** @type {(connection: TableConnection, group: TablesGroup) => HTMLElement} */
function rematchPanel(connection, group) {
  const panel = h("div", { class: "rematch", "data-own": true });
  showRematch(connection, panel, group);
  return panel;
}

/**
 * These nodes keep themselves current, so each is made once.
 * @template {unknown[]} A
 * @param {(...key: A) => HTMLElement} make
 * @returns {(...key: A) => HTMLElement}
 */
function once(make) {
  /** @type {Record<string, HTMLElement>} */
  const made = {};
  return (...key) => {
    made[String(key)] ??= make(...key);
    return made[String(key)];
  };
}
