/** Under the lobby's seats: the way to start, or what the start is waiting for. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabels } from "../seats/names.js";
import { guestLabel, isHost, mySeats } from "../seats/roles.js";
import { isFinal } from "../seats/table-summary.js";
import { isUnanswered } from "../seats/terms.js";
import { button } from "../ui/controls.js";
import { sendCommand } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** @param {string} text */
const waiting = (text) =>
  h("p", { class: "lobby-start waiting soft" }, h("span", { class: "dots" }), text);

/** @param {string} text */
const note = (text) => h("p", { class: "soft small" }, text);

/** For someone whose seat in a rematch is held. @param {TableConnection} connection */
function question(connection) {
  const yes = () => api("POST", `/tables/${connection.id}/join`).catch(toastRefusal);
  const no = () => sendCommand(connection, { type: "leave", if_held: true });
  return h(
    "div",
    { class: "lobby-start possible", "data-key": "question" },
    h(
      "div",
      { class: "option-pair" },
      button(t("rematch.yes"), yes, { kind: "primary" }),
      button(t("rematch.no"), no),
    ),
    note(t("rematch.held")),
  );
}

/** @param {TableConnection} connection */
export function startArea(connection) {
  if (mySeats(connection).some(({ held }) => held)) return question(connection);
  const { view } = connection;
  const held = view.seats.filter((seat) => seat.held);
  const names = seatLabels(view, held);
  const count = view.seats.length - held.length;
  // Only a lobby with held seats has these words.
  const awaited = () =>
    view.starts_itself ? t("rematch.starts_itself") : t("rematch.waiting", { names });
  if (!isHost(connection)) {
    if (view.starts_itself) return waiting(awaited());
    return waiting(
      view.host
        ? t("lobby.host_starts", { name: guestLabel(view, view.host) })
        : t("lobby.no_host"),
    );
  }
  const alone = count < 2;
  const start = () => sendCommand(connection, { type: "start" });
  if (held.length > 0) {
    if (alone || isFinal(view)) return waiting(awaited());
    const label = h("span", { class: "truncate" }, t("rematch.start_without", { names }));
    return h("div", { class: "lobby-start possible" }, button(label, start), note(awaited()));
  }
  const unknown = view.seats.filter((seat) => isUnanswered(seat) && !seat.basis?.by_host);
  const label = alone ? t("lobby.start") : t("lobby.start_with", { count });
  return h(
    "div",
    { class: `lobby-start ${alone ? "" : "possible"}` },
    button(label, start, { kind: "primary large", icon: "play", disabled: alone }),
    alone && note(t(isFinal(view) ? "summary.final_declined" : "lobby.need_two")),
    !alone && unknown.length > 0 && note(t("even.waiting", { names: seatLabels(view, unknown) })),
  );
}
