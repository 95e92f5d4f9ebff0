/** One of a player's own tables: its forest, whom it waits for, and the time left. */

import { api } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { Forest } from "../board/forest.js";
import { h, render } from "../browser/dom.js";
import { goToTable, tablePath } from "../browser/site.js";
import { dayOf } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { sunlight } from "../rules/light.js";
import { declineSeat } from "../seats/held.js";
import { finishers, resultNotes } from "../seats/results.js";
import { guestLabel } from "../seats/roles.js";
import { clockText } from "../seats/seat-status.js";
import { freeSeats, paceText, seatList } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { roundText, turnText } from "./status.js";

/** @typedef {import("../api/types.js").Schemas["OwnSummary"]} Table */

/** Whether a seat is held there until they say yes or no. @type {(table: Pick<Table, "seats">, me: string) => boolean} */
export const asks = ({ seats }, me) => seats.some(({ guest, held }) => held && guest === me);

/** A lobby has no forest yet, so its people's trees stand in a row. @param {Table} table */
const grove = (table) => [
  ...table.seats.map(({ species, held }) =>
    h("span", { class: held ? "held" : null }, treeIcon(species, "tall")),
  ),
  ...Array.from({ length: freeSeats(table) }, () => h("span", { class: "free" }, icon("sprout"))),
];

/** @param {Table} table */
function pastWords(table) {
  const ranked = table.results.length > 0;
  const kind = ["record", "practice"].includes(table.origin) && t(`home.from.${table.origin}`);
  const notes = [kind, ...(ranked ? resultNotes(table) : []), dayOf(table.updated)];
  return [
    ranked ? finishers(table) : seatList(table),
    h("p", { class: "soft small" }, notes.filter(Boolean).join(" · ")),
  ];
}

/** @param {Table} table */
function question(table) {
  const name = guestLabel(table, table.host);
  const offered = table.origin === "rematch" && name;
  return offered ? t("home.rematch_from", { name }) : t("home.seat_held");
}

export class GameCard {
  element = h("li", { class: "game-card", "data-own": true });
  #picture = h("div", { "aria-hidden": true });
  #words = h("div", { class: "game-card-words" });
  #timer = h("span", { class: "game-card-time", role: "timer", "data-own": true });
  #answers = h("div", { class: "game-card-answers" });
  /** @type {Forest | undefined} */
  #forest;
  /** @type {number | null} */
  #deadline = null;
  #drawn = "";
  #me;
  #answered;

  /**
   * @param {string} id
   * @param {string} me
   * @param {() => Promise<unknown>} answered  brings the list up to date
   */
  constructor(id, me, answered) {
    this.#me = me;
    this.#answered = answered;
    this.element.append(h("a", { href: tablePath(id) }, this.#picture, this.#words), this.#answers);
  }

  /** @param {Table} table */
  show(table) {
    const key = JSON.stringify(table);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const asked = asks(table, this.#me);
    this.element.classList.toggle("asks", asked);
    this.element.classList.toggle("calls", asked || table.your_turn);
    this.element.classList.toggle("paused", Boolean(table.paused));
    this.element.dataset.status = table.status;
    this.#deadline = table.deadline;
    this.#drawPicture(table);
    render(this.#words, table.status === "finished" ? pastWords(table) : this.#news(table, asked));
    render(this.#answers, asked && this.#buttons(table.id));
  }

  /** @param {number} now  by the server's clock */
  tick(now) {
    if (this.#deadline === null) return;
    const text = t("home.time_left", { time: clockText(Math.max(0, this.#deadline - now)) });
    if (text !== this.#timer.textContent) render(this.#timer, icon("clock"), text);
  }

  /** @param {Table} table */
  #drawPicture(table) {
    const { forest, seats } = table;
    this.#picture.className = `game-card-picture ${forest ? "" : "grove"}`;
    if (!forest) return render(this.#picture, grove(table));
    if (!this.#forest) {
      this.#forest = new Forest("");
      this.#picture.replaceChildren(this.#forest.element);
    }
    const { shaded } = sunlight({ board: forest.board, players: seats }, forest.sun);
    this.#forest.show({ ...forest, species: seats.map(({ species }) => species), shaded });
  }

  /** @type {(table: Table, asked: boolean) => import("../browser/dom.js").Child} */
  #news(table, asked) {
    return [
      h("h2", { class: "whole-words" }, asked ? question(table) : turnText(table)),
      table.deadline !== null && this.#timer,
      seatList(table),
      h("p", { class: "soft small" }, roundText(table) || paceText(table.options.pace)),
    ];
  }

  /** @param {string} id */
  #buttons(id) {
    const yes = () => api("POST", `/tables/${id}/join`).then(() => goToTable(id));
    const no = () => declineSeat(id);
    /** @param {() => Promise<unknown>} say */
    const answer = (say) => () => say().catch(toastRefusal).then(this.#answered);
    return [
      button(t("rematch.yes"), answer(yes), { kind: "primary" }),
      button(t("rematch.no"), answer(no)),
    ];
  }
}
