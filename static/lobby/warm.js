/** Fetch a lobby's files into the cache while a name is being typed, so that it opens at once. */
export function warmLobby() {
  // Only the next page needs them, so a failure costs nothing.
  Promise.all([import("../pages/table.js"), import("./lobby.js")]).catch(() => {});
}
