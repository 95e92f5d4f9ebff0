/** The settings dialog: what this browser remembers, and who plays in it. */

import { retryLoad } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { reloadPage } from "../browser/history.js";
import { installation, language, languages } from "../browser/site.js";
import { getSetting, remember, setSetting } from "../browser/storage.js";
import { currentGuest, getSite } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { button, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, segmented, toggle } from "../ui/forms.js";
import { toastRefusal } from "../ui/toast.js";
import { openHomeScreenSteps } from "./home-screen.js";
import { disablePush, enablePush, pushState } from "./push.js";
import { openSlowGames } from "./slow-games.js";
import { youSection } from "./you.js";

/** @type {import("../browser/storage.js").Settings["theme"][]} */
const THEMES = ["system", "light", "dark"];

/** Each with the name that its speakers know it by. @returns {[string, string][]} */
function languageChoices() {
  /** @type {[string, string][]} */
  const named = languages.map((code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return [code, name[0].toLocaleUpperCase(code) + name.slice(1)];
  });
  return named.sort(([, one], [, other]) => one.localeCompare(other));
}

/** @param {string} code */
function chooseLanguage(code) {
  setSetting("language", code);
  remember("push.renewed", null, "sessionStorage");
  // Where storage is blocked, the choice survives the reload in the page's history entry.
  history.replaceState({ ...history.state, language: code }, "");
  reloadPage();
}

/** @param {boolean} on */
function chooseTips(on) {
  remember("tips.seen", []);
  setSetting("tips", on);
}

/** With the guest as they are now. */
const currentSite = () => currentGuest().then(getSite);

/** @param {string} [table]  where a device link should lead */
export async function openSettings(table) {
  // Undefined if it could not be loaded: the dialog opens without the guest's part, which follows.
  let site = await currentSite().catch(() => undefined);
  const dialog = openDialog({ title: t("settings") });
  let push = await pushState();

  /** @param {boolean} on */
  async function choosePush(on) {
    await (on ? enablePush() : disablePush()).catch(toastRefusal);
    push = await pushState();
    draw();
  }

  async function renamed() {
    site = await currentSite();
    draw();
  }

  function install() {
    installation.offer?.prompt?.();
    installation.offer = null;
    draw();
  }

  function draw() {
    const pushChoice =
      push === "on" || push === "off"
        ? toggle(t("push.label"), t("push.help"), push === "on", choosePush)
        : h(
            "p",
            { class: "toggle" },
            h("span", null, t("push.label"), h("small", null, t(`push.${push}`))),
          );
    render(
      dialog.body,
      field(t("settings.language"), select(languageChoices(), language, chooseLanguage)),
      segmented(
        t("settings.theme"),
        THEMES.map((theme) => [theme, t(`settings.theme.${theme}`)]),
        getSetting("theme"),
        (theme) => setSetting("theme", theme),
      ),
      toggle(t("settings.sound"), "", getSetting("sound"), (on) => setSetting("sound", on)),
      toggle(t("settings.auto_end"), t("settings.auto_end_help"), getSetting("autoEnd"), (on) =>
        setSetting("autoEnd", on),
      ),
      toggle(t("settings.labels"), t("settings.labels_help"), getSetting("labels"), (on) =>
        setSetting("labels", on),
      ),
      toggle(t("settings.tips"), "", getSetting("tips"), chooseTips),
      site?.guest && pushChoice,
      site?.guest && push === "needs_home_screen" && button(t("push.how"), openHomeScreenSteps),
      site?.guest &&
        button(t("away.title"), () => openSlowGames().catch(toastRefusal), { icon: "calendar" }),
      installation.offer && button(t("settings.install"), install, { icon: "download" }),
      site && youSection(site, { dialog, renamed, table }),
    );
  }
  draw();
  if (!site) {
    site = await retryLoad(async () => (dialog.signal.aborted ? undefined : currentSite()));
    draw();
  }
}
