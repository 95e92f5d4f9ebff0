/** The three ways in: host friends, play a bot, or type a code. */

import { api, Refusal } from "../lib/api.js";
import { codeForm } from "../lib/code-form.js";
import { h } from "../lib/dom.js";
import { attempt, button, form, formError, select, submitButton } from "../lib/forms.js";
import { nameField } from "../lib/guest.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { asHost, LEVELS, playBot } from "../lib/open-table.js";
import { recall, remember } from "../lib/settings.js";
import { goToTable } from "../lib/site.js";
import { warmLobby } from "../lobby/warm.js";

/** The host can start with fewer, so a new table has room for whoever comes. */
const SEATS = 4;

/** @param {Record<string, string>} fields */
async function host({ name }) {
  if (!name.trim()) throw new Refusal({ code: "name_needed" });
  const table = await asHost(() => api("POST", "/tables", { seats: SEATS }), name);
  if (table) await goToTable(table.id);
}

/** @param {import("../lib/types.js").Guest | null} guest */
export function startCard(guest) {
  const level = () => recall("level", LEVELS[0]);
  const typedName = () => String(new FormData(start).get("name"));
  /** @type {HTMLFormElement} */
  const start = form(
    host,
    nameField(guest?.name, { oninput: warmLobby }),
    formError(),
    submitButton([icon("people"), t("home.host")], "primary large"),
    h(
      "div",
      { class: "bot-row" },
      button(t("home.play_bot"), () => attempt(start, () => playBot(level(), typedName())), {
        icon: "bot",
      }),
      select(
        LEVELS.map((value) => [value, t(`level.${value}`)]),
        level(),
        (value) => remember("level", value),
        { "aria-label": t("home.bot_level") },
      ),
    ),
  );
  return h("div", { class: "start card stack" }, start, h("hr"), codeForm());
}
