/** The table's menu. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { pause } from "../browser/retry.js";
import { saveFile } from "../browser/save-file.js";
import { tablePath } from "../browser/site.js";
import { rejoin } from "../guests/ensure-guest.js";
import { t } from "../i18n/translate.js";
import { askSeat } from "../join/ask-seat.js";
import { confirmWho } from "../seats/confirm-who.js";
import { seatLabels } from "../seats/names.js";
import { botSpeedField, USUAL_PACES } from "../seats/pace-fields.js";
import { isHost, isSeated, mySeats, seatsToAskFor, wasRefused } from "../seats/roles.js";
import { leave } from "../seats/seat-dialog.js";
import { openDeviceLink } from "../settings/device-link.js";
import { openSettings } from "../settings/settings.js";
import { watchLink } from "../share/watch-link.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { keepDrawn, sendCommand } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";
import { deleteLabel, deleteTable, mayDelete } from "./deleting.js";
import { suggestPace } from "./pace-dialog.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** How long the menu waits for its last entry, which would move the others if it came later. */
const PATIENCE = 500;

/** @param {TableConnection} connection */
async function downloadRecord({ id }) {
  const record = await api("GET", `/tables/${id}/record`);
  const file = new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" });
  // The table's id lets its holder watch, so it stays out of a file that may be passed on.
  saveFile(file, `photosynthesis-${new Date().toISOString().slice(0, 10)}.json`);
}

/** @param {TableConnection} connection */
async function showWatchLink(connection) {
  openDialog({ title: t("menu.watch_link"), content: await watchLink(connection.id) });
}

/** In a tab of its own, which can be cast while this one plays. @param {TableConnection} connection */
async function openBigScreen({ id }) {
  open(`${tablePath(id)}?screen`, "_blank", "noopener");
}

/** @param {TableConnection} connection */
async function askSeatBack(connection) {
  const asked = await askSeat(connection.id, connection.view, seatsToAskFor(connection));
  if (asked) await rejoin(connection);
}

/** @param {TableConnection} connection */
async function showDeviceLink({ id }) {
  await openDeviceLink(id);
}

/** @param {TableConnection} connection */
async function showSettings({ id }) {
  await openSettings(id);
}

/** @param {TableConnection} connection */
async function switchHintsOff(connection) {
  const sure = await confirmDialog({
    title: t("menu.hints_off_title"),
    text: t("menu.hints_off_text"),
    confirm: t("menu.hints_off"),
  });
  if (sure) await sendCommand(connection, { type: "configure", options: { hints: false } });
}

/** What abandoning would mean for those who cannot be asked. @param {TableConnection} connection */
function abandonText({ view, me }) {
  const company = view.seats.some(({ guest, bot }) => guest && guest !== me && !bot);
  const others = view.at_stake.map((seat) => view.seats[seat]).filter(({ guest }) => guest !== me);
  const unasked = others.filter(({ guest, bot }) => bot && !(company && guest));
  const names = seatLabels(view, unasked);
  if (unasked.length === 0) return t("menu.ask_abandon_text");
  const hasLost = !view.at_stake.some((seat) => view.seats[seat].guest === me);
  const overruling = !company && (hasLost || unasked.some(({ guest }) => guest));
  return t(overruling ? "menu.ask_abandon_alone" : "menu.ask_abandon_removed", { names });
}

/**
 * @param {"resign" | "ask_abandon"} type  the command
 * @returns {(connection: TableConnection) => Promise<unknown>}
 */
const afterConfirming = (type) => async (connection) => {
  const words = {
    title: t(`menu.${type}_title`),
    text: type === "resign" ? t("menu.resign_text") : abandonText(connection),
    confirm: t(`menu.${type}_confirm`),
  };
  const choices = mySeats(connection)
    .filter(({ bot }) => !bot)
    .map((seat) => [seat]);
  const chosen = await confirmWho(
    connection,
    choices,
    { ...words, danger: true },
    `menu.${type}_who`,
  );
  if (chosen) await sendCommand(connection, { type, seat_id: chosen[0].id });
};

