/** The one registration of sw.js, which serves both notifications and the offline copy. */

import { language, root } from "./site.js";

/** Another site on this host may have one whose scope includes ours. */
export async function currentRegistration() {
  const found = await navigator.serviceWorker.getRegistration(`${root}/`);
  return found?.scope === `${location.origin}${root}/` ? found : undefined;
}

/** Resolves once the server's present worker is in charge, in place of any earlier one. */
export async function installWorker() {
  const earlier = (await currentRegistration())?.active;
  const address = `${root}/sw.js?language=${language}`;
  const registration = await navigator.serviceWorker.register(address);
  // Registering a known address fetches nothing.
  if (earlier) await registration.update();
  for (;;) {
    const newest = registration.installing ?? registration.waiting ?? registration.active;
    if (!newest) throw new Error("The service worker could not be installed");
    if (newest.state === "activated") return registration;
    await new Promise((changed) => newest.addEventListener("statechange", changed, { once: true }));
  }
}
