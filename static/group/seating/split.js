/** Splitting members into tables: the offer, and the dialog that shows the seating first. */

import { api, isRefusal } from "../../api/http.js";
import { h, render } from "../../browser/dom.js";
import { goToTable } from "../../browser/site.js";
import { createAndGo } from "../../guests/open-table.js";
import { t } from "../../i18n/translate.js";
import { isFinal } from "../../seats/table-summary.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { attempt, formError, segmented } from "../../ui/forms.js";
import { toastRefusal } from "../../ui/toast.js";
import { gameFields, peoplePicker } from "./fields.js";
import { seatingPlan } from "./plan.js";

/** @typedef {import("../feed.js").GroupFeed} GroupFeed */
/** @typedef {import("../../api/types.js").Options} Options */
/** @typedef {"rotation" | "lot" | "rating"} Way */

/** As `evenings/splitting.py` has it. */
const LEAST = 5;

/** For those who are here with no game, or wait at one that has not started. @param {GroupFeed} feed */
export function splitOffer(feed) {
  const sitting = feed.open.filter(({ options }) => options.pace.kind !== "slow");
  /** @param {string} status */
  const at = (status) =>
    sitting.flatMap((table) => (table.status === status ? table.seats : [])).map((s) => s.guest);
  const [waiting, playing] = [at("lobby"), at("playing")];
  if (sitting.some((table) => table.status === "lobby" && isFinal(table))) return null;
  const free = feed.here.filter((guest) => !waiting.includes(guest) && !playing.includes(guest));
  const people = [
    ...free,
    ...feed.group.members.map((m) => m.guest).filter((g) => waiting.includes(g)),
  ];
  const companions = people.flatMap((guest) => feed.companionsOf(guest));
  const tonight = feed.evening.latest?.ended === null && sitting.length > 0;
  const enough = people.length + companions.length >= LEAST && people.length > 1;
  const again = tonight && waiting.length > 0;
  if (free.length === 0 || !(again || (enough && free.length > 1))) return null;
  return h(
    "div",
    { class: "group-split", "data-key": "split" },
    h("p", null, t(again ? "seating.late" : "seating.offer", { count: free.length })),
    button(t(again ? "seating.again" : "seating.title"), () => openSplit(feed).catch(toastRefusal)),
  );
}

/** @param {GroupFeed} feed */
export async function openSplit(feed) {
  /** @type {Way} */
  let by = "rotation";
  let shown = await api("POST", `/groups/${feed.id}/seating`, { by });
  let options = /** @type {Options} */ (shown.options);
  let guests = shown.tables.flat();
  /** @type {import("./plan.js").Plan} */
  let plan = { tables: shown.tables, held: null };
  let [asked, answered] = [0, 0];
  const tooFewAtFirst = guests.length < shown.least;
  const dialog = openDialog({ title: t("seating.title"), className: "seating" });

  /** @param {boolean} anew  whether people are seated again, and not left as they were moved */
  async function look(anew) {
    const number = ++asked;
    draw();
    const wish = { by, guests, options };
    const answer = await api("POST", `/groups/${feed.id}/seating`, wish).catch(toastRefusal);
    if (number !== asked) return;
    [shown, answered] = [answer ?? shown, number];
    const people = (/** @type {string[][]} */ tables) => String(tables.flat().sort());
    if (anew || people(shown.tables) !== people(plan.tables))
      plan = { tables: shown.tables, held: null };
    guests = plan.tables.flat();
    draw();
  }

  /** The organiser goes to their own table, if they have one. */
  async function open() {
    const wish = { tables: plan.tables, options, replaces: shown.replaces };
    /** @param {typeof api} send */
    async function split(send) {
      const { tables } = await send("POST", `/groups/${feed.id}/split`, wish);
      await feed.refresh();
      const own = feed.open.filter(({ seats }) => seats.some(({ guest }) => guest === feed.me));
      return own.find(({ id }) => tables.includes(id)) ?? { id: "" };
    }
    try {
      await createAndGo(split, async (id) => (id ? goToTable(id) : dialog.close()));
    } catch (error) {
      if (isRefusal(error, "cannot_split", "unknown_member", "left_alone")) await look(false);
      throw error;
    }
  }

  function notes() {
    const { fixture, replaces, least } = shown;
    return [
      fixture?.round && t("seating.round", { round: fixture.round }),
      replaces.length > 0 && t("seating.replaces", { count: replaces.length }),
      guests.length < least && t("seating.too_few", { count: least }),
    ].filter(Boolean);
  }

  function draw() {
    const { tables } = plan;
    /** @type {Way[]} */
    const ways = feed.group.hide_ratings ? ["rotation", "lot"] : ["rotation", "lot", "rating"];
    const ready = guests.length >= shown.least && tables.every((table) => table.length > 1);
    /** @param {string[]} chosen */
    function chooseGuests(chosen) {
      guests = chosen;
      return look(true);
    }
    render(
      dialog.body,
      notes().length > 0 && h("p", { class: "note", "data-key": "note" }, notes().join(" ")),
      h(
        "details",
        { class: "fold", open: tooFewAtFirst && asked === 0 },
        h("summary", null, h("b", null, t("seating.players", { count: guests.length }))),
        peoplePicker(feed, guests, chooseGuests, shown.playing),
      ),
      segmented(
        t("seating.by"),
        ways.map((way) => [way, t(`seating.by_${way}`)]),
        by,
        (way) => {
          by = way;
          return look(true);
        },
      ),
      seatingPlan(feed, plan, (changed) => {
        plan = changed;
        draw();
      }),
      h("p", { class: "soft small" }, t(`seating.help_${by}`), " ", t("seating.help")),
      gameFields(options, Math.max(0, ...tables.map((table) => table.length)), (changed) => {
        options = changed;
        return look(false);
      }),
      formError(),
      h(
        "div",
        { class: "dialog-actions", "data-key": "actions" },
        button(t("seating.open", { count: tables.length }), () => attempt(dialog.body, open), {
          kind: "primary",
          disabled: !ready || asked !== answered,
        }),
      ),
    );
  }
  draw();
}
