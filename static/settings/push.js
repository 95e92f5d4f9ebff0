/** Opting in to a notification when it is your turn. */

import { api, Refusal } from "../api/http.js";
import { currentRegistration, installWorker } from "../browser/service-worker.js";
import { language, tablePath } from "../browser/site.js";
import { recall, remember } from "../browser/storage.js";
import { getSite } from "../guests/guest.js";

/** @returns {Promise<"on" | "off" | "needs_https" | "needs_home_screen" | "unsupported" | "blocked">} */
export async function pushState() {
  if (!isSecureContext) return "needs_https";
  if (!("serviceWorker" in navigator && "PushManager" in window))
    return isTabOnIphone() ? "needs_home_screen" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return recall("push", false) && (await subscription()) ? "on" : "off";
}

/** Or on an iPad, which calls itself a Mac. Both push only to a site on the home screen. */
function isTabOnIphone() {
  const apple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return apple && !matchMedia("(display-mode: standalone)").matches;
}

async function subscription() {
  return (await (await currentRegistration())?.pushManager.getSubscription()) ?? null;
}

/** Call this straight from a click: browsers ask for permission only then. */
export async function enablePush() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Refusal({ code: "push_denied" });
  }
  await subscribe();
}

export async function disablePush() {
  const current = await subscription();
  if (current) {
    await api("DELETE", "/me/push", { endpoint: current.endpoint });
    await current.unsubscribe();
  }
  remember("push", null);
  // Nothing would close them later.
  for (const shown of (await (await currentRegistration())?.getNotifications()) ?? [])
    shown.close();
}

/** Have the service worker close the notifications that are no longer true. */
export async function closeOutdated() {
  if (recall("push", false)) (await currentRegistration())?.active?.postMessage(null);
}

/** For each page of a browser that has notifications turned on. */
export async function tendPush() {
  document.addEventListener("visibilitychange", closeOutdated);
  await closeOutdated();
  if (recall("push.renewed", false, "sessionStorage")) return;
  remember("push.renewed", true, "sessionStorage");
  await renewPush();
}

/** Subscriptions lapse, and the guest or language may have changed: tell the server again. */
async function renewPush() {
  if (!["on", "off"].includes(await pushState()) || Notification.permission !== "granted") return;
  // The next visit tries again.
  await subscribe().catch(() => {});
}

/**
 * Show a notification as a pushed one is shown, if this browser has them turned on.
 * @type {(kind: "turn" | "result", title: string, body: string, table: string) => Promise<void>}
 */
export async function notifyHere(kind, title, body, table) {
  if ((await pushState()) !== "on") return;
  const content = { title, body, url: tablePath(table), tag: table, kind, table };
  (await currentRegistration())?.active?.postMessage(content);
}

async function subscribe() {
  const { push_key: key } = await getSite();
  let fresh;
  try {
    const { pushManager } = await installWorker();
    // A subscription is tied to the server's key, which a new database changes.
    if (recall("push", key) !== key) await (await subscription())?.unsubscribe();
    fresh = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  } catch {
    throw new Refusal({ code: "push_failed" });
  }
  const { endpoint, keys } = /** @type {import("../api/types.js").Schemas["Subscription"]} */ (
    fresh.toJSON()
  );
  await api("PUT", "/me/push", { endpoint, keys, language });
  remember("push", key);
}
