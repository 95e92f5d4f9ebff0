/** Filling a free seat from this screen: with a bot, or with someone who shares it. */

import { api, isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { chosenLevel, levelSelect } from "../guests/bot-levels.js";
import { t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { isHost } from "../seats/roles.js";
import { button, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, toggle } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { sendCommand } from "../ui/table-binding.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../api/types.js").Schemas["NamedGroup"]} NamedGroup */

const NO_CIRCLE = { group: null, waiting: [] };

/**
 * This person's group, if the table is in it, and its members at this screen who have no seat.
 * @param {TableConnection} connection
 */
async function ownCircle({ id, view }) {
  if (view.group_status !== "belongs") return NO_CIRCLE;
  try {
    const { group, companions } = await api("GET", `/tables/${id}/group`);
    const waiting = companions.filter(({ guest }) => !view.seats.some((s) => s.member === guest));
    return group?.member ? { group, waiting } : NO_CIRCLE;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return NO_CIRCLE;
  }
}

/** @type {(connection: TableConnection, group: NamedGroup | null) => unknown} */
function addNeighbour(connection, group) {
  let lasting = false;
  return promptDialog({
    title: t("lobby.add_local"),
    text: t("lobby.add_local_text"),
    fields: [
      field(t("lobby.their_name"), textInput("name", { autocapitalize: "words" })),
      group &&
        toggle(
          t("lobby.keep"),
          t("lobby.keep_help", { name: isolate(group.name) }),
          false,
          (on) => {
            lasting = on;
          },
        ),
    ],
    confirm: t("lobby.add_seat"),
    async submit({ name }) {
      if (group && lasting) await api("POST", `/groups/${group.id}/companions`, { name });
      await connection.send({ type: "add_seat", name });
    },
  });
}

/**
 * @param {TableConnection} connection
 * @param {AbortSignal} lobbyLife
 */
export async function fillSeat(connection, lobbyLife) {
  const [host, { group, waiting }] = [isHost(connection), await ownCircle(connection)];
  if (lobbyLife.aborted) return;
  if (!host && !waiting.length) return void addNeighbour(connection, group);

  /** @type {(label: string, help: string, icon: import("../ui/icons.js").IconName, work: () => unknown) => HTMLElement} */
  function choice(label, help, icon, work) {
    function choose() {
      dialog.close();
      work();
    }
    return button(h("span", null, label, h("small", null, help)), choose, { kind: "row", icon });
  }
  const addBot = () => sendCommand(connection, { type: "add_bot", level: chosenLevel() });
  const dialog = openDialog({
    title: t("lobby.fill_seat"),
    content: h(
      "div",
      { class: "rows" },
      host && [
        levelSelect(true),
        choice(t("lobby.add_bot"), t("lobby.add_bot_help"), "bot", addBot),
      ],
      waiting.map(({ name }) =>
        choice(isolate(name), t("lobby.add_member_help"), "sprout", () =>
          sendCommand(connection, { type: "add_seat", name }),
        ),
      ),
      choice(t("lobby.add_local"), t("lobby.add_local_help"), "people", () =>
        addNeighbour(connection, group),
      ),
    ),
  });
  lobbyLife.addEventListener("abort", dialog.close);
}
