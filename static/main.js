/** Every page starts here: pick the page from the address, and show it. */

import "./browser/taps.js";
import { afterPaint } from "./browser/dom.js";
import { later, prefetch } from "./browser/later.js";
import { showFailuresAs } from "./browser/retry.js";
import { findRoute } from "./browser/routes.js";
import { root } from "./browser/site.js";
import { recall } from "./browser/storage.js";
import { loadMessages, t } from "./i18n/translate.js";
import { show as home } from "./pages/home.js";
import { show as join } from "./pages/join.js";
import { show as missing } from "./pages/missing.js";
import { show as table } from "./pages/table.js";

/** @typedef {Record<string, (body: HTMLElement, parameter: string) => unknown>} Pages */

/** @type {Pages} */
const PAGES = { home, join, missing, table };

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
await show(document.body, parameter);

if (recall("push", false)) await (await later()).tendPush();
