/** Opening one table, with seats held for chosen members. */

import { h, render } from "../../browser/dom.js";
import { openTable } from "../../guests/open-table.js";
import { t } from "../../i18n/translate.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { attempt, formError } from "../../ui/forms.js";
import { gameFields, peoplePicker } from "./fields.js";

const SEATS = 4;

/** @param {import("../feed.js").GroupFeed} feed */
export function openHolding(feed) {
  const dialog = openDialog({ title: t("holding.title") });
  let chosen = [feed.me];
  let options = /** @type {import("../../api/types.js").Options} */ (feed.group.options);

  function open() {
    const guests = chosen.filter((guest) => guest !== feed.me);
    const table = { guests, options: { ...options, seats: chosen.length } };
    return openTable((send) => send("POST", `/groups/${feed.id}/tables`, table));
  }

  function draw() {
    const fits = chosen.length > 1 && chosen.length <= SEATS;
    render(
      dialog.body,
      h("p", { class: "soft" }, t("holding.text")),
      peoplePicker(
        feed,
        chosen,
        (guests) => {
          chosen = guests;
          draw();
        },
        [feed.me],
      ),
      gameFields(options, Math.min(chosen.length, SEATS), (changed) => {
        options = changed;
        draw();
      }),
      formError(),
      button(t("holding.open"), () => attempt(dialog.body, open), {
        kind: "primary",
        disabled: !fits,
      }),
    );
  }
  draw();
}
