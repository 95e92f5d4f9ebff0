/** What a player's card and board show about the person: presence, clock, stand-in. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { keepDrawn } from "../ui/table-binding.js";
import { seatLabel } from "./names.js";
import { isSeated } from "./roles.js";
import { openSeat } from "./seat-dialog.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

const TICK = 250;
const SHORT_OF_TIME = 20_000;

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  // One unit at a time, as a player's card has room for about five characters.
  if (hours >= 72) return t("clock.days", { days: Math.floor(hours / 24) });
  if (hours > 2) return t("clock.hours", { hours });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {TableConnection} connection
 * @param {number} index
 */
function clock(connection, index) {
  const { absent, clock, game, options, seats, status } = connection.view;
  const onTurn = game?.turn === index;
  // In a slow game every turn starts afresh, so only the running clock is shown.
  if (!clock || status !== "playing" || seats[index].bot) return null;
  if (options.pace.kind === "slow" && !onTurn) return null;
  if (seats[index].help?.time === "unlimited") {
    const label = t("terms.time_unlimited");
    return h(
      "span",
      { class: "seat-clock endless", role: "img", "aria-label": label, title: label },
      "∞",
    );
  }
  const deadline = onTurn ? clock.deadline : null;
  const left = Math.max(
    0,
    deadline === null ? clock.remaining[index] : deadline - connection.now(),
  );
  const state = deadline === null ? "" : left < SHORT_OF_TIME ? "running short" : "running";
  const title = absent.includes(seats[index].id)
    ? t("clock.waits", { name: seatLabel(connection.view, index) })
    : t("clock.left");
  return h("span", { class: `seat-clock ${state}`, role: "timer", title }, clockText(left));
}

/**
 * A dot that is full for someone who is here and hollow for someone who is not, or a bot's mark.
 * @param {TableConnection} connection
 * @param {import("../api/types.js").Seat} seat
 */
export function presenceMark(connection, { bot, guest }) {
  if (!bot && !guest) return null;
  const here = guest && connection.isOnline(guest);
  const state = bot ? (guest ? "stand_in" : "bot") : here ? "online" : "offline";
  const label = t(`seat.${state}`);
  return h(
    "span",
    { class: `presence ${state}`, role: "img", "aria-label": label, title: label },
    bot && icon("bot"),
  );
}

/**
 * @param {TableConnection} connection
 * @param {number} index
 */
export function seatExtras(connection, index) {
  const element = h("span", { class: "seat-extras", "data-own": true });
  const redraw = keepDrawn(connection, element, () => [
    presenceMark(connection, connection.view.seats[index]),
    clock(connection, index),
  ]);
  // A game without a clock may be given one.
  setInterval(
    () => connection.view.clock && connection.view.game?.turn === index && redraw(),
    TICK,
  );
  return element;
}

/**
 * @param {TableConnection} connection
 * @param {number} index
 */
export function seatActions(connection, index) {
  const element = h("div", { class: "stack", "data-own": true });
  function manage() {
    openSeat(connection, connection.view.seats[index].id);
  }
  keepDrawn(connection, element, () => {
    const { status, seats } = connection.view;
    const useful = status === "playing" && seats[index].guest && isSeated(connection);
    return useful ? button(t("seat.manage"), manage, { icon: "people" }) : null;
  });
  return element;
}
