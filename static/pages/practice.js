/** Practice. What follows `#` says whether it shows its cards, a puzzle, a costly turn or the game. */

import { api, retryLoad } from "../api/http.js";
import { BOT_FILES } from "../bots/bots.js";
import { h } from "../browser/dom.js";
import { keepOffline } from "../browser/offline.js";
import { pause } from "../browser/retry.js";
import { t } from "../i18n/translate.js";
import { sitePage } from "../layout/site-page.js";
import { savedGame } from "../practice/bot-table.js";
import { showCostlyTurn } from "../practice/costly-turns.js";
import { showGame } from "../practice/game.js";
import { hasRoom, now } from "../practice/kept.js";
import { overview } from "../practice/overview.js";
import { ofTheDay } from "../practice/puzzles.js";
import { keepInStep } from "../practice/sending.js";
import { learnAddress } from "../practice/sharing.js";
import { showPuzzle } from "../practice/solving.js";
import { moveOnTo, stage } from "../practice/stage.js";
import { toast } from "../ui/toast.js";

/** For the player's progress, which would otherwise move the buttons under their finger. */
const PATIENCE = 1500;

function readiness() {
  const note = h(
    "p",
    { class: "practice-ready soft small", "data-own": true },
    t("practice.keeping"),
  );
  async function keep() {
    const kept = (await keepOffline(BOT_FILES)) ? "practice.kept" : "practice.not_kept";
    note.textContent = t(hasRoom() ? kept : "practice.no_room");
  }
  keep();
  addEventListener("contact", keep);
  return note;
}

/** @param {HTMLElement} body */
export async function show(body) {
  const puzzles = retryLoad(() => api("GET", "/puzzles")).then((answer) => answer.puzzles);
  await Promise.race([Promise.all([puzzles, keepInStep()]), pause(PATIENCE)]);
  document.addEventListener("visibilitychange", () => document.hidden || keepInStep());
  learnAddress();
  const main = sitePage(body);
  const site = [...body.querySelectorAll(".site-header, .site-main, .site-footer")];
  const drawOverview = overview(main, puzzles, readiness());
  let life = new AbortController();
  let overviewIsBehind = false;
  const leave = () => (overviewIsBehind ? history.back() : moveOnTo(""));

  async function follow() {
    life.abort();
    life = new AbortController();
    const { signal } = life;
    const [place, id = ""] =
      location.hash
        .slice(1)
        .toLowerCase()
        .match(/[a-z\d-]+/g) ?? [];
    const staged = ["puzzle", "turn", "game"].includes(place ?? "");
    const all = place === "puzzle" ? await puzzles : [];
    if (signal.aborted) return;
    body.classList.toggle("site", !staged);
    if (!staged) {
      overviewIsBehind = true;
      document.title = `${t("practice.title")} · ${t("site.name")}`;
      body.append(...site);
      return drawOverview();
    }
    for (const part of site) part.remove();
    const frame = stage(leave);
    body.append(frame.element);
    signal.addEventListener("abort", () => frame.element.remove());
    const puzzle = id ? all.find((each) => each.id === id) : ofTheDay(all, now());
    const saved = place === "game" && savedGame();
    const surface =
      (puzzle && showPuzzle(frame, puzzle, all)) ||
      (saved && showGame(frame, saved, signal, follow)) ||
      (place === "turn" && showCostlyTurn(frame, id));
    if (surface) return signal.addEventListener("abort", () => surface.close());
    if (place === "puzzle") toast(t("refusal.unknown_puzzle"));
    return moveOnTo("");
  }

  addEventListener("hashchange", follow);
  await follow();
}
