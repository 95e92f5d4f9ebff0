/** Every page starts here: pick the page from the address, and show it. */

import "./browser/taps.js";
import { contact, noteContact } from "./browser/contact.js";
import { afterPaint } from "./browser/dom.js";
import { later, prefetch } from "./browser/later.js";
import { pause, showFailuresAs } from "./browser/retry.js";
import { findRoute } from "./browser/routes.js";
import { keptLanguages, root } from "./browser/site.js";
import { recall } from "./browser/storage.js";
import { loadMessages, t } from "./i18n/translate.js";
import { show as home } from "./pages/home.js";
import { show as join } from "./pages/join.js";
import { show as missing } from "./pages/missing.js";
import { show as table } from "./pages/table.js";

/** @typedef {Record<string, (body: HTMLElement, parameter: string) => unknown>} Pages */

/** @type {Pages} */
const PAGES = { home, join, missing, table };

/** A first visit to a game fetches nothing for the offline copy until it has lasted so long. */
const GAME_FIRST = 60_000;
const GAME_PAGES = ["table", "join", "join-group"];
/** A page that has something to show does not mention a shorter outage. */
const BRIEF_OUTAGE = 10_000;
const MOMENT = 500;

const { name, parameter, path } = findRoute(location.pathname.slice(root.length));
if (location.pathname !== root + path)
  history.replaceState(history.state, "", root + path + location.search + location.hash);

// So that the rest is here before it is asked for, and before the network goes.
for (const type of ["click", "keyup"])
  addEventListener(type, () => afterPaint(prefetch), { once: true });

const [show] = await Promise.all([
  PAGES[name] ?? later().then((rest) => /** @type {Pages} */ (rest.PAGES)[name]),
  loadMessages(),
]);
showFailuresAs(t("load.retrying"));

// Leaving a page also cuts its requests off.
const firstDoubt = keptLanguages ? 0 : MOMENT;
let telling = 0;
addEventListener("contact", () => {
  clearTimeout(telling);
  const tell = async () => (await later()).showOutage(name);
  if (contact.away) telling = setTimeout(tell, contact.made ? BRIEF_OUTAGE : firstDoubt);
});
// The worker has already waited for the server, before it started this page from the copy.
if (keptLanguages) setTimeout(() => contact.made || noteContact(false), MOMENT);

await show(document.body, parameter);
if ("serviceWorker" in navigator) makeCopy();

if (["home", "group"].includes(name) && recall("practice.unsent", null))
  later().then((rest) => rest.catchUpOnPractice());
if (recall("push", false)) await (await later()).tendPush();

async function makeCopy() {
  if (GAME_PAGES.includes(name) && !navigator.serviceWorker.controller) await pause(GAME_FIRST);
  const fetched = await prefetch();
  if (fetched.every(({ status }) => status === "fulfilled")) (await later()).keepOffline();
}
