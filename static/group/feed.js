/** All that a group's page shows, kept current. The socket says when to ask again. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { reloadPage } from "../browser/history.js";
import { pause } from "../browser/retry.js";
import { DAY } from "../i18n/dates.js";
import { Channel } from "../net/channel.js";
import { toastRefusal } from "../ui/toast.js";
import { labelsOf } from "./labels.js";

/** @typedef {import("../api/types.js").Schemas} Schemas */
/** @typedef {Schemas["GroupTable"]} GroupTable */

/** Games in progress change the group with every turn. */
const REST_BETWEEN_LOADS = 400;
const MAX_OPEN_PAGES = 5;
/** Someone who has only gone to paste the link is still here. A forgotten tab is not. */
const AWAY_AFTER = 60_000;
const GUEST_MERGED = 4409;

export class GroupFeed extends EventTarget {
  /** Set by the first "change" event, as are the standings. */
  group = /** @type {Schemas["Group"]} */ (/** @type {unknown} */ (null));
  standings = /** @type {Schemas["Standings"]} */ (/** @type {unknown} */ (null));
  /** @type {ReturnType<typeof labelsOf>} */
  labels = new Map();
  /** @type {GroupTable[]} */
  open = [];
  /** @type {{tables: GroupTable[], more: boolean}} */
  history = { tables: [], more: false };
  /** @type {string[]} */
  here = [];
  /** Those who have one of the group's tables open. @type {string[]} */
  atTables = [];
  /** @type {Schemas["GroupEvening"]} */
  evening = { date: null, latest: null, time: 0 };
  /** @type {Schemas["SeasonView"] | null} */
  season = null;
  /** @type {Schemas["DailyPuzzle"]} */
  puzzle = { puzzle: "", solvers: [] };
  connected = true;
  /** When the operator will stop the server. @type {number | null} */
  stopsAt = null;
  /** The refusal that ended it, once "closed" has been sent. */
  closeReason = "";
  /** Set while this page is being left, so that being shut out is no news. */
  leaving = false;
  historyPages = 1;

  /** What the standings and the history were loaded for. */
  #resultsKey = "";
  #membersKey = "";
  /** When the puzzle changes, by this device's clock. */
  #dayEnds = Infinity;
  #life = new AbortController();
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  /** A load that has not begun yet, and so will do for whoever asks. @type {Promise<void> | null} */
  #waiting = null;

  /**
   * @param {string} id  the group's
   * @param {string} me
   */
  constructor(id, me) {
    super();
    this.id = id;
    this.me = me;
  }

  get isAdmin() {
    return this.group.members.some(({ guest, admin }) => admin && guest === this.me);
  }

  /** Those who play at a member's screen. @param {string} guest */
  companionsOf(guest) {
    return this.group.members.filter(({ keeper }) => keeper === guest);
  }

  async start() {
    await this.refresh();
    if (!this.closeReason) this.#follow();
  }

