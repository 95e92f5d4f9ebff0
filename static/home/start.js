/** The ways in: host friends, play a bot, type a code or key, or use a passkey. */

import { Refusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { root } from "../browser/site.js";
import { chosenLevel, levelSelect } from "../guests/bot-levels.js";
import { nameField } from "../guests/guest.js";
import { openTable, playBots } from "../guests/open-table.js";
import { passkeysWork } from "../guests/passkey-support.js";
import { t } from "../i18n/translate.js";
import { codeForm } from "../join/code-form.js";
import { button } from "../ui/controls.js";
import { attempt, form, formError, submitButton } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";

/** The host can start with fewer, so a new table has room for whoever comes. */
const SEATS = 4;

/** @param {Record<string, string>} fields */
async function host({ name }) {
  if (!name.trim()) throw new Refusal({ code: "name_needed" });
  await openTable((send) => send("POST", "/tables", { seats: SEATS }), name);
}

/** @param {import("../api/types.js").Site | null} site */
export function startCard(site) {
  const guest = site?.guest;
  const typedName = () => String(new FormData(start).get("name"));
  /** @type {HTMLFormElement} */
  const start = form(
    host,
    nameField(guest?.name),
    formError(),
    submitButton([icon("people"), t("home.host")], "primary large"),
    h(
      "div",
      { class: "bot-row" },
      button(
        t("home.play_bot"),
        () => attempt(start, () => playBots([chosenLevel()], typedName())),
        {
          icon: "bot",
        },
      ),
      levelSelect(Boolean(guest)),
    ),
  );
  return h(
    "div",
    { class: "start card stack" },
    start,
    h("a", { class: "button", href: `${root}/practice` }, icon("sprout"), t("home.practice")),
    button(t("home.make_group"), makeGroup, { kind: "quiet make-group" }),
    h("hr"),
    codeForm(),
    !guest && passkeysWork(site) && passkeyForm(),
  );
}

async function makeGroup() {
  const { openMakeGroup } = await later();
  await openMakeGroup().catch(toastRefusal);
}

function passkeyForm() {
  async function signIn() {
    const module = await later();
    await module.signInWithPasskey();
  }
  return form(signIn, submitButton([icon("key"), t("passkey.sign_in")], "quiet"), formError());
}
