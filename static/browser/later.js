/** Fetching a packed file after the page has started, over a network that may fail. */

import { reloadPage } from "./history.js";
import { keepTrying } from "./retry.js";
import { build, fileUrl, root } from "./site.js";

/** @type {(name: string) => Promise<any>} */
export function importPacked(name) {
  let failures = 0;
  return keepTrying(async () => {
    try {
      // A browser remembers a failed import by its address.
      return await import(fileUrl(`packed/${name}.js${failures ? `?${failures}` : ""}`));
    } catch (error) {
      console.warn(error);
      failures++;
      reloadIfUpgraded().catch(() => {});
      throw error;
    }
  });
}

/** An upgraded server has none of this build's files. Unsent commands survive the reload. */
async function reloadIfUpgraded() {
  const site = await (await fetch(`${root}/api/v1/site`)).json();
  if (site.build && site.build !== build) await reloadPage();
}

/** Nobody has asked for it yet, so a failure is no news. */
export const prefetch = () => import(fileUrl("packed/later.js")).catch(() => {});

/** @type {Promise<typeof import("../later.js")> | undefined} */
let rest;

/** What static/later.js lists: `(await later()).openRules()`. */
export function later() {
  rest ??= importPacked("later");
  return rest;
}
