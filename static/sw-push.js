// Shows pushed notifications, and closes those that are no longer true.

/** @typedef {import("./api/types.js").Summary} Summary */

const TIMEOUT = 10_000;
/** For a system to put a notification on its screen. */
const TIME_TO_APPEAR = 1500;
// A worker cannot read the page's storage, so its address says which language was chosen.
const language = new URLSearchParams(location.search).get("language") ?? navigator.language;

// Shown first and always: Safari ends a subscription whose messages show nothing, and a tab that
// has the table open may be long forgotten.
worker.addEventListener("push", (event) =>
  event.waitUntil(show(event.data?.json() ?? {}).then(closeOutdated)),
);

// A page sends a notification to show, or null when something else may have changed.
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data ? show(event.data).then(closeOutdated) : closeOutdated()),
);

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(new URL(event.notification.data.url, worker.registration.scope)));
});

worker.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(resubscribe(event.oldSubscription)),
);

/** @type {Promise<unknown>} */
let allAppeared = Promise.resolve();

/** @param {Record<string, any>} content  as `push/protocol.py` writes it */
function show({ title, body, url, tag, deadline, kind, table }) {
  const text = deadline ? `${body} ${deadline.text.replace("{time}", when(deadline.time))}` : body;
  const data = { url, kind, table, at: Date.now() };
  const options = { body: text, tag, icon: SITE.icon, renotify: Boolean(tag), data };
  const shown = worker.registration.showNotification(title, options);
  const appeared = shown.then(() => new Promise((done) => setTimeout(done, TIME_TO_APPEAR)));
  allAppeared = Promise.allSettled([allAppeared, appeared]);
  return shown;
}

/** Chrome forgets a notification that is listed on its way to the screen, and cannot close it. */
async function listShown() {
  for (let awaited; awaited !== allAppeared; ) {
    awaited = allAppeared;
    await awaited;
  }
  return worker.registration.getNotifications();
}

/** Without an answer from the server, a notification stays until the next time. */
async function closeOutdated() {
  const shown = await listShown();
  await Promise.allSettled(
    shown.map(async ({ tag, data }) => {
      if (await holds(data)) return;
      // Meanwhile a newer one may have taken its place, which closing this one would close.
      for (const now of await listShown())
        if (now.tag === tag && now.data.at === data.at) now.close();
    }),
  );
}

/**
 * Whether a notification is still true for whoever this browser is now. Rejects if that is unknown.
 * @param {{kind?: string, table?: string}} about
 */
async function holds({ kind, table: id }) {
  const me = await read("/me");
  if (!me || !id) return Boolean(me);
  /** @type {Summary | null} */
  const table = await read(`/tables/${id}/summary`);
  if (!table) return false;
  const { status, paused, seats, turn, options } = table;
  const own = seats.filter(({ guest }) => guest === me.id);
  if (kind === "turn" || kind === "reminder" || kind === "nudge")
    return !paused && own.some((seat) => seat === seats[turn ?? -1] && !seat.bot);
  if (kind !== "group_table") return true;
  const room = own.length > 0 ? own.every(({ held }) => held) : seats.length < options.seats;
  return status === "lobby" && room;
}

/**
 * Null if the server says that this is gone, or is not for this browser.
 * @param {string} path
 */
async function read(path) {
  const response = await fetch(SITE.api + path, { signal: AbortSignal.timeout(TIMEOUT) });
  if (!response.headers.has(SITE.buildHeader)) throw new Error("The server is away");
  const answer = await response.json();
  if (response.ok) return answer;
  if ([401, 403, 404].includes(response.status)) return null;
  throw new Error(answer.code);
}

/**
 * In this device's time zone, and its own variety of the language.
 * @param {number} time
 */
function when(time) {
  const [bare] = language.split("-");
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === bare) ?? language;
  return new Date(time).toLocaleString(locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/**
 * The browser has replaced its subscription, or dropped it. If this fails, the next visit mends it.
 * @param {PushSubscription | null} old  not every browser gives it
 */
async function resubscribe(old) {
  const { push_key: applicationServerKey, guest } = await (await fetch(`${SITE.api}/site`)).json();
  if (!guest) return;
  const { pushManager } = worker.registration;
  const fresh = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  await tellServer("PUT", { ...fresh.toJSON(), language });
  if (old && old.endpoint !== fresh.endpoint)
    await tellServer("DELETE", { endpoint: old.endpoint });
}

/** @type {(method: string, body: object) => Promise<Response>} */
const tellServer = (method, body) =>
  fetch(`${SITE.api}/me/push`, { method, body: JSON.stringify(body) });

/** @param {URL} url */
async function visit(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => new URL(tab.url).pathname === url.pathname);
  // The guest's cookie belongs to this worker's origin, whichever address the server gave.
  await (open ? open.focus() : worker.clients.openWindow(url.pathname));
}
