// A table on a television or in a stream: nobody's hands are on it, so it looks after itself.

import { api, isRefusal } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { tablePath } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { isSeated } from "../seats/roles.js";
import { handicapMark } from "../seats/terms.js";
import { publicAddress, qrCode } from "../share/links.js";
import { button } from "../ui/controls.js";
import { keepDrawn } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** The result stays for so long, however quickly the players go on. */
const RESULT_STAYS = 15_000;
const LOOK_AGAIN = 2000;
/** Long enough to take out a phone and scan it. */
const INVITE_STAYS = 20_000;

/** @param {unknown} error */
function unlessRefused(error) {
  if (!isRefusal(error)) throw error;
  return null;
}

/** The browser ends the lock whenever the page is hidden, and may refuse it to save a battery. */
export function stayAwake() {
  const lock = () => !document.hidden && navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", lock);
  lock();
}

/** @param {TableConnection} connection */
function followRematch(connection) {
  let sawPlay = 0;
  setInterval(async () => {
    const { view } = connection;
    if (view?.status === "playing") sawPlay = Date.now();
    if (!view?.rematch || Date.now() - sawPlay < RESULT_STAYS) return;
    // The next table may be closed to spectators, or its lobby may have expired.
    const open = await api("GET", `/tables/${view.rematch}/summary`).catch(unlessRefused);
    if (open) goTo(`${tablePath(view.rematch)}?screen`, "replace");
  }, LOOK_AGAIN);
}

/**
 * @param {TableConnection} connection
 * @param {HTMLElement} page
 */
export function becomeBigScreen(connection, page) {
  page.classList.add("big-screen");
  const exit = { class: "button leave-screen", href: tablePath(connection.id) };
  page.prepend(h("nav", null, h("a", exit, t("watch.leave_screen"))));
  stayAwake();
  followRematch(connection);
}

/**
 * No click or key reaches the game. It is not made inert, so that a screen reader can still read it.
 * @param {HTMLElement} game
 */
export function handsOff(game) {
  game.addEventListener("click", (event) => event.stopPropagation(), true);
  addEventListener("keydown", (event) => event.stopPropagation(), true);
}

/**
 * Who sits, and on a seated player's tap, how to join. A stream's viewers could use that too.
 * @param {TableConnection} connection
 * @param {AbortSignal} signal
 */
export function screenLobby(connection, signal) {
  const lobby = h("div", { class: "screen-lobby" });
  /** @type {{code: string, site: string, qr: Node} | null} */
  let invite = null;
  let timer = 0;

  function hide() {
    clearTimeout(timer);
    invite = null;
    redraw();
  }

  async function show() {
    const [{ invite: code }, { base }] = await Promise.all([
      api("GET", `/tables/${connection.id}/invite`),
      publicAddress(),
    ]);
    const qr = await qrCode(`${base}/join/${code}`, t("watch.qr"));
    invite = { code, qr, site: base.replace(/^https?:\/\//, "") };
    timer = setTimeout(hide, INVITE_STAYS);
    redraw();
  }

  function invitation() {
    const key = { "data-key": "invite" };
    if (!invite)
      return [
        button(t("watch.show_invite"), () => show().catch(toastRefusal), key),
        h("p", { class: "soft" }, t("watch.invite_note", { seconds: INVITE_STAYS / 1000 })),
      ];
    return [
      invite.qr,
      h("p", { class: "soft" }, t("watch.scan", { site: invite.site })),
      h("p", { class: "screen-code" }, invite.code),
      button(t("watch.hide_invite"), hide, key),
    ];
  }

  function draw() {
    const { view } = connection;
    const seats = Array.from({ length: view.options.seats }, (_, index) =>
      view.seats[index]
        ? h(
            "li",
            null,
            treeIcon(view.seats[index].species, "tall"),
            h("bdi", { class: "truncate", "data-seat": index }, seatLabel(view, index)),
            handicapMark(view.seats[index]),
          )
        : h("li", { class: "soft" }, treeIcon("oak", "seed"), t("watch.free_seat")),
    );
    return [
      h("div", null, h("h1", null, t("site.name")), h("ul", null, seats)),
      isSeated(connection) && view.seats.length < view.options.seats
        ? h("div", { class: "screen-invite" }, invitation())
        : h("p", { class: "soft" }, t("watch.waiting")),
    ];
  }

  const redraw = keepDrawn(connection, lobby, draw, signal);
  return lobby;
}
