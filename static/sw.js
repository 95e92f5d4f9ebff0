// The service worker. The server fills in this file's blanks, which its two jobs share.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);

// biome-ignore lint/correctness/noUnusedVariables: the imported scripts read it
const SITE = {
  root: "{{root}}",
  api: "{{root}}/api/v1",
  icon: "{{images}}/icon-192.png",
  /** Matches the beginning of each page's path, after the root. */
  pages: "{{pages}}",
  /** Every answer of the server has it, and no page of a tunnel or proxy. */
  buildHeader: "photosynthesis-build",
};

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

importScripts("{{assets}}/sw-push.js", "{{assets}}/sw-offline.js");
