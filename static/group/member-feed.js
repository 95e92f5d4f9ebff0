/** What a member's page shows, kept current as the group's is. */

import { api } from "../api/http.js";
import { fetchTables, GroupFeed } from "./feed.js";

export class MemberFeed extends GroupFeed {
  /** Set by the first "change" event. */
  member = /** @type {import("../api/types.js").Schemas["MemberPage"]} */ (
    /** @type {unknown} */ (null)
  );

  /**
   * @param {string} id  the group's
   * @param {string} me
   * @param {string} guest  whose page it is
   */
  constructor(id, me, guest) {
    super(id, me);
    this.guest = guest;
  }

  /** @override @param {boolean} sameResults */
  async fetchParts(sameResults) {
    if (sameResults) return {};
    const { id, guest } = this;
    const [member, history] = await Promise.all([
      api("GET", `/groups/${id}/members/${guest}`),
      fetchTables(this.historyPages, (cursor) =>
        api("GET", `/groups/${id}/members/${guest}/tables?cursor=${cursor}`),
      ),
    ]);
    return { member, history };
  }
}
