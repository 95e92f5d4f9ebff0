// One space of the forest: its shadow, its piece, its label and signs, and the cell that takes a tap.

import { disc, oval, pair, path, polar, times } from "../art/shapes.js";
import { PIECES } from "../art/trees.js";
import { patch, svg } from "../browser/dom.js";
import { label, shadow, standing } from "./figures.js";
import { centre, GROUND } from "./geometry.js";
import { animate } from "./motion.js";

const HALO = oval(0, GROUND + 3, 39, 27);
const CORNERS = times(6, (corner) => polar(corner * 60 + 30, 57.7));
const SIGNS = {
  used: "M-6 0l4 5l8 -10",
  unsent: "M0 -8V0l6 4",
  darkens: "M1 -9A9 9 0 1 0 9 3A8 8 0 0 1 1 -9z",
  brightens: disc(0, 0, 7),
  spoiled: "M-6 -6l12 12m0 -12l-12 12",
};
const LEFT_SIGNS = ["used", "unsent", "spoiled"];

/** @type {(space: string, ...children: Node[]) => SVGElement} */
export const at = (space, ...children) =>
  svg("g", { transform: `translate(${pair(centre(space))})` }, ...children);

/** One space's nodes in each layer. */
export class Plot {
  /** @param {string} space */
  constructor(space) {
    this.space = space;
    this.caster = svg("g", { class: "follows-sun" });
    this.shadow = at(space, this.caster);
    this.piece = at(space);
    this.piece.classList.add("piece");
    this.tag = at(space);
    this.dark = false;
    this.signs = at(space);
    this.node = at(space, path("halo-edge", HALO), path("halo", HALO));
    this.node.dataset.plot = space;
    // Drawn in place: the browser walks every transform on every frame.
    const [x, y] = centre(space);
    this.cell = svg("path", {
      d: `M${CORNERS.map(([across, down]) => pair([x + across, y + down])).join("L")}z`,
      role: "gridcell",
      tabindex: space === "d4" ? 0 : -1,
      "data-space": space,
    });
    this.height = -1;
    this.drawn = "";
    this.marked = "";
    this.tagged = "";
  }

  /** @type {(species: string | undefined, piece: string | undefined, moving: boolean) => void} */
  stand(species, piece, moving) {
    const key = piece ? `${species} ${piece}` : "";
    if (key === this.drawn) return;
    const before = this.height;
    this.drawn = key;
    this.cell.dataset.piece = key;
    this.piece.classList.toggle("shaded", this.dark);
    this.height = PIECES.indexOf(piece ?? "");
    this.caster.replaceChildren();
    this.piece.replaceChildren();
    if (!species || !piece) return;
    if (this.height > 0) this.caster.append(shadow(species, piece));
    const figure = this.piece.appendChild(standing(species, piece));
    if (!moving || this.height < before) return;
    // A seed is in the air before it lands.
    if (this.height === 0)
      return void animate(figure, { opacity: [0, 0, 1], offset: [0, 0.95, 1] }, 420);
    const from = `scale(${before < 1 ? 0.3 : 0.7})`;
    animate(figure.children[0], { transform: [from, "scale(1.1)", "scale(1)"] }, 420);
    animate(this.caster.children[0], { transform: [from, "scale(1)"] }, 420);
  }

  /** @type {(detail: import("./figures.js").Detail | undefined, token: number | null | undefined) => void} */
  label(detail, token) {
    const key = detail === "token" ? `token ${token}` : (detail ?? "");
    if (key === this.tagged) return;
    this.tagged = key;
    this.tag.replaceChildren(...(detail ? [label(this.space, detail, token)] : []));
  }

  /** @type {(marks: string[], haunted: boolean, badge: string | undefined) => void} */
  mark(marks, haunted, badge) {
    const key = `${marks}/${haunted}/${badge}/${this.dark}/${this.drawn}`;
    if (key === this.marked) return;
    this.marked = key;
    const states = { marked: marks.length > 0, haunted, occupied: this.drawn, shaded: this.dark };
    const held = Object.entries(states).flatMap(([state, holds]) => (holds ? state : []));
    patch(this.node, "class", ["plot", ...marks, ...held].join(" "));
    patch(this.cell, "aria-selected", String(marks.includes("selected")));
    this.piece.classList.toggle("haunted", haunted);
    this.piece.classList.toggle("unsent", marks.includes("unsent"));
    /** @type {(kind: string, x: number, inner: SVGElement) => SVGElement} */
    const sign = (kind, x, inner) =>
      svg(
        "g",
        { class: `sign sign-${kind}`, transform: `translate(${x} -33)` },
        path("sign-disc", disc(0, 0, 15)),
        inner,
      );
    this.signs.replaceChildren(
      ...Object.entries(SIGNS)
        .filter(([kind]) => marks.includes(kind))
        .map(([kind, d]) => sign(kind, LEFT_SIGNS.includes(kind) ? -22 : 28, path("sign-mark", d))),
      ...(badge ? [sign("text", 28, svg("text", { y: 7.5 }, badge))] : []),
    );
  }
}
