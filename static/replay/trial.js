// Trying other moves from a position of the replay, for every player, seen by nobody else.

import { closeOnBack } from "../browser/history.js";
import { LocalTable } from "../game/local-table.js";
import { dropButton, message, tool } from "../game/parts.js";
import { verdict } from "../game/results.js";
import { t } from "../i18n/translate.js";
import { botButton, botMayHelp } from "./branch.js";
import { chancesLine } from "./chances.js";

/** @typedef {import("../game/types.js").Scene} Scene */

export class Trial extends LocalTable {
  #replay;
  #chances;
  #stop = () => this.#replay.show(this.#replay.ply);

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    const { live } = replay;
    const start = replay.frame();
    super(start, () => live.frame().seats, [...start.seats.keys()]);
    this.onChange(() => live.surface.update());
    this.#replay = replay;
    closeOnBack(this.#stop, live.surface.whileShowing(this));
    this.#chances = chancesLine(live.table.id, () => live.surface.update());
  }

  /** Nobody wins a trial: its notice says who would. */
  frame() {
    return { ...super.frame(), result: null };
  }

  /** @param {Scene} scene */
  notice(scene) {
    const { game, seats, ahead, canUndo } = scene;
    if (ahead) return null;
    const title =
      game.turn === null
        ? verdict({ ...scene, me: null, result: { reason: "completed", winners: game.winners } })
        : t("replay.trying", { name: seats[game.turn].name });
    const { live } = this.#replay;
    const chances = botMayHelp(live) && this.#chances(this.state, seats);
    const note = live.frame().canAct ? t("replay.waiting") : !canUndo && t("replay.private");
    return [
      message(title, note || (!chances && t("replay.private")), chances),
      dropButton(this.#stop, t("replay.stop"), "stop"),
    ];
  }

  buttons() {
    return botButton(this.#replay.live, this.state);
  }

  tools() {
    return tool("replay", () => this.#replay.close(), true);
  }

  /** @param {import("../game/types.js").Shortcut} shortcut */
  key({ key }) {
    return { escape: this.#stop, r: () => this.#replay.close() }[key.toLowerCase()];
  }
}
