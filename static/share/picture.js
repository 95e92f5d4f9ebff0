// A picture that the page paints, to save or share.

import { tree } from "../art/trees.js";
import { h, svg } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";

export const [WIDTH, HEIGHT] = [1080, 1350];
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

export class Picture {
  #canvas = h("canvas", { width: WIDTH, height: HEIGHT });
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #theme = getComputedStyle(document.documentElement);

  constructor() {
    this.box(0, 0, WIDTH, HEIGHT, "--paper", 0);
  }

  /** @type {(x: number, y: number, width: number, height: number, ink: string, corner?: number) => void} */
  box(x, y, width, height, ink, corner = 24) {
    const pen = this.#pen;
    pen.fillStyle = this.#theme.getPropertyValue(ink);
    pen.beginPath();
    pen.roundRect(x, y, width, height, corner);
    pen.fill();
  }

  /**
   * A text that is wider than its room is set smaller.
   * @type {(text: string, x: number, y: number, size: number, room: number, ink?: string, align?: CanvasTextAlign) => void}
   */
  write(text, x, y, size, room, ink = "--ink", align = "center") {
    const pen = this.#pen;
    const font = (/** @type {number} */ pixels) =>
      `600 ${pixels}px ${this.#theme.getPropertyValue("--serif")}`;
    pen.font = font(size);
    pen.font = font(
      Math.max(size / 2, Math.min(size, (size * room) / pen.measureText(text).width)),
    );
    pen.fillStyle = this.#theme.getPropertyValue(ink);
    pen.textAlign = align;
    pen.fillText(text, x, y, room);
  }

  /** @type {(drawing: Element, x: number, y: number, width: number, height: number) => Promise<void>} */
  async draw(drawing, x, y, width, height) {
    this.#pen.drawImage(await imageOf(drawing, width, height), x, y);
  }

  /** @type {(species: string, x: number, y: number, size: number) => Promise<void>} */
  drawTree(species, x, y, size) {
    const emblem = svg("svg", { viewBox: "-49 -95 98 98" }, tree(species, "tall"));
    return this.draw(emblem, x, y, size, size);
  }

  /** @type {(title: string, alt: string) => Promise<void>} */
  async open(title, alt) {
    /** @type {Blob | null} */
    const blob = await new Promise((resolve) => this.#canvas.toBlob(resolve));
    if (!blob) return;
    const url = URL.createObjectURL(blob);
    const files = [new File([blob], FILE, { type: blob.type })];
    // Closing the share sheet rejects, and is no fault.
    const share = () => navigator.share({ files }).catch(() => {});
    openDialog({
      title,
      onClose: () => URL.revokeObjectURL(url),
      content: [
        h("img", {
          class: "result-image",
          src: url,
          alt,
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
}