/** @param {TableConnection} connection */
export async function openMenu(connection) {
  let deletable = false;
  const asked = mayDelete(connection).then((allowed) => {
    deletable = allowed;
  });
  await Promise.race([asked, pause(PATIENCE)]);
  const dialog = openDialog({ title: t("table.menu") });

  /**
   * @param {string} label
   * @param {import("../ui/icons.js").IconName} icon
   * @param {(connection: TableConnection) => Promise<unknown>} work
   * @param {string} [help]
   */
  function item(label, icon, work, help) {
    const onclick = () => {
      dialog.close();
      work(connection).catch(toastRefusal);
    };
    const words = help ? h("span", null, label, h("small", null, help)) : label;
    return button(words, onclick, { kind: "row", icon, "data-key": label });
  }

  function draw() {
    const { status, options, seats, game, paused, requests } = connection.view;
    const seated = isSeated(connection);
    const playing = status === "playing" && mySeats(connection).some((seat) => !seat.bot);
    const mayAsk = !connection.view.rematch && seatsToAskFor(connection).some((seat) => seat.guest);
    /** @param {import("../api/types.js").TableRequest["kind"]} kind */
    const maySuggest = (kind) =>
      playing && !wasRefused(connection, kind) && !requests.some((open) => open.kind === kind);
    const overTheWeek = () => sendCommand(connection, { type: "ask_pace", pace: USUAL_PACES.slow });
    const askHints = () => sendCommand(connection, { type: "ask_hints" });
    const duel = seats.length === 2;
    return [
      h(
        "div",
        { class: "rows" },
        playing &&
          !paused &&
          item(t("menu.pause"), "pause", () => sendCommand(connection, { type: "pause" })),
        maySuggest("pace") && [
          options.pace.kind !== "slow" &&
            item(t("menu.over_the_week"), "home", overTheWeek, t("menu.over_the_week_help")),
          item(t("menu.pace"), "clock", suggestPace),
        ],
        maySuggest("hints") &&
          !options.hints &&
          item(t("menu.hints_on"), "bot", askHints, t("menu.hints_on_help")),
        status === "playing" &&
          options.hints &&
          isHost(connection) &&
          item(t("menu.hints_off"), "bot", switchHintsOff),
        status === "playing" &&
          isHost(connection) &&
          item(t(options.chances ? "menu.chances_off" : "menu.chances_on"), "eye", () =>
            sendCommand(connection, { type: "configure", options: { chances: !options.chances } }),
          ),
        options.spectators && item(t("menu.watch_link"), "eye", showWatchLink),
        item(t("menu.big_screen"), "screen", openBigScreen, t("menu.big_screen_help")),
        seated && item(t("menu.device"), "device", showDeviceLink),
        mayAsk && item(t("seat.ask"), "undo", askSeatBack),
        game && item(t("menu.download"), "download", downloadRecord),
        item(t("settings"), "settings", showSettings),
      ),
      status === "playing" &&
        isHost(connection) &&
        seats.some(({ bot }) => bot) &&
        botSpeedField(options.bot_speed, (bot_speed) =>
          sendCommand(connection, { type: "configure", options: { bot_speed } }),
        ),
      h(
        "div",
        { class: "rows parting" },
        seated && status === "lobby" && item(t("people.free_seat"), "leave", leave),
        playing && item(t("menu.leave"), "leave", leave),
        playing && duel && item(t("menu.resign"), "flag", afterConfirming("resign")),
        maySuggest("abandon") &&
          item(t("menu.ask_abandon"), "close", afterConfirming("ask_abandon")),
        deletable && item(deleteLabel(connection), "close", deleteTable),
      ),
    ];
  }
  asked.then(keepDrawn(connection, dialog.body, draw, dialog.signal));
}
