/** An open request in words: who asks, for exactly what, and who has yet to answer. */

import { later } from "../browser/later.js";
import { listOf, t } from "../i18n/translate.js";
import { seatLabel, seatLabels } from "../seats/names.js";
import { guestLabel, mySeats } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { sendCommand } from "../ui/table-binding.js";
import { banner } from "./banner.js";
import { askerLabel, pacePhrase } from "./request-words.js";

/** @typedef {import("../api/types.js").TableRequest} TableRequest */
/** @typedef {import("../api/types.js").View} View */

/**
 * At a shared screen, a turn is asked back from whoever plays next.
 * @param {View} view
 * @param {TableRequest} request
 * @param {string} voter
 */
function voterLabel(view, { kind }, voter) {
  const onTurn = view.game?.turn ?? 0;
  const next = [...view.seats.slice(onTurn), ...view.seats].find(({ bot }) => !bot);
  const asked = kind === "takeback" && next?.guest === voter;
  return asked ? seatLabels(view, [next]) : guestLabel(view, voter);
}

/**
 * For someone whose seat one player has given away without their yes.
 * @param {import("../net/connection.js").TableConnection} connection
 */
export function vouchBanner(connection) {
  const { view, me } = connection;
  const given = view.unconfirmed.find(({ guest }) => guest === me);
  if (!given) return null;
  const name = seatLabel(view, given.by);
  const vouch = (/** @type {boolean} */ agree) => sendCommand(connection, { type: "vouch", agree });
  async function takeBack() {
    const sure = await confirmDialog({
      title: t("request.vouch_title"),
      text: t("request.vouch_text", { name }),
      confirm: t("request.vouch_confirm"),
      danger: true,
    });
    if (sure) await vouch(false);
  }
  return banner(
    "vouch",
    t("request.vouch", { name }),
    button(t("request.vouch_yes"), () => vouch(true)),
    button(t("request.vouch_no"), takeBack),
  );
}

/** @param {string} id  the table's */
async function showWaysBack(id) {
  await (await later()).openWaysBack(id);
}

/** @param {(string | false)[]} sentences */
const words = (...sentences) => sentences.filter(Boolean).join(" ");

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {TableRequest} request
 */
function describe(connection, request) {
  const { view } = connection;
  const { kind, voters, agreed } = request;
  const wanted = view.seats.filter((seat) => request.seat_ids.includes(seat.id));
  const values = {
    name: askerLabel(connection, request),
    pace: request.pace ? pacePhrase(request.pace, connection.view) : "",
    seat: seatLabels(view, wanted),
    count: wanted.length,
  };
  const role = request.host && t("request.seat_host");
  const undecided = voters.filter((voter) => !agreed.includes(voter));
  const names = listOf(undecided.map((voter) => voterLabel(view, request, voter)));
  const waiting = t("request.waiting", { names });
  const removed = view.at_stake.map((seat) => view.seats[seat]).filter((seat) => !seat.guest);
  const asked = kind === "abandon" && removed.length > 0 ? "abandon_removed" : kind;
  const winners = seatLabels(view, removed);
  const question = words(t(`request.${asked}`, { ...values, winners }), role);
  return { wanted, values, role, undecided, names, waiting, question };
}

/**
 * For someone who has no say in it.
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {TableRequest} request
 */
export function requestNews(connection, request) {
  const { question, waiting } = describe(connection, request);
  return words(question, waiting);
}

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {TableRequest} request
 */
export function requestBanner(connection, request) {
  const { view, me } = connection;
  const { id, kind, guest, voters, agreed } = request;
  const { wanted, values, role, undecided, names, waiting, question } = describe(
    connection,
    request,
  );
  const owner = wanted[0]?.guest;
  /** @param {boolean} agree */
  const answer = (agree) => () =>
    sendCommand(connection, { type: "answer", request_id: id, agree });

  const key = `request-${id}`;
  if (guest === me) {
    const alone = owner && voters[0] === owner && !connection.isOnline(owner);
    return banner(
      key,
      words(t(`request.${kind}_mine`, values), role, alone ? t("request.nobody") : waiting),
      alone &&
        button(t("request.ways_back"), () => showWaysBack(connection.id), { kind: "primary" }),
      button(t("request.withdraw"), answer(false)),
    );
  }
  const away = Boolean(owner && !connection.isOnline(owner));
  // The owner for whom a yes has been waiting is gone, so it can be said again.
  const again = away && me && agreed.includes(me) && `${undecided}` === owner;
  if (!me || !(undecided.includes(me) || owner === me || again))
    return banner(key, words(question, waiting));
  const myself = owner === me && wanted.some((seat) => seat.own);
  const care = t(myself ? "request.seat_yours" : "request.seat_care", values);
  const atStake = wanted.some((seat) => view.at_stake.includes(view.seats.indexOf(seat)));
  const alone = away && atStake && voters.every((voter) => voter === me || voter === owner);
  const decider = kind === "takeback" && mySeats(connection).length > 1;
  return banner(
    key,
    words(
      question,
      Boolean(owner) && care,
      alone && t("request.seat_alone"),
      decider && t("request.takeback_decides", { name: names }),
    ),
    button(t("request.agree"), answer(true), { kind: "primary" }),
    button(t("request.refuse"), answer(false)),
  );
}
