/** What a page says while the server is away. */

import { askBuild, BUILD_HEADER, contact, meetBuild, noteContact } from "../browser/contact.js";
import { h } from "../browser/dom.js";
import { keepOffline } from "../browser/offline.js";
import { pause } from "../browser/retry.js";
import { root } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { homeLink, showNotice } from "./notice.js";
import { sitePage } from "./site-page.js";

const ASK_EVERY = 3000;
const NEED_NO_SERVER = ["practice", "rules", "learn", "missing"];
/** What each page is of, for the title of its notice. @type {Record<string, string>} */
const SUBJECTS = {
  table: "table",
  join: "invite",
  "join-group": "invite",
  group: "group",
  member: "group",
  season: "group",
  evening: "evening",
};

let showing = false;

/** Say so, until it is back. @param {string} page  its name in browser/routes.js */
export async function showOutage(page) {
  if (showing || !contact.away) return;
  showing = true;
  const back = new AbortController();
  addEventListener("contact", () => back.abort(), { signal: back.signal });
  const isBlank = !(contact.made || page === "home" || NEED_NO_SERVER.includes(page));
  // A blank page tries by itself, and a table needs its socket, which a proxy may bar.
  keepAsking(back.signal, () => isBlank || noteContact(true));
  const hide = isBlank ? showInstead(page) : NEED_NO_SERVER.includes(page) ? null : showNote(page);
  back.signal.onabort = () => {
    hide?.();
    showing = false;
    keepOffline();
  };
}

/** @type {(back: AbortSignal, answered: () => unknown) => Promise<void>} */
async function keepAsking(back, answered) {
  while (!back.aborted) {
    // Not awaited: a request to a sleeping server may hang on after it has woken.
    if (!document.hidden)
      askBuild().then(
        (build) => build && !meetBuild(build) && answered(),
        () => {},
      );
    await pause(ASK_EVERY * (0.75 + Math.random() / 2));
  }
}

/** @type {(path: string, text: string, kind?: string) => HTMLElement} */
const link = (path, text, kind) =>
  h("a", { class: kind && `button ${kind}`, href: `${root}/${path}` }, text);

/**
 * A proxy may want a sign-in or a click on a page of its own, which the copy would hide for good.
 * @param {Element} text
 */
async function offerTheirPage(text) {
  const answer = await fetch(`${root}/api/v1/site`, { redirect: "manual" }).catch(() => null);
  if (!answer || answer.status >= 500 || answer.headers.has(BUILD_HEADER)) return;
  text.append(
    " ",
    h("a", { class: "outage-theirs", href: `?direct${location.hash}` }, t("outage.theirs")),
  );
}

/** In place of a page that has nothing to show yet. @param {string} page */
function showInstead(page) {
  const frame = h("div", { class: "outage outage-page", role: "alert" });
  const { title } = document;
  const subject = SUBJECTS[page] ?? "page";
  const practice = link("practice", t("outage.practise"), "primary");
  showNotice(
    sitePage(frame),
    t(`outage.title.${subject}`),
    t("outage.text"),
    practice,
    homeLink("quiet"),
  );
  const ownTitle = document.title;
  document.body.append(frame);
  offerTheirPage(/** @type {Element} */ (frame.querySelector(".notice p")));
  return () => {
    frame.remove();
    if (document.title === ownTitle) document.title = title;
  };
}

/** Above a page that is still of use. @param {string} page */
function showNote(page) {
  const troubles = document.querySelector(".troubles");
  const note = h(
    "p",
    { class: troubles ? "outage" : "outage note", role: "alert" },
    t(page === "home" ? "outage.home" : "outage.note"),
    " ",
    link("practice", t("outage.practise")),
  );
  if (troubles) troubles.prepend(note);
  else document.querySelector("main")?.before(note);
  offerTheirPage(note);
  return () => note.remove();
}
