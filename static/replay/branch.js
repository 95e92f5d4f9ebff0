// Playing on from a position, against bots at a new table.

import { h } from "../browser/dom.js";
import { iconAction } from "../game/parts.js";
import { chosenLevel, levelSelect } from "../guests/bot-levels.js";
import { openTable } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../game/types.js").LiveScreen} LiveScreen */
/** @typedef {import("../rules/types.js").State} State */

/** @type {(label: string, options: string[], chosen: number) => [HTMLElement, HTMLSelectElement]} */
function choice(label, options, chosen) {
  const select = h(
    "select",
    { class: "input" },
    options.map((text, index) => h("option", { selected: index === chosen }, text)),
  );
  return [h("label", { class: "branch-field" }, label, select), select];
}

/** @type {(live: LiveScreen, state: State) => void} */
function askBranch(live, { game, log }) {
  const { seats, me } = live.frame();
  const [seatField, seat] = choice(
    t("replay.seat"),
    seats.map(({ name }) => name),
    me ?? game.turn ?? 0,
  );
  const levels = levelSelect(Boolean(live.table.connection.me));
  const levelField = h("label", { class: "branch-field" }, t("level.choose"), levels);
  const start = h("button", { class: "button primary" }, t("replay.begin"));
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    const body = {
      actions: log.flatMap(({ actions }) => actions),
      seat: seat.selectedIndex,
      level: chosenLevel(),
    };
    await openTable((send) => send("POST", `/tables/${live.table.id}/branches`, body)).catch(
      toastRefusal,
    );
    start.disabled = false;
  }
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("p", null, t("replay.branch.note")),
    seatField,
    levelField,
    start,
  );
  openDialog({ title: t("replay.branch"), content: form });
}

/** Not where that would be cheating. @param {LiveScreen} live */
export const botMayHelp = ({ table }) => table.finished || table.connection.view.options.hints;

/** @type {(live: LiveScreen, state: State) => HTMLElement | null} */
export function botButton(live, state) {
  if (!botMayHelp(live)) return null;
  const ask = state.game.turn !== null && (() => askBranch(live, state));
  return iconAction("branch", t("replay.branch"), ask, icon("bot"), { class: "button square" });
}
