/** Which page an address is for. `pages/routes.py` on the server has the same list. */

/** @type {[RegExp, string][]} */
const ROUTES = [
  [/^$/, "home"],
  [/^\/t\/\W*([a-z2-7]{20})(?:[^\w/][^/]*)?$/i, "table"],
  [/^\/t\/([^/]+)$/, "table"],
  [/^\/g\/\W*([a-z2-7]{20})(?:[^\w/][^/]*)?$/i, "group"],
  [/^\/g\/([^/]+)$/, "group"],
  [/^\/g\/\w+\/members\/\w+$/, "member"],
  [/^\/g\/\w+\/seasons\/\d+$/, "season"],
  [/^\/evening\/\W*([a-z2-7]{20})(?:[^\w/][^/]*)?$/i, "evening"],
  [/^\/evening\/([^/]+)$/, "evening"],
  [/^\/join-group\/\W*(\w{4}-?\w{4})(?:[^\w/-][^/]*)?$/, "join-group"],
  [/^\/join-group\/([^/]+)$/, "join-group"],
  [/^\/join\/\W*(\w{4}-?\w{4})(?:[^\w/-][^/]*)?$/, "join"],
  [/^\/join\/([^/]+)$/, "join"],
  [/^\/rules$/, "rules"],
  [/^\/learn$/, "learn"],
  [/^\/practice$/, "practice"],
  [/^\/device$/, "device"],
  [/^\/admin$/, "admin"],
  [/^\/back\/\W*([a-z2-7]{20})(?:[^\w/][^/]*)?$/i, "back"],
  [/^\/back(?:\/[^/]+)?$/, "back"],
];

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * Chat apps take the punctuation after a link for a part of it, and some encode it twice.
 * @param {string} asked  a path, without the site's root
 */
export function findRoute(asked) {
  const whole = decoded(decoded(asked)).replace(/[^\p{L}\p{N}]+$/u, "");
  const route = ROUTES.find(([pattern]) => pattern.test(whole));
  if (!route) return { name: "missing", parameter: "", path: asked };
  const [pattern, name] = route;
  const found = pattern.exec(whole)?.[1] ?? "";
  const parameter = encodeURIComponent(name.startsWith("join") ? found : found.toLowerCase());
  return { name, parameter, path: found ? `/${whole.split("/")[1]}/${parameter}` : whole || "/" };
}
