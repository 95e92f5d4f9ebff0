/** Even it out: the switch, why each seat has its handicap, and the question for someone unknown. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { isHost, mySeats } from "../seats/roles.js";
import { ANSWERS, isUnanswered } from "../seats/terms.js";
import { button } from "../ui/controls.js";
import { toggle } from "../ui/forms.js";
import { sendCommand } from "../ui/table-binding.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** @type {(view: import("../api/types.js").View, index: number) => string | null} */
function reason(view, index) {
  const { basis, guest, handicap } = view.seats[index];
  if (!basis) return null;
  const games = view.group_status === "belongs" ? "group" : "games";
  const known = basis.games ? games : (basis.experience ?? "unknown");
  const kind = basis.by_host ? "host" : guest ? known : "level";
  const values = { name: seatLabel(view, index), count: basis.games, proposed: basis.proposed };
  return t(handicap ? "even.gets" : "even.gets_none", {
    why: t(`even.why_${kind}`, values),
    count: handicap,
  });
}

/**
 * The others see nothing of it while it is off.
 * @param {TableConnection} connection
 * @param {boolean} on
 * @param {(on: boolean) => unknown} set
 */
export function evenOut(connection, on, set) {
  const { view } = connection;
  const host = isHost(connection);
  const [title, help] = [t("even.title"), t("even.help")];
  const reasons = view.seats.flatMap((_, index) => reason(view, index) ?? []);
  if (!host && !on) return null;
  return h(
    "div",
    { class: "even-out", "data-key": "even-out" },
    host ? toggle(title, help, on, set) : h("p", null, h("b", null, title), h("br"), help),
    on &&
      reasons.length > 1 && [
        h(
          "ul",
          null,
          reasons.map((text) => h("li", null, text)),
        ),
        host && h("p", { class: "soft" }, t("even.change")),
      ],
  );
}

/** One person at this screen at a time. Nobody has to answer. @param {TableConnection} connection */
export function experienceQuestion(connection) {
  const { view } = connection;
  const seat = mySeats(connection).find(isUnanswered);
  if (!seat) return null;
  const name = seatLabel(view, view.seats.indexOf(seat));
  const question = mySeats(connection).length > 1 ? t("even.ask_name", { name }) : t("even.ask");
  const answers = ANSWERS.map((experience) =>
    button(t(`even.answer_${experience}`), () =>
      sendCommand(connection, { type: "set_seat", seat_id: seat.id, experience }),
    ),
  );
  return h(
    "div",
    { class: "even-question", role: "group", "aria-label": question, "data-key": seat.id },
    h("b", null, question),
    h("div", { class: "cluster" }, answers),
  );
}
