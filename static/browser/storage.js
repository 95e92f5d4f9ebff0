/** What this browser remembers. Where storage is blocked, it lasts as long as the page. */

const PREFIX = "photosynthesis.";

/**
 * @typedef {object} Settings
 * @property {string | null} language  null follows the browser
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} sound
 * @property {boolean} autoEnd
 * @property {boolean} labels  on every space, always
 * @property {boolean} tips  for a first game
 */

/** @type {Settings} */
const DEFAULTS = {
  language: null,
  theme: "system",
  sound: true,
  autoEnd: false,
  labels: false,
  tips: true,
};

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} [where]
 * @returns {T}
 */
export function recall(key, fallback, where = "localStorage") {
  try {
    return (
      unsaved.get(key) ?? JSON.parse(window[where].getItem(PREFIX + key) ?? "null") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value  null forgets it
 * @param {"localStorage" | "sessionStorage"} [where]
 */
export function remember(key, value, where = "localStorage") {
  try {
    if (value === null) window[where].removeItem(PREFIX + key);
    else window[where].setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @type {(prefix: string) => any[]} all that is stored under keys that begin so */
export function recallAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + prefix));
    return keys.flatMap((key) => recall(key.slice(PREFIX.length), []));
  } catch {
    return [];
  }
}

/**
 * Hear what other tabs store under keys that begin so.
 * @type {(prefix: string, listener: (value: any) => void, options?: AddEventListenerOptions) => void}
 */
export function onStored(prefix, listener, options) {
  const hear = (/** @type {StorageEvent} */ { key, newValue }) =>
    newValue && key?.startsWith(PREFIX + prefix) && listener(JSON.parse(newValue));
  addEventListener("storage", hear, options);
}

/**
 * @template {keyof Settings} K
 * @param {K} key
 * @returns {Settings[K]}
 */
export function getSetting(key) {
  return recall(key, DEFAULTS[key]);
}

/**
 * @template {keyof Settings} K
 * @param {K} key
 * @param {Settings[K]} value
 */
export function setSetting(key, value) {
  remember(key, value);
  announceSetting(key);
}

/**
 * Hear of changes, also those made in another tab.
 * @template {keyof Settings} K
 * @param {K} key
 * @param {(value: Settings[K]) => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export function onSetting(key, listener, options) {
  const hear = (/** @type {Event} */ event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail.key === key) listener(detail.value);
  };
  addEventListener("setting", hear, options);
}

/** @param {keyof Settings} key */
function announceSetting(key) {
  dispatchEvent(new CustomEvent("setting", { detail: { key, value: getSetting(key) } }));
}

addEventListener("storage", (event) => {
  const key = event.key?.slice(PREFIX.length) ?? "";
  if (Object.hasOwn(DEFAULTS, key)) announceSetting(/** @type {keyof Settings} */ (key));
});
