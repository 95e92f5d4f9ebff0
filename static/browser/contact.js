/** Whether the server answers, and with which build. */

import { reloadPage } from "./history.js";
import { build, root } from "./site.js";
import { onStored, remember } from "./storage.js";

/** Every answer of the server has it, and no page of a tunnel or proxy. */
export const BUILD_HEADER = "photosynthesis-build";

/** `made`: it has answered this page at some time. `away`: the last try got no answer. */
export const contact = { made: false, away: false };

/** If that reload brought the same build again, the next one waits for the end of an outage. */
let reloadedFor = history.state?.reloadedFor;
let reloading = false;

/** The window hears "contact" when the server has gone or come back. @param {boolean} answered */
export function noteContact(answered) {
  contact.made ||= answered;
  if (!answered) reloadedFor = null;
  if (contact.away !== answered) return;
  contact.away = !answered;
  dispatchEvent(new Event("contact"));
}

/**
 * Old code must not read a new server's answers, so the page reloads. Unsent commands survive that.
 * @param {string | null | undefined} theirs
 * @returns {boolean} whether it does
 */
export function meetBuild(theirs) {
  if (!theirs || theirs === build || theirs === reloadedFor) return false;
  if (reloading) return true;
  reloading = true;
  history.replaceState({ ...history.state, reloadedFor: theirs }, "");
  reloadPage();
  return true;
}

/** Ask for the server's build, as any release tells it. Undefined if something else answers. */
export async function askBuild() {
  const answer = await fetch(`${root}/api/v1/site`, { signal: AbortSignal.timeout(20_000) });
  const site = await answer.json();
  return site.push_key && site.build;
}

/** The offline copy is now this build's, so other builds' tabs have lost their files. */
export const noteCopy = () => remember("copy", build);
onStored("copy", meetBuild);
