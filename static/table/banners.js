/** What stands over a table: a pause, an open question, an offer. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { onBigScreen } from "../browser/site.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { mySeats } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";
import { nextToast, toastRefusal } from "../ui/toast.js";
import { banner } from "./banner.js";
import { requestBanner, requestNews, vouchBanner } from "./request-banner.js";
import { isPlaying } from "./suggesting.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../api/types.js").View} View */

const pauseText = (/** @type {View} */ { paused, pause_cause, status }) =>
  paused && status === "playing" && t(`table.paused.${pause_cause ?? paused}`);

/** @param {TableConnection} connection */
function pauseBanner(connection) {
  const text = pauseText(connection.view);
  const resume = () => sendCommand(connection, { type: "resume" });
  const action =
    isPlaying(connection) && button(t("table.resume"), resume, { kind: "primary", icon: "play" });
  return text && banner("pause", text, action);
}

/** @param {View} view */
function waitingClockText(view) {
  const onTurn = view.game?.turn ?? -1;
  const seat = view.seats[onTurn];
  const waits = seat && !view.paused && !seat.bot && view.absent.includes(seat.id);
  return waits && t("clock.waits", { name: seatLabel(view, onTurn) });
}

/** @param {TableConnection} connection */
function waitingClockBanner({ view, me }) {
  const text = waitingClockText(view);
  return text && view.seats[view.game?.turn ?? 0].guest !== me && banner("clock", text);
}

/** @param {TableConnection} connection */
function awayBanner(connection) {
  const { view, me } = connection;
  const [turn, now] = [view.game?.turn ?? -1, connection.now()];
  const seat = view.status === "playing" && view.options.pace.kind === "slow" && view.seats[turn];
  if (!seat || seat.bot) return null;
  const away = view.away.find(
    ({ seat_id, begins, ends }) => seat_id === seat.id && begins <= now && now < ends,
  );
  if (!away) return null;
  const words = { name: seatLabel(view, turn), last: dayOf(away.ends - 1) };
  if (seat.guest !== me) return banner("away", t("table.away", words));
  const back = button(t("away.back"), () => api("DELETE", "/me/away").catch(toastRefusal));
  return banner("away", t("table.away_own", words), back);
}

/** Nobody can press anything there, so it tells all at once. @param {TableConnection} connection */
function bigScreenBanner(connection) {
  const { view } = connection;
  const asked = view.requests.map((request) => requestNews(connection, request));
  const text = [pauseText(view), ...asked, waitingClockText(view)].filter(Boolean).join(" ");
  return text && banner("news", text);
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
    const own = () => [
      vouchBanner(connection),
      ...asked(true),
      ...standInBanners(connection),
      pauseBanner(connection),
      ...asked(false),
      waitingClockBanner(connection),
      awayBanner(connection),
      offer,
    ];
    const due = onBigScreen ? [bigScreenBanner(connection)] : own();
    const all = due.filter((notice) => notice instanceof HTMLElement);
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
