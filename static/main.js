/** Every page starts here: pick the page from the address, and show it. */

import "./browser/taps.js";
import { importOrReload, load } from "./browser/load.js";
import { noteTexts } from "./browser/retry.js";
import { findRoute } from "./browser/routes.js";
import { root } from "./browser/site.js";
import { recall } from "./browser/storage.js";
import { t, useMessages } from "./i18n/translate.js";

/** @typedef {{show: (body: HTMLElement, parameter: string) => Promise<void> | void}} Page */

const { name, parameter, path } = findRoute(location.pathname.slice(root.length));
if (location.pathname !== root + path)
  history.replaceState(history.state, "", root + path + location.search + location.hash);

/** @type {[Page, unknown]} */
const [page] = await Promise.all([
  importOrReload(() => import(`./pages/${name}.js`)),
  useMessages("common", "refusals"),
]);
Object.assign(noteTexts, {
  retrying: t("load.retrying"),
  stuck: t("load.stuck"),
  reload: t("load.reload"),
});
await page.show(document.body, parameter);

if (recall("push", false)) await (await load(() => import("./settings/push.js"))).tendPush();