  /** Resolves once the page shows all that had happened when it was called. */
  refresh() {
    if (this.#waiting) return this.#waiting;
    const load = this.#latest.then(() => {
      this.#waiting = null;
      return this.#load();
    });
    this.#latest = load.then(() => pause(REST_BETWEEN_LOADS));
    this.#waiting = load;
    return load;
  }

  /** Make a change, and show its outcome or why it was refused. @param {Promise<unknown>} request */
  async change(request) {
    await request.catch(toastRefusal);
    await this.refresh();
  }

  /** For a removal after which this page is left. @param {string} guest */
  async removeMember(guest) {
    this.leaving = true;
    try {
      await api("DELETE", `/groups/${this.id}/members/${guest}`);
    } catch (error) {
      this.leaving = false;
      throw error;
    }
  }

  showMoreHistory() {
    this.historyPages++;
    return this.refresh();
  }

  /** @param {() => unknown} listener */
  onChange(listener, signal = this.#life.signal) {
    this.addEventListener("change", listener, { signal });
  }

  /** While the channel is open, this person is shown as here. */
  #follow() {
    /** @type {import("../net/channel.js").Listeners} */
    const listeners = {
      heard: ({ type, version, here, at_tables: atTables }) => {
        channel.failures = 0;
        if (type !== "group") return;
        if (version > this.group.version || Date.now() > this.#dayEnds) this.refresh();
        if (this.connected && `${here} ${atTables}` === `${this.here} ${this.atTables}`) return;
        Object.assign(this, { here, atTables, connected: true });
        this.#changed();
      },
      lost: (code) => {
        if (code === GUEST_MERGED) {
          channel.close();
          reloadPage();
        } else if (channel.failures > 1) {
          // A first failure is not shown: the next try mostly mends it.
          Object.assign(this, { here: [], atTables: [], connected: false });
          this.#changed();
        }
      },
      refused: (reason) => this.#close(reason),
      stopping: () => {
        this.stopsAt = channel.stopsAt;
        this.#changed();
      },
    };
    const channel = new Channel(`/groups/${this.id}/socket`, listeners, AWAY_AFTER);
    this.#life.signal.addEventListener("abort", () => channel.close());
  }

  async #load() {
    if (this.closeReason) return;
    try {
      await retryLoad(() => this.#fetch());
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return this.#close(error.code);
    }
    this.#changed();
  }

  /** The group comes first, so that nothing else is older than its version. */
  async #fetch() {
    const group = await api("GET", `/groups/${this.id}`);
    const membersKey = JSON.stringify(group.members);
    const resultsKey = [group.standings_version, this.historyPages, membersKey].join();
    const parts = await this.fetchParts(resultsKey === this.#resultsKey, group);
    if (membersKey !== this.#membersKey) this.labels = labelsOf(group.members);
    Object.assign(this, { group, ...parts });
    this.#resultsKey = resultsKey;
    this.#membersKey = membersKey;
  }

  /**
   * What the page shows beside the group itself, by the name of its field here.
   * @param {boolean} sameResults  as at the last time
   * @param {Schemas["Group"]} group
   * @returns {Promise<object>}
   */
  async fetchParts(sameResults, group) {
    const { id } = this;
    // A season without rounds has only results, but may have thousands.
    const sameSeason =
      group.season_began === null || (sameResults && !this.season?.rounds && !this.season?.final);
    /** @type {(only: "open" | "finished", pages: number) => ReturnType<typeof fetchTables>} */
    const list = (only, pages) =>
      fetchTables(pages, (cursor) =>
        api("GET", `/groups/${id}/tables?only=${only}&cursor=${cursor}`),
      );
    const [open, standings, history, evening, season, puzzle] = await Promise.all([
      list("open", MAX_OPEN_PAGES),
      sameResults ? this.standings : api("GET", `/groups/${id}/standings`),
      sameResults ? this.history : list("finished", this.historyPages),
      api("GET", `/groups/${id}/evening`),
      sameSeason ? this.season : api("GET", `/groups/${id}/seasons/latest`),
      api("GET", `/groups/${id}/puzzle`),
    ]);
    this.#dayEnds = Date.now() + DAY - (evening.time % DAY);
    return { open: open.tables, standings, history, evening, season, puzzle };
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} reason */
  #close(reason) {
    if (this.closeReason) return;
    this.closeReason = reason;
    this.#life.abort();
    this.dispatchEvent(new Event("closed"));
  }
}

/**
 * @param {number} pages
 * @param {(cursor: string) => Promise<Schemas["GroupTables"]>} fetchPage
 */
export async function fetchTables(pages, fetchPage) {
  const tables = [];
  /** @type {string | null} */
  let cursor = "";
  for (let page = 0; page < pages && cursor !== null; page++) {
    const answer = await fetchPage(cursor);
    tables.push(...answer.tables);
    cursor = answer.next;
  }
  return { tables, more: cursor !== null };
}
