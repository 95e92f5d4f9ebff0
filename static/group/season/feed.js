/** What a season's page shows, kept current as the group's is. */

import { api } from "../../api/http.js";
import { GroupFeed } from "../feed.js";

export class SeasonFeed extends GroupFeed {
  /** Set by the first "change" event. `season` is the group's latest, which this may be. */
  shown = /** @type {import("./words.js").Season} */ (/** @type {unknown} */ (null));
  /** @type {import("../../api/types.js").Schemas["SeasonHeading"][]} */
  seasons = [];

  /**
   * @param {string} id  the group's
   * @param {string} me
   * @param {number} number
   */
  constructor(id, me, number) {
    super(id, me);
    this.number = number;
  }

  /** @override @type {GroupFeed["fetchParts"]} */
  async fetchParts(sameResults, group) {
    const { id, number } = this;
    const parts = await super.fetchParts(sameResults, group);
    const [shown, { seasons }] = await Promise.all([
      sameResults && !this.shown.rounds && !this.shown.final
        ? this.shown
        : api("GET", `/groups/${id}/seasons/${String(number)}`),
      sameResults ? this : api("GET", `/groups/${id}/seasons`),
    ]);
    return { ...parts, shown, seasons };
  }
}
