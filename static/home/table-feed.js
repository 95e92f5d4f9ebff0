/** A paged list of tables that keeps itself current while the page is in sight. */

import { api, retryLoad } from "../api/http.js";
import { toastRefusal } from "../ui/toast.js";

const UNASKED_PAGES = 3;

/**
 * @typedef {object} Listing
 * @property {import("../api/types.js").Summary[]} tables
 * @property {boolean} more  whether there is another page
 * @property {number} pages  how many these are
 * @property {number} [time]  the server's
 */

/**
 * @param {"/tables" | "/me/tables"} path
 * @param {number} pages  the fewest to fetch
 * @returns {Promise<Listing>}
 */
async function fetchPages(path, pages) {
  const byId = new Map();
  /** @type {{tables: Listing["tables"], next: string | null, time?: number}} */
  let answer = await api("GET", path);
  let page = 1;
  for (; ; page++) {
    for (const table of answer.tables) byId.set(table.id, table);
    // A rematch that waits may stand behind any number of forgotten games against bots.
    const unfinished = path === "/me/tables" && answer.tables.at(-1)?.status !== "finished";
    if (!answer.next || page >= Math.max(pages, unfinished ? UNASKED_PAGES : 1)) break;
    answer = await api("GET", `${path}?cursor=${encodeURIComponent(answer.next)}`);
  }
  return { tables: [...byId.values()], more: Boolean(answer.next), pages: page, time: answer.time };
}

/**
 * @param {"/tables" | "/me/tables"} path
 * @param {number} every  milliseconds
 * @param {(listing: Listing) => unknown} show
 */
export function tableFeed(path, every, show) {
  let pages = 1;
  let shown = 1;
  let latest = 0;
  let loading = 0;

  async function refresh() {
    const mine = ++latest;
    loading++;
    try {
      const listing = await retryLoad(() => fetchPages(path, pages));
      if (mine !== latest) return;
      shown = listing.pages;
      show(listing);
    } catch (error) {
      toastRefusal(error);
    } finally {
      loading--;
    }
  }

  function addPage() {
    pages = shown + 1;
    return refresh();
  }

  const refreshIfSeen = () => document.hidden || loading > 0 || refresh();
  setInterval(refreshIfSeen, every);
  document.addEventListener("visibilitychange", refreshIfSeen);
  return { loaded: refresh(), refresh, addPage };
}
