/** The lines of the lists of devices and passkeys. */

import { h } from "../browser/dom.js";
import { locale, t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";

/**
 * A device or a passkey, with the button that removes it.
 * @param {{id: string, browser: string | null, system: string | null}} item
 * @param {string} detail
 * @param {string} action
 * @param {() => unknown} act
 */
export function itemRow(item, detail, action, act) {
  const name = deviceName(item);
  return h(
    "li",
    { class: "toggle", "data-key": item.id },
    h("span", null, name, h("small", null, detail)),
    button(action, act, { kind: "quiet", "aria-label": `${action}: ${name}, ${detail}` }),
  );
}

/** @param {{browser: string | null, system: string | null}} device */
export function deviceName({ browser, system }) {
  if (browser && system) return t("devices.name", { browser, system });
  return browser ?? system ?? t("devices.unknown");
}

/** @param {number} time */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
