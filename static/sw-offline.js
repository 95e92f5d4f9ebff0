// Answers from the copy of the site while the server is away. browser/offline.js makes that copy.

const COPY = `photosynthesis${SITE.root}`;
const PAGES = new RegExp(SITE.pages);
const PUZZLES = `${SITE.api}/puzzles`;

/** How long the server gets, by how it did the last time. A sleeping laptop never answers. */
const PATIENCE = { usual: 3000, afterSilence: 500, afterLateAnswer: 10_000 };
let patience = PATIENCE.usual;

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    // Any other address may be a proxy's sign-in, or another site on this host.
    if (PAGES.test(pathname.slice(SITE.root.length)) && !searchParams.has("direct"))
      event.respondWith(answerPage(request));
  } else if (pathname.startsWith(`${SITE.root}/static/`)) {
    event.respondWith(findKept(pathname).then((file) => file ?? fetch(request)));
  } else if (pathname === PUZZLES) event.respondWith(answerPuzzles(request));
});

/** @param {string} key */
const findKept = (key) =>
  caches.match(key, { cacheName: COPY, ignoreVary: true }).catch(() => undefined);

/** @param {Request} request */
async function answerPage(request) {
  const fresh = fetch(request);
  const kept = await findKept(`${SITE.root}/`);
  if (!kept) return fresh;
  return (await inTime(fresh, isPageToShow)) ?? kept;
}

/** A page of any release with any status, or a proxy's way to sign in. @param {Response} answer */
async function isPageToShow(answer) {
  if (answer.type === "opaqueredirect") return true;
  if (answer.status === 401 && answer.headers.has("www-authenticate")) return true;
  return /<html [^>]*data-root="[^"]*" data-build="/.test(await answer.text());
}

/** A page gets only the puzzles that were kept for its build. @param {Request} request */
async function answerPuzzles(request) {
  const build = request.headers.get(SITE.buildHeader);
  const key = `${SITE.root}/static/${build}/puzzles`;
  const fresh = fetch(request);
  const kept = await findKept(key);
  if (!kept) return fresh;
  const answer = await inTime(fresh, async (whole) => {
    const theirs = whole.headers.get(SITE.buildHeader);
    if (!(whole.ok && theirs)) return false;
    // An upgrade that changes only the puzzles keeps the build's name.
    if (theirs === build) await (await caches.open(COPY)).put(key, whole);
    return true;
  });
  const headers = { "content-type": "application/json", [SITE.buildHeader]: `${build}` };
  // The page must not take this for a sign that the server is back.
  return answer ?? new Response(kept.body, { headers, statusText: "Kept" });
}

/**
 * The answer, unless it fails, is late or is not wanted.
 * @param {Promise<Response>} fresh
 * @param {(answer: Response) => Promise<boolean>} isWanted  may read its body
 * @returns {Promise<Response | null>}
 */
function inTime(fresh, isWanted) {
  return new Promise((resolve) => {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      patience = PATIENCE.afterSilence;
      resolve(null);
    }, patience);
    fresh
      .then(async (answer) => {
        if (!(await isWanted(answer.clone()))) return null;
        patience = late ? PATIENCE.afterLateAnswer : PATIENCE.usual;
        return answer;
      })
      .catch(() => null)
      .then(resolve)
      .finally(() => clearTimeout(timer));
  });
}
