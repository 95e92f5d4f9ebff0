/** Everything that can be done about one seat, by its owner, the host or another player. */

import { api } from "../api/http.js";
import { SPECIES, treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { later } from "../browser/later.js";
import { root } from "../browser/site.js";
import { currentGuest } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { button, textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { field, form, formError, segmented, submitButton } from "../ui/forms.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";
import { confirmWho } from "./confirm-who.js";
import { seatLabel, seatLabels, shownName } from "./names.js";
import { guestLabel, isHost, isSeated, mySeats } from "./roles.js";
import { isFinal } from "./table-summary.js";
import { ANSWERS, helpWords, isUnknown } from "./terms.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../api/types.js").Seat} Seat */

/**
 * @param {TableConnection} connection
 * @param {Seat} seat
 */
export function seatNotes({ view, me }, seat) {
  const guest = seat.own ? seat.guest : null;
  const notes = [
    guest && guest === me && t("people.you"),
    guest && guest === view.host && t("people.host"),
    seat.guest && !guest && t("people.shares", { name: guestLabel(view, seat.guest) }),
    seat.held ? t("people.held") : t(`species.${seat.species}`),
    seat.guest && seat.bot && t("seat.stand_in"),
    guest && view.muted.guests.includes(guest) && t("people.muted"),
    view.game && seat.handicap > 0 && t("terms.light", { count: seat.handicap }),
    ...helpWords(seat),
    view.games_before > 0 && t("people.wins", { count: seat.wins }),
  ];
  return notes.filter(Boolean);
}

/**
 * @param {TableConnection} connection
 * @param {Seat} seat
 */
export function canManage(connection, seat) {
  const { view, me } = connection;
  if (view.status === "lobby" && isHost(connection)) return true;
  if (!seat.guest || !isSeated(connection)) return false;
  return seat.guest === me || isHost(connection) || (view.status === "playing" && !seat.bot);
}

/** A season's host does not choose their rivals. @type {(connection: TableConnection, guest: string) => boolean} */
export function canRemove({ view }, guest) {
  const fixed = view.status === "playing" ? view.fixture : view.status === "lobby" && isFinal(view);
  return !(fixed && view.seats.some((seat) => seat.guest === guest));
}

/**
 * @param {TableConnection} connection
 * @param {string} guest
 * @param {string} name
 */
export async function removePerson(connection, guest, name) {
  const { seats, status, at_stake } = connection.view;
  const playing = status === "playing" && seats.some((seat) => seat.guest === guest);
  const forfeits = at_stake.some((seat) => seats[seat].guest === guest);
  const inGame = forfeits ? "people.remove_at_stake" : "people.remove_playing";
  const sure = await confirmDialog({
    title: t("people.remove_title", { name }),
    text: t(playing ? inGame : "people.remove_text"),
    confirm: t("people.remove_confirm"),
    danger: true,
  });
  if (sure) await sendCommand(connection, { type: "remove", guest });
}

/**
 * Give up a seat. If none is given, a shared screen chooses one or all.
 * @param {TableConnection} connection
 * @param {Seat} [seat]
 */
export async function leave(connection, seat) {
  const playing = connection.view.status === "playing";
  const present = mySeats(connection).filter(({ bot }) => !bot);
  const shared = mySeats(connection).length > 1;
  const alone = connection.view.open_to_watchers
    ? "people.leave_open_lobby_text"
    : "people.leave_lobby_text";
  const question = playing
    ? {
        title: t("people.leave_game"),
        text: [
          t(shared ? "people.leave_game_shared" : "people.leave_game_text"),
          ...(connection.view.seats.some(({ guest }) => guest && guest !== connection.me)
            ? [t("people.leave_at_stake")]
            : []),
        ].join(" "),
      }
    : {
        title: t("people.leave_lobby"),
        text: t(shared ? "people.leave_lobby_shared" : alone),
      };
  const choices = (seat ? [seat] : present).map((one) => [one]);
  if (choices.length > 1) choices.push(present);
  const confirm = t("people.leave_confirm");
  const chosen = await confirmWho(connection, choices, { ...question, confirm }, "people.leaves");
  if (!chosen) return;
  const seat_id = chosen.length === 1 ? chosen[0].id : undefined;
  const left = await sendCommand(connection, { type: "leave", seat_id });
  if (left && !playing && chosen.length === present.length) goTo(`${root}/`, "replace");
}

/**
 * @param {TableConnection} connection
 * @param {Seat} seat
 * @param {() => void} done
 */
function renameForm(connection, seat, done) {
  const known = seat.unnamed ? "" : seat.name;
  const input = textInput("name", { value: known, placeholder: seat.unnamed && shownName(seat) });
  const element = form(
    async ({ name }) => {
      if (name === known) return done();
      await connection.send({ type: "set_seat", seat_id: seat.id, name });
      // The guest's name follows, unless the seat is that of someone else at this screen.
      if (seat.own && (await currentGuest())?.name === known) await api("PATCH", "/me", { name });
      done();
    },
    h(
      "div",
      { class: "with-button" },
      field(t("people.name"), input),
      submitButton(t("people.rename"), ""),
    ),
    formError(),
  );
  element.dataset.own = "";
  return element;
}

/**
 * @param {TableConnection} connection
 * @param {Seat} seat
 * @param {() => unknown} redraw
 */
