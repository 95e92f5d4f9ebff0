/** What stands over a table: a pause, an open question, an offer. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { mySeats } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";
import { nextToast } from "../ui/toast.js";
import { banner } from "./banner.js";
import { requestBanner, vouchBanner } from "./request-banner.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** @param {TableConnection} connection */
function pauseBanner(connection) {
  const { paused, pause_cause, status } = connection.view;
  if (!paused || status !== "playing") return null;
  const resume = () => sendCommand(connection, { type: "resume" });
  const inPerson = mySeats(connection).some((seat) => !seat.bot);
  const action = inPerson && button(t("table.resume"), resume, { kind: "primary", icon: "play" });
  return banner("pause", t(`table.paused.${pause_cause ?? paused}`), action);
}

/** @param {TableConnection} connection */
function waitingClockBanner({ view, me }) {
  const onTurn = view.game?.turn ?? -1;
  const seat = view.seats[onTurn];
  if (!seat || view.paused || seat.bot || seat.guest === me || !view.absent.includes(seat.id))
    return null;
  return banner("clock", t("clock.waits", { name: seatLabel(view, onTurn) }));
}

/** @param {TableConnection} connection */
function standInBanners(connection) {
  const { view } = connection;
  const taken = view.status === "playing" ? mySeats(connection).filter((seat) => seat.bot) : [];
  return taken.map((seat) =>
    banner(
      `stand-in-${seat.id}`,
      t("seat.bot_plays_for", { name: seatLabel(view, view.seats.indexOf(seat)) }),
      button(
        t("seat.reclaim"),
        () => sendCommand(connection, { type: "reclaim", seat_id: seat.id }),
        {
          kind: "primary",
        },
      ),
    ),
  );
}

/** @typedef {(offer: HTMLElement | null) => void} ShowOffer */

/**
 * One notice shows at a time, the most pressing first. A button leads to the others.
 * @param {TableConnection} connection
 * @param {HTMLElement} element  all the notices
 * @param {HTMLElement} standing  the banners' place in it
 * @returns {ShowOffer}
 */
export function showBanners(connection, element, standing) {
  /** @type {HTMLElement | null} */
  let offer = null;
  let [known, skipped] = [/** @type {unknown[]} */ ([]), 0];

  function showNext() {
    skipped++;
    redraw();
  }

  function draw() {
    const { view, me } = connection;
    if (!view) return null;
    const asked = (/** @type {boolean} */ ofMe) =>
      view.requests
        .filter(
          ({ voters, agreed }) =>
            ofMe === Boolean(me && voters.includes(me) && !agreed.includes(me)),
        )
        .map((request) => requestBanner(connection, request));
    const all = [
      vouchBanner(connection),
      ...asked(true),
      ...standInBanners(connection),
      pauseBanner(connection),
      ...asked(false),
      waitingClockBanner(connection),
      offer,
    ].filter((notice) => notice instanceof HTMLElement);
    const keys = all.map((notice) => notice.dataset.key);
    if (String(keys) !== String(known)) skipped = 0;
    // A question must not wait behind a note that only tells.
    if (all[0]?.querySelector("button") && all[0] !== offer && !known.includes(keys[0]))
      nextToast();
    known = keys;
    element.classList.toggle("standing", all.length > 0);
    const shown = skipped % all.length;
    const place = `${shown + 1}/${all.length}`;
    const label = t("table.next_notice", { place });
    const more = { class: "button more", "aria-label": label, title: label, "data-repeat": true };
    return [all[shown], all.length > 1 && h("button", { ...more, onclick: showNext }, place)];
  }

  /** @type {() => unknown} */
  const redraw = keepDrawn(connection, standing, draw);
  return (notice) => {
    offer = notice;
    redraw();
  };
}
