/** What a player sets for all their slow games: days away, and news of the chat. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { DAY, dayOf, localText, ownZone } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { button, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, form, formError, submitButton, toggle } from "../ui/forms.js";
import { toastRefusal } from "../ui/toast.js";

export async function openSlowGames() {
  let own = await api("GET", "/me/slow-games");
  const dialog = openDialog({ title: t("away.title") });

  /** @param {Promise<typeof own>} request */
  async function change(request) {
    own = (await request.catch(toastRefusal)) ?? own;
    draw();
  }

  function daysForm() {
    const [today, soon] = [0, 2].map((days) => localText(Date.now() + days * DAY).slice(0, 10));
    /** @type {(name: "first" | "last", value: string) => HTMLElement} */
    const day = (name, value) =>
      field(t(`away.${name}`), textInput(name, { type: "date", value, min: today }));
    return form(
      async ({ first, last }) => {
        own = await api("PUT", "/me/away", { first, last, zone: ownZone() });
        draw();
      },
      h("div", { class: "option-pair" }, day("first", today), day("last", soon)),
      formError(),
      submitButton(t("away.go")),
    );
  }

  /** @param {{begins: number, ends: number}} away */
  const absence = ({ begins, ends }) =>
    h(
      "div",
      { class: "stack" },
      h("p", { class: "note" }, t("away.own", { first: dayOf(begins), last: dayOf(ends - 1) })),
      button(t(begins > Date.now() ? "away.cancel" : "away.back"), () =>
        change(api("DELETE", "/me/away")),
      ),
    );

  function draw() {
    render(
      dialog.body,
      h("h3", null, t("away.menu")),
      h("p", { class: "soft" }, t("away.text", { count: own.days_left })),
      own.away ? absence(own.away) : daysForm(),
      toggle(t("away.chat"), t("away.chat_help"), own.chat, (chat) =>
        change(api("PATCH", "/me/slow-games", { chat })),
      ),
    );
  }
  draw();
}