function speciesPicker(connection, seat, redraw) {
  /** @param {string} species */
  const taken = (species) =>
    connection.view.seats.some((other) => other !== seat && other.species === species);
  return segmented(
    t("people.species"),
    SPECIES.map((species) => [
      species,
      [treeIcon(species, "tall"), t(`species.${species}`)],
      taken(species),
    ]),
    seat.species,
    (species) =>
      sendCommand(connection, { type: "set_seat", seat_id: seat.id, species }).then(redraw),
  );
}

/** To put an answer right. @type {(connection: TableConnection, seat: Seat) => HTMLElement} */
const experiencePicker = (connection, { id, basis }) =>
  segmented(
    t("even.knows"),
    ANSWERS.map((answer) => [answer, t(`even.answer_${answer}`)]),
    /** @type {(typeof ANSWERS)[number]} */ (basis?.experience),
    (experience) => sendCommand(connection, { type: "set_seat", seat_id: id, experience }),
  );

/**
 * @param {TableConnection} connection
 * @param {Seat} seat
 * @param {() => void} close
 */
function actions(connection, seat, close) {
  const { view, me } = connection;
  const { guest, id: seat_id } = seat;
  const index = view.seats.indexOf(seat);
  const name = seatLabel(view, index);
  const [lobby, playing] = [view.status === "lobby", view.status === "playing"];
  const [host, mine] = [isHost(connection), guest === me];
  const muted = view.muted.guests.includes(guest ?? "");
  // Muting and removing are done to a whole screen.
  const screen = seatLabels(
    view,
    view.seats.filter((other) => other.guest === guest),
  );

  /** @type {(label: string, icon: import("../ui/icons.js").IconName, work: () => unknown) => HTMLElement} */
  const action = (label, icon, work) => {
    const onclick = () => {
      close();
      work();
    };
    return button(label, onclick, { kind: "row", icon, "data-key": icon });
  };
  /** @param {import("../api/types.js").Command} command */
  const sending = (command) => () => sendCommand(connection, command);
  /** @param {number} position */
  const move = (position) => sending({ type: "move_seat", seat_id, position });
  const ordering = host && lobby && view.options.order === "seated";

  const fromTheStart = mySeats(connection).some((s) => s.own && !s.taken_from && !s.replaced);
  const mayHelp = playing && fromTheStart && guest && !(mine && seat.own);
  const openTerms = async () => (await later()).openTerms(connection, seat_id);

  return [
    host &&
      (lobby || mayHelp) &&
      action(
        t(`terms.open_${lobby ? (guest ? "both" : "handicap") : "help"}`),
        "sprout",
        openTerms,
      ),
    ordering && index > 0 && action(t("people.earlier"), "up", move(index - 1)),
    ordering && index < view.seats.length - 1 && action(t("people.later"), "down", move(index + 1)),
    host &&
      lobby &&
      !guest &&
      action(t("people.remove_bot"), "close", sending({ type: "remove", seat_id })),
    mine &&
      playing &&
      seat.bot &&
      action(t("seat.reclaim"), "undo", sending({ type: "reclaim", seat_id })),
    mine && lobby && action(t("people.free_seat"), "leave", () => leave(connection, seat)),
    mine &&
      playing &&
      !seat.bot &&
      action(t("people.hand_to_bot"), "bot", () => leave(connection, seat)),
    !mine &&
      playing &&
      !seat.bot &&
      action(t("people.replace", { name }), "bot", sending({ type: "replace", seat_id })),
    host &&
      guest &&
      !mine && [
        !seat.bot &&
          seat.own &&
          action(t("people.make_host", { name }), "host", sending({ type: "make_host", guest })),
        action(
          t(muted ? "people.unmute" : "people.mute", { name: screen }),
          "mute",
          sending({ type: "mute", guest, muted: !muted }),
        ),
        canRemove(connection, guest) &&
          action(t("people.remove", { name: screen }), "leave", () =>
            removePerson(connection, guest, screen),
          ),
      ],
  ].flat();
}

/**
 * @param {TableConnection} connection
 * @param {number} id  the seat's
 */
export function openSeat(connection, id) {
  const find = () => connection.view.seats.find((seat) => seat.id === id);
  const opened = find();
  if (!opened) return;
  const title = seatLabel(connection.view, connection.view.seats.indexOf(opened));
  const dialog = openDialog({ title, className: "seat-dialog" });
  const rename = renameForm(connection, opened, dialog.close);
  const inLobby = connection.view.status === "lobby";

  /** @type {() => unknown} */
  const redraw = keepDrawn(
    connection,
    dialog.body,
    () => {
      const seat = find();
      if (!seat || inLobby !== (connection.view.status === "lobby")) return void dialog.close();
      const mine = seat.guest === connection.me;
      return [
        mine && !seat.member
          ? rename
          : h("p", { class: "soft" }, seatNotes(connection, seat).join(" · ")),
        inLobby &&
          (mine || (!seat.guest && isHost(connection))) &&
          speciesPicker(connection, seat, () => redraw()),
        inLobby && mine && isUnknown(seat) && experiencePicker(connection, seat),
        h("div", { class: "rows" }, actions(connection, seat, dialog.close)),
      ];
    },
    dialog.signal,
  );
}
