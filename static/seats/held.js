/** A seat that is held for someone, seen from a list. */

import { api } from "../api/http.js";
import { newId } from "../net/outbox.js";

/** The list may be seconds old, so a seat that was taken on another device stays. @param {string} table */
export const declineSeat = (table) =>
  api("POST", `/tables/${table}/commands`, { type: "leave", if_held: true, id: newId() });
