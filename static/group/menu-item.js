import { h } from "../browser/dom.js";
import { button } from "../ui/controls.js";
import { toastRefusal } from "../ui/toast.js";

/**
 * Makes the rows of a dialog. Each closes it, does its work, and has the page show the outcome.
 * @param {import("./feed.js").GroupFeed} feed
 * @param {import("../ui/dialog.js").Dialog} dialog
 * @returns {(label: string, icon: import("../ui/icons.js").IconName, work: (feed: import("./feed.js").GroupFeed) => Promise<unknown>, help?: string) => HTMLElement}
 */
export const menuItem = (feed, dialog) => (label, icon, work, help) => {
  async function choose() {
    dialog.close();
    await work(feed).catch(toastRefusal);
    await feed.refresh();
  }
  const words = help ? h("span", null, label, h("small", null, help)) : label;
  return button(words, choose, { kind: "row", icon });
};
