/** A dialog of the table's menu: rows that follow the table, and close it when chosen. */

import { h } from "../browser/dom.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { keepDrawn } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/**
 * @callback Item
 * @param {string} label
 * @param {import("../ui/icons.js").IconName} icon
 * @param {(connection: TableConnection) => unknown} work
 * @param {string} [help]
 * @returns {HTMLElement}
 */

/**
 * Returns the way to draw it again.
 * @param {TableConnection} connection
 * @param {string} title
 * @param {(item: Item) => import("../browser/dom.js").Child} draw
 */
export function openMenuSheet(connection, title, draw) {
  const dialog = openDialog({ title });

  /** @type {Item} */
  function item(label, icon, work, help) {
    const onclick = () => {
      dialog.close();
      Promise.resolve(work(connection)).catch(toastRefusal);
    };
    const words = help ? h("span", null, label, h("small", null, help)) : label;
    return button(words, onclick, { kind: "row", icon, "data-key": label });
  }

  return keepDrawn(connection, dialog.body, () => draw(item), dialog.signal);
}
