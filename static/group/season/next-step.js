/** What a running season asks of this person now. */

import { api } from "../../api/http.js";
import { h, render } from "../../browser/dom.js";
import { goToTable, tablePath } from "../../browser/site.js";
import { createAndGo } from "../../guests/open-table.js";
import { tellZone } from "../../guests/time-zone.js";
import { longDayOf, timeOf } from "../../i18n/dates.js";
import { t } from "../../i18n/translate.js";
import { seatLabels } from "../../seats/names.js";
import { isFinal, paceText } from "../../seats/table-summary.js";
import { button } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { attempt, formError, toggle } from "../../ui/forms.js";
import { toastRefusal } from "../../ui/toast.js";
import { namesOf } from "../labels.js";
import { openSplit } from "../seating/split.js";

/** @typedef {import("../feed.js").GroupFeed} GroupFeed */
/** @typedef {import("./words.js").Season} Season */
/** @typedef {import("../../browser/dom.js").Child} Child */

const note = (/** @type {string} */ text) => h("p", { class: "soft small" }, text);

/** @type {(feed: GroupFeed, season: Season, slow: NonNullable<Season["slow"]>) => Child} */
function signingUp(feed, { number, played }, { signed_up: playing, least, next_round, options }) {
  const path = /** @type {const} */ (`/groups/${feed.id}/seasons/${String(number)}`);
  const pace = /** @type {import("../../api/types.js").Pace} */ (options.pace);
  /** @param {string} guest */
  const choice = (guest) =>
    toggle(
      guest === feed.me ? t("season.sign_up") : t("season.plays", { name: namesOf(feed, [guest]) }),
      guest === feed.me ? t("season.sign_up_help", { pace: paceText(pace) }) : "",
      playing.includes(guest),
      (on) => {
        tellZone(feed.me);
        return feed.change(api("PUT", `${path}/players/${guest}`, { playing: on }));
      },
    );
  const round = played + 1;
  async function openNow() {
    const title = t("season.open_now", { round });
    const text = t("season.open_now_text", { names: namesOf(feed, playing) });
    if (await confirmDialog({ title, text, confirm: title }))
      await feed.change(api("POST", `${path}/rounds`, { round }));
  }
  const enough = playing.length >= least;
  const when = next_round && `${longDayOf(next_round)}, ${timeOf(next_round)}`;
  const words = [
    playing.length > 0 && t("season.signed_up", { names: namesOf(feed, playing) }),
    when &&
      (enough ? t("season.opens_by", { round, when }) : t("season.needs", { round, count: least })),
  ];
  return [
    [feed.me, ...feed.companionsOf(feed.me).map(({ guest }) => guest)].map(choice),
    note(words.filter(Boolean).join(" ")),
    feed.isAdmin && when && enough && button(t("season.open_now", { round }), openNow),
  ];
}

/** Whoever cannot come is passed over for the next in the table. @type {(feed: GroupFeed, season: Season) => void} */
function openFinal(feed, { number, standings, final }) {
  const dialog = openDialog({ title: t("season.set_final") });
  const ranked = standings.filter(({ games }) => games > 0).map(({ guest }) => guest);
  /** @type {string[]} */
  let without = [];
  const set = () =>
    createAndGo(async (send) => {
      const { table } = await send("POST", `/groups/${feed.id}/seasons/${String(number)}/final`, {
        without,
      });
      return { id: table };
    }, goToTable);
  function draw() {
    const choices = ranked.slice(0, (final ?? 0) + without.length).map((guest) =>
      toggle(namesOf(feed, [guest]), "", !without.includes(guest), (plays) => {
        without = plays ? without.filter((each) => each !== guest) : [...without, guest];
        draw();
      }),
    );
    render(
      dialog.body,
      h("p", { class: "soft" }, t("season.final_text")),
      h("div", null, choices),
      formError(),
      button(t("season.hold_final"), () => attempt(dialog.body, set), { kind: "primary" }),
    );
  }
  draw();
}

/** @type {(feed: GroupFeed, season: Season) => Child} */
function theFinal(feed, season) {
  const table = season.tables.filter(isFinal).at(-1);
  const isOn = table && table.status !== "finished";
  const leaders = season.standings.filter(({ games }) => games > 0).slice(0, season.final ?? 0);
  const players = isOn
    ? seatLabels(table, table.seats)
    : namesOf(
        feed,
        leaders.map(({ guest }) => guest),
      );
  const maySet = feed.isAdmin && !(isOn && table.status === "playing" && !table.options.friendly);
  const declined = table?.status === "lobby" && table.seats.length < table.options.seats;
  const text = isOn ? t("season.final_on", { players }) : t("season.final_next", { players });
  return [
    h("p", { class: "note" }, declined ? t("summary.final_declined") : text),
    isOn && h("a", { class: "button", href: tablePath(table.id) }, t("season.go_final")),
    maySet &&
      button(t(isOn ? "season.reset_final" : "season.set_final"), () => openFinal(feed, season), {
        kind: isOn && !declined ? "quiet" : "primary",
      }),
  ];
}

/** @type {(feed: GroupFeed, season: Season) => Child} */
function step(feed, season) {
  const { stage, slow, rounds, played, tables } = season;
  if (stage === "over") return null;
  if (stage === "final") return theFinal(feed, season);
  if (slow) return signingUp(feed, season, slow);
  if (!rounds) {
    const ready = feed.isAdmin && season.final && season.games > 0;
    return ready && button(t("season.set_final"), () => openFinal(feed, season));
  }
  // While its tables are on, a split is for latecomers, and the group's tables offer it.
  const isOn = tables.some(
    ({ status, fixture }) => status === "playing" && fixture?.round === played,
  );
  if (isOn || played >= rounds) return null;
  const split = () => openSplit(feed).catch(toastRefusal);
  return button(t("season.seat_round", { round: played + 1 }), split, { icon: "people" });
}

/** @type {(feed: GroupFeed, season: Season) => HTMLElement | null} */
export function nextStep(feed, season) {
  const content = step(feed, season);
  return content ? h("div", { class: "season-step stack", "data-key": "step" }, content) : null;
}
