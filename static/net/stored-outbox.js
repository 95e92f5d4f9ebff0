/** An outbox in the browser's storage: it outlives the page, and the open tabs share it. */

import { onStored, recallAll, remember } from "../browser/storage.js";
import { Outbox } from "./outbox.js";

/**
 * @param {string} table
 * @param {string | null} guest
 * @param {{dropped: (dropped: import("./outbox.js").Dropped) => void, changed: () => void, signal: AbortSignal}} listeners
 */
export function storedOutbox(table, guest, { dropped, changed, signal }) {
  const prefix = `outbox.${table}.${guest}.`;
  const outbox = new Outbox(
    { all: () => recallAll(prefix), put: (id, entry) => remember(prefix + id, entry) },
    dropped,
  );
  onStored(
    prefix,
    (entry) => {
      outbox.hear(entry);
      changed();
    },
    { signal },
  );
  outbox.adopt();
  return outbox;
}
