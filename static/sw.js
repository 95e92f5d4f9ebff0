// Shows pushed notifications. It caches nothing, so it can never serve an old file to a new page.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Shown even when a tab has the table open, as that tab may be long forgotten.
worker.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data?.json() ?? {};
  const icon = "{{assets}}/images/icon-192.png";
  const options = { body, tag, icon, renotify: Boolean(tag), data: { url } };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(new URL(event.notification.data.url, worker.registration.scope)));
});

/** @param {URL} url */
async function visit(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === url.pathname);
  // The guest's cookie belongs to this worker's origin, whichever address the server gave.
  await (open ? open.focus() : worker.clients.openWindow(url.pathname));
}
