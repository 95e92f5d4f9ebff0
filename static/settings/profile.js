/** Renaming oneself, taking one's games along, and deleting oneself. */

import { download } from "../api/download.js";
import { api, isRefusal, Refusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { root } from "../browser/site.js";
import { remember } from "../browser/storage.js";
import { becomeGuest, nameField } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { attempt, formError } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { toast } from "../ui/toast.js";
import { closeOutdated } from "./push.js";

/** @typedef {import("../api/types.js").Guest} Guest */

/** As many as the server puts into one file. */
const GAMES_A_FILE = 200;

/** @param {Guest} guest */
export function rename(guest) {
  return promptDialog({
    title: t("you.rename"),
    text: t("you.rename_text"),
    fields: nameField(guest.name),
    confirm: t("you.rename_confirm"),
    async submit({ name }) {
      const renamed = await becomeGuest(name);
      // The page's own field would bring the old name back at the next table.
      for (const input of document.querySelectorAll("main input[name=name]")) {
        /** @type {HTMLInputElement} */ (input).value = renamed.name;
      }
    },
  });
}

export async function downloadGames() {
  const { playing, finished } = await api("GET", "/me/totals");
  const games = playing + finished;
  if (games === 0) return toast(t("you.no_games"));
  if (games <= GAMES_A_FILE) return downloadPart(1);
  const parts = Array.from({ length: Math.ceil(games / GAMES_A_FILE) }, (_, index) => {
    const range = {
      first: index * GAMES_A_FILE + 1,
      last: Math.min((index + 1) * GAMES_A_FILE, games),
    };
    const download = () => attempt(dialog.body, () => downloadPart(index + 1));
    return button(t("you.download_part", range), download, { icon: "download" });
  });
  const dialog = openDialog({ title: t("you.download"), content: [formError(), parts] });
}

/** @param {number} part */
const downloadPart = (part) =>
  download(`/me/games?part=${part}`, `photosynthesis-games-${part}.zip`);

/** @param {Guest} guest */
export function deleteMe(guest) {
  const sure = h("input", { type: "checkbox", role: "switch", name: "sure" });

  async function confirm() {
    if (!sure.checked) throw new Refusal({ code: "confirm_first" });
    await api("DELETE", "/me").catch((error) => {
      if (!isRefusal(error, "no_guest")) throw error;
    });
    await startAfresh();
  }

  const dialog = openDialog({
    title: t("you.delete_title", { name: isolate(guest.name) }),
    content: [
      h("p", null, t("you.delete_text")),
      button(t("you.download"), () => attempt(dialog.body, downloadGames), { icon: "download" }),
      h("label", { class: "toggle" }, h("span", null, t("you.delete_sure")), sure),
      formError(),
      h(
        "div",
        { class: "dialog-actions" },
        button(t("cancel"), () => dialog.close()),
        button(t("you.delete_confirm"), () => attempt(dialog.body, confirm), { kind: "danger" }),
      ),
    ],
  });
}

/** Once this browser is nobody. Its next guest gets none of its answers, and none of its practice. */
export async function startAfresh() {
  await closeOutdated();
  for (const key of ["push", "push.offered", "recovery.offered"]) remember(key, null);
  for (const key of ["game", "unsent", "heard", "efforts"]) remember(`practice.${key}`, null);
  goTo(`${root}/`, "replace");
  return new Promise(() => {});
}
