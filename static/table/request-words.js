/** The words for requests and for how they end. */

import { t } from "../i18n/translate.js";
import { slowLength, turnsLeft } from "../seats/game-length.js";
import { seatLabel } from "../seats/names.js";
import { mySeats } from "../seats/roles.js";
import { speakerLabel } from "../seats/speaker.js";
import { durationText } from "../seats/table-summary.js";

/** @typedef {import("../api/types.js").View} View */
/** @typedef {import("../api/types.js").TableRequest} TableRequest */
/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** @type {(pace: NonNullable<TableRequest["pace"]>, view: View) => string} */
export function pacePhrase(pace, view) {
  if (pace.kind === "untimed") return t("request.pace_untimed");
  if (pace.kind === "slow")
    return t(pace.hours ? "request.pace_hours" : "request.pace_slow", {
      count: pace.hours ?? pace.days,
      most: slowLength(pace, turnsLeft(view)).most,
    });
  const [bank, increment] = [pace.bank, pace.increment].map(durationText);
  return t("request.pace_live", { bank, increment });
}

/**
 * In a request for a seat, `seat_id` is not the asker's.
 * @type {(connection: TableConnection, request: TableRequest) => string}
 */
export const askerLabel = (connection, request) =>
  speakerLabel(connection, request.kind === "seat" ? { ...request, seat_id: null } : request);

/**
 * How the requests that were settled between two views ended. Nobody is told their own answer.
 * @param {TableConnection} connection
 * @param {View} before
 * @param {View} view
 */
export function* describeOutcomes(connection, before, view) {
  for (const { id, kind, outcome } of view.settled) {
    if (before.settled.some((old) => old.id === id)) continue;
    const request = before.requests.find((old) => old.id === id);
    const mine = request?.guest === connection.me;
    if (outcome === "granted" && kind === "pace")
      yield t("settled.pace", { pace: pacePhrase(view.options.pace, view) });
    if (!request) continue;
    const name = askerLabel(connection, request);
    const askedAnew = view.requests.some(
      (open) => open.guest === request.guest && open.kind === kind,
    );
    if (outcome === "granted" && kind === "takeback") yield t("settled.takeback", { name });
    if (outcome === "withdrawn" && !mine && !askedAnew) yield t("settled.withdrawn", { name });
    if (outcome === "lapsed" && mine) yield t("settled.lapsed");
    if (outcome !== "refused") continue;
    const by = view.refused.filter((no) => no.kind === kind).at(-1)?.by;
    const voter = view.seats.findIndex((seat) => seat.id === by);
    if (voter < 0) {
      if (mine) yield t("settled.refused");
    } else if (!mySeats(connection).some((seat) => seat.id === by))
      yield t("settled.no", { name: seatLabel(view, voter) });
  }
}
