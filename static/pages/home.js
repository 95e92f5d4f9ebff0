/** The home page: a returning player's games, or for a newcomer, the pitch. */

import { api, retryLoad } from "../api/http.js";
import { forestScene } from "../art/scene.js";
import { h, render } from "../browser/dom.js";
import { reloadPage } from "../browser/history.js";
import { later } from "../browser/later.js";
import { pause } from "../browser/retry.js";
import { root } from "../browser/site.js";
import { getSite, offeredName } from "../guests/guest.js";
import { keepPassphraseOfLink } from "../guests/open-table.js";
import { regularsHome } from "../home/regular.js";
import { startCard } from "../home/start.js";
import { t } from "../i18n/translate.js";
import { sitePage } from "../layout/site-page.js";
import { button } from "../ui/controls.js";

const LIST_PATIENCE = 1500;

async function showRecordDialog() {
  (await later()).openRecordDialog();
}

/** @param {HTMLElement} start */
const hero = (start) =>
  h(
    "div",
    { class: "hero" },
    h("div", { class: "hero-scene" }, forestScene()),
    h(
      "div",
      { class: "hero-words stack" },
      h("h1", null, t("home.headline")),
      h("p", null, t("home.lead")),
    ),
    start,
  );

/** @param {HTMLElement} body */
export async function show(body) {
  keepPassphraseOfLink();
  addEventListener("hashchange", keepPassphraseOfLink);
  // Coming back from a first table, the page must know its guest.
  addEventListener("pageshow", (event) => event.persisted && reloadPage());
  // If this fails the page still shows, and the lists follow once it works.
  const returns = api("GET", "/returns").catch(() => null);
  const site = await Promise.race([
    Promise.all([getSite(), returns]).then(
      ([site]) => site,
      () => null,
    ),
    new Promise((away) => addEventListener("contact", () => away(null), { once: true })),
  ]);
  const main = sitePage(body);
  document.title = t("site.title");

  const start = startCard(site);
  const wayBack = h("a", { class: "button gold", href: `${root}/back` }, t("back.from_earlier"));
  returns.then((answer) => answer?.moved && start.prepend(wayBack));
  const [top, others, about] = [h("div"), h("div"), h("div")];
  let showing = "";

  /** @param {(() => HTMLElement) | null} own  gives a regular's page */
  function showTop(own) {
    if (showing === (own ? "own" : "pitch")) return;
    showing = own ? "own" : "pitch";
    const focused = document.activeElement;
    top.replaceChildren(own ? own() : hero(start));
    if (own) render(about);
    else later().then((rest) => showing === "pitch" && render(about, rest.aboutSection()));
    // The start card has moved, perhaps while a name was being typed.
    if (focused instanceof HTMLElement) focused.focus();
  }

  /** @param {import("../api/types.js").Site} site */
  async function showLists({ guest, public_tables: anyPublic }) {
    if (anyPublic) later().then((rest) => others.append(rest.publicTables(guest?.id)));
    if (!guest) return showTop(null);
    const home = regularsHome(guest.id, start, (any) => showTop(any ? home.layOut : null));
    // Arriving later, a player's tables would push the buttons away under their finger.
    await Promise.race([home.loaded, pause(LIST_PATIENCE)]);
    if (!showing) showTop(home.layOut);
  }

  if (site) await showLists(site);
  else showTop(null);
  main.append(
    top,
    others,
    about,
    h(
      "p",
      { class: "home-record soft" },
      t("home.have_record"),
      button(t("record.open"), showRecordDialog, { kind: "quiet", icon: "upload" }),
    ),
  );
  if (!site) await showLists(await siteAfterFailure(start));
}

/** @param {HTMLElement} start */
async function siteAfterFailure(start) {
  const site = await retryLoad(getSite);
  const name = /** @type {HTMLInputElement} */ (start.querySelector("input[name=name]"));
  name.value ||= offeredName(site.guest?.name);
  return site;
}
