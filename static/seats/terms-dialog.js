/** The host's dialog for one seat's handicap and help. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { MAX_HANDICAP } from "../rules/numbers.js";
import { select } from "../ui/controls.js";
import { field, toggle } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { seatLabel } from "./names.js";

/** @typedef {import("../api/types.js").Seat} Seat */
/** @typedef {NonNullable<Seat["help"]>} Help */

/** The least first. @type {Help["time"][]} */
const TIMES = ["usual", "more", "double", "unlimited"];

/** @type {(seat: Seat, choose: (handicap: number) => unknown) => HTMLElement} */
function handicapField({ handicap, basis }, choose) {
  /** @type {[number, string][]} */
  const choices = Array.from({ length: MAX_HANDICAP + 1 }, (_, count) => {
    const text = count ? `+${count}` : t("terms.none");
    return [count, count === basis?.proposed ? t("terms.proposed", { text }) : text];
  });
  return field(t("terms.handicap"), select(choices, handicap, choose));
}

/**
 * @param {import("../api/types.js").Options} options
 * @param {Help} kept  what cannot be taken away
 * @param {Help} help
 * @param {(change: Partial<Help>) => unknown} choose
 */
function helpFields({ hints, pace }, kept, help, choose) {
  /** @param {"hints" | "takebacks"} kind */
  const switchFor = (kind) =>
    h(
      "fieldset",
      { disabled: kept[kind] },
      toggle(t(`terms.${kind}`), t(`terms.${kind}_help`), help[kind], (on) =>
        choose({ [kind]: on }),
      ),
    );
  /** @type {[Help["time"], string][]} */
  const times = TIMES.slice(TIMES.indexOf(kept.time)).map((id) => [id, t(`terms.time_${id}`)]);
  return [
    (!hints || help.hints) && switchFor("hints"),
    switchFor("takebacks"),
    (pace.kind !== "untimed" || help.time !== "usual") &&
      field(
        t("terms.time"),
        select(times, help.time, (time) => choose({ time })),
      ),
  ];
}

/**
 * Only what was touched is sent, so a figure that has been proposed meanwhile stays.
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {number} seat_id
 */
export function openTerms(connection, seat_id) {
  const { view } = connection;
  const seat = view.seats.find(({ id }) => id === seat_id);
  if (!seat) return;
  const inLobby = view.status === "lobby";
  /** @type {Help} */
  const none = { hints: false, takebacks: false, time: "usual" };
  const help = seat.help ?? none;
  /** @type {{handicap?: number, help?: Partial<Help>}} */
  const change = {};
  promptDialog({
    title: t("terms.title", { name: seatLabel(view, view.seats.indexOf(seat)) }),
    text: t(inLobby ? "terms.lobby_text" : "terms.game_text"),
    fields: [
      inLobby && handicapField(seat, (handicap) => Object.assign(change, { handicap })),
      seat.guest &&
        helpFields(view.options, inLobby ? none : help, help, (more) =>
          Object.assign(change, { help: { ...change.help, ...more } }),
        ),
    ],
    confirm: t("terms.save"),
    submit: async () =>
      Object.keys(change).length && connection.send({ type: "set_seat", seat_id, ...change }),
  });
}
