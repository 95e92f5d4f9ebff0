// A picture of the forest at its fullest, and the scores, to save or share.

import { PIECES } from "../art/trees.js";
import { Forest } from "../board/forest.js";
import { ranking, rulings, verdict } from "../game/results.js";
import { t } from "../i18n/translate.js";
import { sunlight } from "../rules/light.js";
import { openingOf, play, sum } from "../rules/play.js";
import { Picture, WIDTH } from "../share/picture.js";

/** @typedef {import("../game/types.js").Frame} Frame */

/** The last rounds fell most trees. This is the game when its pieces stood tallest, all together. */
export function fullestForest(/** @type {Pick<Frame, "game" | "log">} */ { game, log }) {
  const growth = (/** @type {Frame["game"]} */ { board }) =>
    sum(Object.values(board).map(({ piece }) => PIECES.indexOf(piece) + 1));
  let then = openingOf(game);
  let fullest = then;
  for (const action of log.flatMap(({ actions }) => actions)) {
    then = play(then, action);
    if (growth(then) >= growth(fullest)) fullest = then;
  }
  return fullest;
}

/** @param {Frame} frame */
export async function openResultImage(frame) {
  const { game, seats } = frame;
  const { board, sun, round } = fullestForest(frame);
  const { shaded } = sunlight({ ...game, board }, sun);
  const forest = new Forest("");
  forest.show({ board, species: seats.map(({ species }) => species), sun, shaded });
  const picture = new Picture();
  const write = picture.write.bind(picture);
  const notes = rulings(frame).join(" ");
  write(verdict({ ...frame, me: null }), WIDTH / 2, notes ? 78 : 100, 64, WIDTH - 100);
  write(notes, WIDTH / 2, 124, 32, WIDTH - 100, "--ink-soft");
  await picture.draw(forest.element, 40, 130, 1000, 882);
  const scored = frame.result?.reason === "completed";
  const column = Math.min(320, (WIDTH - 80) / seats.length);
  for (const [place, seat] of ranking(frame).entries()) {
    const x = WIDTH / 2 + (place - (seats.length - 1) / 2) * column;
    await picture.drawTree(seats[seat].species, x - 50, 1035, 100);
    if (scored) write(String(game.players[seat].score), x, 1205, 68, column - 20);
    write(seats[seat].name, x, scored ? 1250 : 1190, 34, column - 20);
    const count = game.handicaps?.[seat];
    if (count)
      write(t("game.handicap", { count }), x, scored ? 1280 : 1220, 24, column - 20, "--extra");
  }
  write(
    t("picture.caption", { round }),
    WIDTH / 2,
    game.handicaps ? 1328 : 1318,
    24,
    WIDTH,
    "--ink-soft",
  );
  await picture.open(t("picture.title"), t("picture.alt"));
}
