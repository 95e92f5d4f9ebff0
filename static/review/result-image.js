// A picture of the forest at its fullest, and the scores, to save or share.

import { PIECES, tree } from "../art/trees.js";
import { Forest } from "../board/forest.js";
import { h, svg } from "../browser/dom.js";
import { ranking, rulings, verdict } from "../game/results.js";
import { t } from "../i18n/translate.js";
import { sunlight } from "../rules/light.js";
import { openingOf, play, sum } from "../rules/play.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("../game/types.js").Frame} Frame */

const [WIDTH, HEIGHT] = [1080, 1350];
const FILE = "photosynthesis.png";
const PAINT = [
  "fill",
  "opacity",
  "fill-opacity",
  "stroke-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "stop-color",
  "display",
  "font-size",
  "font-family",
  "font-weight",
  "text-anchor",
];

/**
 * A drawing as an image. An image sees no style sheets, so its paint is written into it.
 * @type {(drawing: Element, width: number, height: number) => Promise<HTMLImageElement>}
 */
async function imageOf(drawing, width, height) {
  const easel = h("div", { class: "visually-hidden" }, drawing);
  document.body.append(easel);
  const nodes = [...drawing.querySelectorAll("*")];
  const paints = nodes.map((node) => {
    const style = getComputedStyle(node);
    const names = node.matches(".follows-sun") ? [...PAINT, "transform"] : PAINT;
    // Skip gradients: their computed URL points at the page, which an image cannot load.
    return names
      .map((name) => [name, style.getPropertyValue(name)])
      .filter(([, value]) => !value.startsWith("url"));
  });
  easel.remove();
  for (const [index, node] of nodes.entries())
    for (const [name, value] of paints[index]) node.setAttribute(name, value);
  drawing.setAttribute("width", String(width));
  drawing.setAttribute("height", String(height));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  return image;
}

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

/**
 * @param {Frame} frame
 * @returns {Promise<Blob | null>}
 */
async function paint(frame) {
  const { game, seats } = frame;
  const { board, sun, round } = fullestForest(frame);
  const { shaded } = sunlight({ ...game, board }, sun);
  const forest = new Forest("");
  forest.show({ board, species: seats.map(({ species }) => species), sun, shaded });
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const theme = getComputedStyle(document.documentElement);
  /** @type {(text: string, x: number, y: number, size: number, room: number, ink?: string) => void} */
  function write(text, x, y, size, room, ink = "--ink") {
    const font = (/** @type {number} */ pixels) =>
      `600 ${pixels}px ${theme.getPropertyValue("--serif")}`;
    pen.font = font(size);
    pen.font = font(
      Math.max(size / 2, Math.min(size, (size * room) / pen.measureText(text).width)),
    );
    pen.fillStyle = theme.getPropertyValue(ink);
    pen.fillText(text, x, y, room);
  }
  pen.fillStyle = theme.getPropertyValue("--paper");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.textAlign = "center";
  const notes = rulings(frame).join(" ");
  write(verdict({ ...frame, me: null }), WIDTH / 2, notes ? 78 : 100, 64, WIDTH - 100);
  write(notes, WIDTH / 2, 124, 32, WIDTH - 100, "--ink-soft");
  pen.drawImage(await imageOf(forest.element, 1000, 882), 40, 130);
  const scored = frame.result?.reason === "completed";
  const column = Math.min(320, (WIDTH - 80) / seats.length);
  for (const [place, seat] of ranking(frame).entries()) {
    const x = WIDTH / 2 + (place - (seats.length - 1) / 2) * column;
    const emblem = svg("svg", { viewBox: "-49 -95 98 98" }, tree(seats[seat].species, "tall"));
    pen.drawImage(await imageOf(emblem, 100, 100), x - 50, 1035);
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
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {Frame} frame */
export async function openResultImage(frame) {
  const blob = await paint(frame);
  if (!blob) return;
  const url = URL.createObjectURL(blob);
  const files = [new File([blob], FILE, { type: blob.type })];
  // Closing the share sheet rejects, and is no fault.
  const share = () => navigator.share({ files }).catch(() => {});
  openDialog({
    title: t("picture.title"),
    onClose: () => URL.revokeObjectURL(url),
    content: [
      h("img", {
        class: "result-image",
        src: url,
        alt: t("picture.alt"),
        width: WIDTH,
        height: HEIGHT,
      }),
      h(
        "div",
        { class: "dialog-actions" },
        navigator.canShare?.({ files }) &&
          h("button", { class: "button", onclick: share }, icon("share"), t("picture.share")),
        h(
          "a",
          { class: "button primary", href: url, download: FILE },
          icon("download"),
          t("picture.save"),
        ),
      ),
    ],
  });
}
