/** The HTTP API. */

import { BUILD_HEADER, contact, meetBuild, noteContact } from "../browser/contact.js";
import { keepTrying } from "../browser/retry.js";
import { build, root } from "../browser/site.js";

/** A request that the server refused. The code `offline` means that no answer came from it. */
export class Refusal extends Error {
  /** @param {{code: string, message?: string, details?: Record<string, any>}} refusal */
  constructor({ code, message, details }) {
    super(message ?? code);
    this.code = code;
    this.details = details ?? {};
  }
}

const TIMEOUT = 20_000;
/** A server that has just been silent is not waited for so long again. */
const WHILE_AWAY = 4000;

/** @type {(headers: Record<string, string>, timeout?: number) => import("./routes.js").Api} */
export const apiWith =
  (headers, timeout = TIMEOUT) =>
  (method, path, ...sent) =>
    request(method, path, sent[0], headers, timeout);

/** `api("GET", "/me")`, `api("POST", "/tables", {seats: 2})`. A Blob is sent as it is. */
export const api = apiWith({});

/** @type {(method: string, path: string, body: unknown, headers: Record<string, string>, timeout: number) => Promise<any>} */
async function request(method, path, body, headers, timeout) {
  const answer = await fetchApi(
    path,
    {
      method,
      headers: body === undefined ? headers : { ...headers, "Content-Type": "application/json" },
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(contact.away && method === "GET" ? WHILE_AWAY : timeout),
    },
    (response) => response.text(),
  );
  return JSON.parse(answer || "null");
}

/**
 * Rejects with the server's refusal, or with `offline` if something else answers, or nothing.
 * @template T
 * @param {string} path
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<T>} read
 */
export async function fetchApi(path, options, read) {
  let theirs, kept, content, refusal;
  try {
    // The service worker keeps the puzzles by build.
    const headers = { ...options.headers, [BUILD_HEADER]: build };
    const response = await fetch(`${root}/api/v1${path}`, { ...options, headers });
    theirs = response.headers.get(BUILD_HEADER);
    kept = response.statusText === "Kept";
    if (response.ok) content = await read(response);
    else refusal = await response.json();
  } catch {
    theirs = null;
  }
  noteContact(Boolean(theirs) && !kept);
  if (!theirs) throw new Refusal({ code: "offline" });
  // What a change answers may be shown only once, so it is not lost to a reload.
  if (options.method === "GET" && meetBuild(theirs)) await new Promise(() => {});
  if (refusal) throw new Refusal(refusal);
  return /** @type {T} */ (content);
}

/**
 * @param {unknown} error
 * @param {string[]} codes  none, for any refusal
 * @returns {error is Refusal}
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refusal && (codes.length === 0 || codes.includes(error.code));
}

/** The refusals that say nothing about the request, and that pass with time. */
export const OUTAGES = ["offline", "unavailable", "internal_error"];
/** Those after which a load is worth another try. */
export const PASSING = [...OUTAGES, "rate_limited"];

/**
 * For what a page loads by itself: say that it failed, and try until it works.
 * @template T
 * @param {() => Promise<T>} request
 * @param {string[]} [codes]  the refusals that are worth another try
 */
export function retryLoad(request, codes = PASSING) {
  return keepTrying(request, (error) => isRefusal(error, ...codes));
}
