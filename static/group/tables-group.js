/** Which group a table is in, or could be added to, as far as this person may know. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { isSeated } from "../seats/roles.js";

/** @type {import("../api/types.js").Schemas["TablesGroup"]} */
const NONE = { group: null, companions: [], gone: false, could_join: [] };

/** It sends "change". */
export class TablesGroup extends EventTarget {
  found = NONE;
  /** Resolves once a table that is in a group has been looked up. */
  known = Promise.resolve();
  #key = "";

  /** @param {import("../net/connection.js").TableConnection} connection */
  constructor(connection) {
    super();
    this.connection = connection;
    connection.on("view", () => {
      const { me, view } = connection;
      const people = view.group_status ? [] : view.seats.map(({ guest }) => guest);
      const key = String([me, view.group_status, view.status === "finished", people]);
      if (key === this.#key) return;
      this.#key = key;
      const looking = this.look();
      if (view.group_status) this.known = looking;
    });
  }

  /** For a member of it. */
  get own() {
    return this.found.group?.member ? this.found.group : null;
  }

  async look() {
    const [key, { id, me, view }] = [this.#key, this.connection];
    const company = isSeated(this.connection) && view.seats.filter(({ own }) => own).length > 1;
    let found = NONE;
    try {
      if (me && (view.group_status || company))
        found = await retryLoad(() => api("GET", `/tables/${id}/group`));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    if (key !== this.#key) return;
    this.found = found;
    this.dispatchEvent(new Event("change"));
  }
}
