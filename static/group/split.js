/** The offer to split those who are here into tables. */

import { isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { openTable } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { toggle } from "../ui/forms.js";
import { toastRefusal } from "../ui/toast.js";
import { labelOf } from "./labels.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */

/** As `groups/splitting.py` has them. */
const [LEAST, MOST] = [5, 20];

/** @type {(feed: GroupFeed, by: "lot" | "rating", guests: string[] | null) => Promise<void>} */
async function split(feed, by, guests) {
  try {
    await openTable(async (send) => {
      const { tables } = await send("POST", `/groups/${feed.id}/split`, { by, guests });
      await feed.refresh();
      const own = feed.open.find(
        (table) => tables.includes(table.id) && table.seats.some(({ guest }) => guest === feed.me),
      );
      return own ?? { id: tables[0] };
    });
  } catch (error) {
    if (isRefusal(error, "cannot_split")) await feed.refresh();
    toastRefusal(error);
  }
}

/**
 * @param {GroupFeed} feed
 * @param {() => void} redraw
 */
export function splitOffer(feed, redraw) {
  /** Nobody can tell whether a companion is here, so whoever splits says it. @type {Set<string>} */
  const playing = new Set();

  /** @param {string} guest */
  const playsToo = (guest) =>
    toggle(
      t("group.plays_too", { name: labelOf(feed, guest).name }),
      "",
      playing.has(guest),
      (on) => {
        playing[on ? "add" : "delete"](guest);
        redraw();
      },
    );

  return () => {
    const { here } = feed;
    const companions = here.flatMap((keeper) =>
      feed.companionsOf(keeper).map(({ guest }) => guest),
    );
    if (here.length + companions.length < LEAST || here.length < 2 || here.length > MOST)
      return null;
    const guests = [...here, ...companions.filter((guest) => playing.has(guest))];
    const count = guests.length;
    /** @param {"lot" | "rating"} by */
    const way = (by) =>
      button(t(`group.split_${by}`), () => split(feed, by, count > here.length ? guests : null), {
        disabled: count < LEAST,
      });
    const words =
      count < LEAST
        ? t("group.split_from", { count: LEAST })
        : t("group.split", { count, tables: Math.ceil(count / 4) });
    return h(
      "div",
      { class: "group-split", "data-key": "split" },
      h("p", null, words),
      companions.map(playsToo),
      way("lot"),
      !feed.group.hide_ratings && way("rating"),
    );
  };
}
