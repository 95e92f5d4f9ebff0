/** A table before its game starts. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { afterPaint, h } from "../browser/dom.js";
import { later, prefetch } from "../browser/later.js";
import { chatPanel } from "../chat/chat.js";
import { lobbyLink } from "../group/at-table.js";
import { rejoin } from "../guests/ensure-guest.js";
import { becomeGuest, getSite, nameField } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { codeForm } from "../join/code-form.js";
import { inviteTo, takeSeat } from "../join/invites.js";
import { guestLabel, isSeated } from "../seats/roles.js";
import { countingText, freeSeats } from "../seats/table-summary.js";
import { button } from "../ui/controls.js";
import { form, formError, submitButton } from "../ui/forms.js";
import { keepDrawn } from "../ui/table-binding.js";
import { toast } from "../ui/toast.js";
import { experienceQuestion } from "./even-out.js";
import { inviteCard } from "./invite.js";
import { optionsCard } from "./options.js";
import { seatPlots } from "./seats.js";
import { startArea } from "./start-area.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../group/tables-group.js").TablesGroup} TablesGroup */

/**
 * The card from which a spectator takes a seat.
 * @param {TableConnection} connection
 * @param {string | undefined} knownName
 * @param {() => unknown} redraw
 * @param {TablesGroup} group
 */
function sitDownCard(connection, knownName, redraw, group) {
  const sit = form(
    async ({ name }) => {
      await becomeGuest(name);
      try {
        await takeSeat(connection.id);
      } catch (error) {
        if (!isRefusal(error, "invite_needed")) throw error;
        toast(t("lobby.invite_renewed"), "error");
        return redraw();
      }
      return rejoin(connection);
    },
    nameField(knownName),
    formError(),
    submitButton(t("lobby.sit"), "primary large"),
  );
  const code = codeForm();
  sit.dataset.own = code.dataset.own = "";
  return () => {
    const { origin, seats } = connection.view;
    const open = origin === "rematch" ? "rematch" : "public";
    const stranger = inviteTo(connection.id) ? "invited" : "private";
    const closed = group.own ? "group" : stranger;
    const way = connection.view.open_to_watchers ? open : closed;
    const hasPlace = seats.some(({ member }) => member && member === connection.me);
    const state = freeSeats(connection.view) === 0 && !hasPlace ? "full" : way;
    return h(
      "div",
      { class: "lobby-invite first card stack" },
      h("h2", null, t("lobby.watching")),
      h("p", { class: "soft" }, t(`lobby.watching_${state}`)),
      { full: null, invited: sit, group: sit, public: sit, rematch: sit, private: code }[state],
    );
  };
}

/**
 * The tutorial opens over the lobby, and closes when the game starts.
 * @param {AbortSignal} lobbyLife
 */
async function learnMeanwhile(lobbyLife) {
  const { openTutorial } = await later();
  const tutorial = openTutorial();
  if (lobbyLife.aborted) tutorial.close();
  lobbyLife.addEventListener("abort", () => tutorial.close());
}

/** Without an answer, nobody is asked whether they are new. */
async function hasPlayed() {
  const totals = await api("GET", "/me/totals").catch(() => null);
  return !totals || totals.playing + totals.finished > 0;
}

/**
 * @param {TableConnection} connection
 * @param {import("../chat/chat.js").Chat} chat
 * @param {TablesGroup} group
 * @param {AbortSignal} signal  aborted when the lobby closes
 */
export async function createLobby(connection, chat, group, signal) {
  const [site] = await Promise.all([retryLoad(getSite), group.known]);
  const lobby = h("div", { class: "lobby" });
  if (signal.aborted) return lobby;
  // Its dialogs must open also when the first tap comes during an outage.
  afterPaint(prefetch);

  const invite = inviteCard(connection, signal);
  const options = optionsCard(connection, site.public_tables, signal);
  const talk = chatPanel(chat, signal);
  const spectatorCard = sitDownCard(connection, site.guest?.name, () => redraw(), group);
  signal.addEventListener("abort", () => connection.view.game && toast(t("lobby.started")));
  let newcomer = !site.guest;

  function draw() {
    const { view } = connection;
    const full = freeSeats(view) === 0;
    const title = view.host
      ? t("lobby.title", { name: guestLabel(view, view.host) })
      : t("lobby.title_plain");
    document.title = `${title} (${view.seats.length}/${view.options.seats}) · ${t("site.name")}`;
    return [
      h(
        "div",
        { class: "lobby-head", "data-key": "head" },
        h("h1", null, title),
        view.group_status === "belongs" &&
          h("span", { class: `chip ${view.fixture ? "gold" : ""}` }, countingText(view)),
        lobbyLink(group),
      ),
      h(
        "div",
        { class: "lobby-column", "data-key": "game" },
        h(
          "div",
          { class: `lobby-seats card ${full ? "full" : ""}` },
          seatPlots(connection, signal),
          experienceQuestion(connection),
          startArea(connection),
        ),
        options,
        newcomer &&
          h(
            "div",
            { class: "lobby-learn" },
            h("p", null, h("b", null, t("lobby.new_here")), " ", t("lobby.learn_text")),
            button(t("site.tutorial"), () => learnMeanwhile(signal), { icon: "sprout" }),
          ),
      ),
      h(
        "div",
        { class: "lobby-column", "data-key": "people" },
        isSeated(connection) ? !full && invite : spectatorCard(),
        h(
          "div",
          { class: "lobby-chat card", "data-key": "chat" },
          h("h2", null, t("chat.title")),
          talk,
        ),
      ),
    ];
  }
  /** @type {() => unknown} */
  const redraw = keepDrawn(connection, lobby, draw, signal);
  group.addEventListener("change", redraw);
  if (site.guest)
    hasPlayed().then((played) => {
      newcomer = !played;
      redraw();
    });
  return lobby;
}
