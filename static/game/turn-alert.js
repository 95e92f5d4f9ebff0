// Calling a player back from another tab, or from a sheet, when their turn comes.

import { afterPaint } from "../browser/dom.js";
import { fileUrl } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { announce } from "../ui/announce.js";
import { callOutOfDialogs } from "../ui/dialog.js";
import { playSound } from "./sounds.js";

const link = document.querySelector('link[rel="icon"]');
const restingIcon = link?.getAttribute("href") ?? "";
const callingIcon = fileUrl("images/your-turn.svg");

let calling = "";
let prefix = "";

/** @param {string} turn names the turn that waits for this person; empty if none does */
export function alertOnTurn(turn) {
  const title =
    prefix && document.title.startsWith(prefix)
      ? document.title.slice(prefix.length)
      : document.title;
  prefix = turn && `● ${t("game.turn.own")} · `;
  if (document.title !== prefix + title) document.title = prefix + title;
  if (turn === calling) return;
  calling = turn;
  link?.setAttribute("href", turn ? callingIcon : restingIcon);
  callOutOfDialogs(turn && t("game.turn.own"));
  if (!turn) return;
  afterPaint(() => {
    playSound("turn", 0.25);
    announce(t("game.turn.own"));
  });
}
