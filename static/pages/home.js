/** The home page. */

import { retryLoad } from "../api/http.js";
import { forestScene } from "../art/scene.js";
import { h } from "../browser/dom.js";
import { reloadPage } from "../browser/history.js";
import { later } from "../browser/later.js";
import { pause } from "../browser/retry.js";
import { getSite, offeredName } from "../guests/guest.js";
import { keepPassphraseOfLink } from "../guests/open-table.js";
import { aboutSection } from "../home/about.js";
import { tableList } from "../home/lists.js";
import { startCard } from "../home/start.js";
import { showOwnGroups, showOwnResults } from "../home/yours.js";
import { t } from "../i18n/translate.js";
import { sitePage } from "../layout/site-page.js";
import { button } from "../ui/controls.js";

const LIST_PATIENCE = 1500;

async function showRecordDialog() {
  (await later()).openRecordDialog();
}

/** @param {HTMLElement} body */
export async function show(body) {
  keepPassphraseOfLink();
  addEventListener("hashchange", keepPassphraseOfLink);
  const [site] = await Promise.all([
    // If this fails the page still shows, and the lists follow once it works.
    getSite().catch(() => null),
  ]);
  const main = await sitePage(body);
  document.title = t("site.title");

  const own = h("div", { class: "own-tables" });
  const others = h("div", { class: "public-tables" });
  /** @param {import("../api/types.js").Site} site */
  async function showLists({ guest, public_tables: anyPublic }) {
    /** @param {import("../api/types.js").Summary} table */
    const shows = (table) => !guest || table.seats.every((seat) => seat.guest !== guest.id);
    if (anyPublic)
      others.append(
        tableList("public-tables", t("home.public_tables"), "/tables", { shows }).section,
      );
    if (!guest) return;
    const lead = h("p", { class: "soft small", "data-own": true, hidden: true });
    const { section, loaded } = tableList("my-tables", t("home.my_tables"), "/me/tables", {
      atFirst: 3,
      lead,
    });
    own.append(section);
    await Promise.all([loaded, showOwnResults(lead), showOwnGroups(own)]);
  }
  // Arriving later, a player's tables would push the buttons away under their finger.
  if (site) await Promise.race([showLists(site), pause(LIST_PATIENCE)]);

  main.append(
    own,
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
      startCard(site),
    ),
    others,
    aboutSection(),
    h(
      "p",
      { class: "home-record soft" },
      t("home.have_record"),
      button(t("record.open"), showRecordDialog, { kind: "quiet", icon: "upload" }),
    ),
  );
  // Coming back from a first table, the page must know its guest.
  addEventListener("pageshow", (event) => event.persisted && reloadPage());

  if (!site) await showLists(await siteAfterFailure(main));
}

/** @param {HTMLElement} main */
async function siteAfterFailure(main) {
  const site = await retryLoad(getSite);
  const name = /** @type {HTMLInputElement} */ (main.querySelector("input[name=name]"));
  name.value ||= offeredName(site.guest?.name);
  return site;
}
