// The forest on screen. It knows no rules and no network: it draws the picture that it is given,
// by patching its nodes, and reports which space was chosen.

import { sun } from "../art/emblems.js";
import { disc, pair, path } from "../art/shapes.js";
import { PIECES } from "../art/trees.js";
import { afterPaint, h, svg } from "../browser/dom.js";
import { floor, GLADE, ringLines, shadowShape } from "./floor.js";
import { centre, neighbour, ROWS, rayAngle, SPACES, sunPlace, VIEW } from "./geometry.js";
import { fadeOut, mayMove } from "./motion.js";
import { at, Plot, standing } from "./plot.js";

/**
 * @typedef {object} Picture
 * @property {Record<string, {seat: number, piece: string}>} board
 * @property {string[]} species by seat
 * @property {number} sun
 * @property {number | null} [nextSun]
 * @property {string[]} shaded
 * @property {Record<string, string[]>} [marks] the spaces that carry each of `MARKS`
 * @property {Record<string, string>} [badges] a short text on a space
 * @property {Ghost[]} [ghosts]
 * @property {(space: string) => string} [describe] for screen readers
 *
 * @typedef {object} Ghost a piece that an action would put there
 * @property {string} space
 * @property {string} species
 * @property {string} piece
 * @property {string} [from] the tree that drops it
 * @property {number | null} [sun] outlines its shadow under that sun
 */

const MARKS = [
  "selected",
  "ready",
  "target",
  "parent",
  "used",
  "unsent",
  "recent",
  "darkens",
  "brightens",
  "spoiled",
  "noted",
];

let forests = 0;

/**
 * Setting an attribute to the value that it has can still cost a new layout.
 * @type {(node: Element, name: string, value: string) => void}
 */
function patch(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

export class Forest {
  #plots = new Map(SPACES.map((space) => [space, new Plot(space)]));
  #ghosts = svg("g", {});
  #ghostShadows = svg("g", {});
  #fading = svg("g", {});
  #orbit = svg(
    "g",
    { class: "follows-sun" },
    svg("g", { transform: "translate(-376 0) scale(.86)" }, sun()),
  );
  #rays = svg("g", { class: "follows-sun" });
  #nextSun = path("next-sun", "");
  /** Counts every step of the sun, so that it never swings back the long way round. */
  #sunSteps = 0;
  #sun = 0;
  #shown = false;
  #ghostKey = "";

  /**
   * @param {string} label
   * @param {(space: string, event: MouseEvent | KeyboardEvent) => void} [choose] without it, the forest is a picture
   */
  constructor(label, choose) {
    const id = `forest-${++forests}`;
    const plots = [...this.#plots.values()];
    this.#rays.append(svg("circle", { cx: -376, r: 620, fill: `url(#${id}-glow)` }));
    /** Things in flight and other passing effects go here. */
    this.air = svg("g", {});
    const glade = { "clip-path": `url(#${id})` };
    const ground = [
      svg("clipPath", { id }, path("", GLADE)),
      svg(
        "radialGradient",
        { id: `${id}-glow` },
        svg("stop", { class: "glow", offset: 0 }),
        svg("stop", { class: "glow", offset: 1, "stop-opacity": 0 }),
      ),
      floor(),
      svg(
        "g",
        glade,
        svg("g", { class: "sunlight" }, this.#rays),
        svg("g", { class: "shadows" }, ...plots.map((plot) => plot.shadow)),
      ),
      ringLines(),
    ];
    const marks = [
      svg("g", glade, this.#ghostShadows),
      this.#nextSun,
      this.#orbit,
      ...plots.map((plot) => plot.node),
    ];
    const pieces = [...plots.map((plot) => plot.piece), ...plots.map((plot) => plot.tag)];
    const signs = [this.#fading, this.#ghosts, ...plots.map((plot) => plot.signs), this.air];
    const viewBox = Object.values(VIEW).join(" ");
    if (!choose) {
      const picture = { class: "forest", viewBox, role: "img", "aria-label": label };
      this.element = svg("svg", picture, ground, marks, pieces, signs);
      return;
    }
    // A drawing is laid out and painted as a whole, so what changes apart is a drawing apart.
    const layers = Object.entries({ ground, marks, pieces, signs }).map(([name, nodes]) =>
      svg("svg", { class: `forest-art forest-${name}`, viewBox, "aria-hidden": true }, nodes),
    );
    const grid = svg("svg", { viewBox, role: "grid", "aria-label": label });
    this.element = h("div", { class: "forest" }, layers, grid);
    this.#listen(grid, choose);
  }

  /** @param {Picture} picture */
  show({ board, species, sun, nextSun, shaded, marks = {}, badges = {}, ghosts = [], describe }) {
    this.#sun = sun;
    patch(
      this.#nextSun,
      "d",
      nextSun == null || nextSun === sun ? "" : disc(...sunPlace(nextSun), 19),
    );
    for (const [space, plot] of this.#plots) {
      const occupant = board[space];
      const own = MARKS.filter((mark) => marks[mark]?.includes(space));
      const classes = ["plot", ...own];
      if (occupant) classes.push("occupied");
      plot.dark = Boolean(occupant) && shaded.includes(space);
      if (plot.dark) classes.push("shaded");
      if (ghosts.some((ghost) => ghost.space === space)) classes.push("haunted");
      plot.stand(species[occupant?.seat], occupant?.piece, this.#shown);
      plot.sign(own, badges[space]);
      patch(plot.node, "class", classes.join(" "));
      for (const state of ["haunted", "unsent"])
        plot.piece.classList.toggle(state, classes.includes(state));
      patch(plot.cell, "aria-selected", String(own.includes("selected")));
    }
    this.#haunt(ghosts);
    // Labels are not seen and the light changes slowly, so the first frame needs neither.
    const settle = () => {
      this.#relight();
      if (!describe) return;
      for (const [space, { cell }] of this.#plots) patch(cell, "aria-label", describe(space));
    };
    if (this.#shown && mayMove()) afterPaint(settle);
    else settle();
    this.#shown = true;
  }

  /** @param {string} [space] by default, where the focus last was */
  focus(space) {
    const cells = [...this.#plots.values()].map((plot) => plot.cell);
    const cell = cells.find((cell) => (space ? cell.dataset.space === space : cell.tabIndex === 0));
    cell?.focus({ preventScroll: true });
  }

  /** A space's place on the screen. */
  bounds(/** @type {string} */ space) {
    return this.#plots.get(space)?.cell.getBoundingClientRect();
  }

  /** A copy in the old light fades out: a transition of each colour would repaint every frame. */
  #relight() {
    this.#moveSun();
    const stale = [...this.#plots.values()].filter(
      ({ piece, dark }) => piece.classList.contains("shaded") !== dark,
    );
    if (stale.length === 0) return;
    const copies = stale.flatMap(({ piece, tag }) => [piece.cloneNode(true), tag.cloneNode(true)]);
    fadeOut(this.#fading, svg("g", {}, copies));
    for (const { piece, dark } of stale) piece.classList.toggle("shaded", dark);
  }

  #moveSun() {
    const steps = ((((this.#sun - this.#sunSteps) % 6) + 8) % 6) - 2;
    if (steps === 0 && this.#shown) return;
    this.#sunSteps += steps;
    // An inherited property on the forest would have all its nodes restyled.
    for (const node of /** @type {NodeListOf<SVGElement>} */ (
      this.element.querySelectorAll(".follows-sun")
    ))
      node.style.transform = `rotate(${rayAngle(this.#sunSteps)}deg)`;
  }

  /** @param {Ghost[]} ghosts */
  #haunt(ghosts) {
    const key = JSON.stringify(ghosts);
    if (key === this.#ghostKey) return;
    this.#ghostKey = key;
    this.#ghostShadows.replaceChildren();
    this.#ghosts.replaceChildren(
      ...ghosts.flatMap(({ space, species, piece, from, sun }) => {
        const height = PIECES.indexOf(piece);
        const ghost = at(space, svg("g", { class: "ghost" }, standing(species, piece)));
        if (sun != null && height > 0) {
          const transform = `rotate(${rayAngle(sun)})`;
          this.#ghostShadows.append(
            at(space, svg("path", { class: "ghost-shadow", d: shadowShape(height), transform })),
          );
        }
        if (!from) return [ghost];
        const [[x, y], [toX, toY]] = [centre(from), centre(space)];
        const arc = `M${pair([x, y - 10])}Q${pair([(x + toX) / 2 + (toY - y) / 5, (y + toY) / 2 - 55])} ${pair([toX, toY - 6])}`;
        return [path("ghost-flight", arc), ghost];
      }),
    );
  }

  /** @type {(grid: SVGElement, choose: (space: string, event: MouseEvent | KeyboardEvent) => void) => void} */
  #listen(grid, choose) {
    const cell = (/** @type {string} */ space) => /** @type {Plot} */ (this.#plots.get(space)).cell;
    /** @param {Event} event */
    const spaceOf = ({ target }) =>
      target instanceof SVGElement ? target.dataset.space : undefined;
    for (const row of ROWS) {
      const node = svg("g", { role: "row" }, ...row.map(cell));
      grid.append(node);
      node.addEventListener("click", (event) => {
        const space = spaceOf(event);
        if (space) choose(space, event);
      });
    }
    // Chromium gives a tab stop to any SVG element that has a focus listener, so only cells listen.
    for (const space of SPACES) {
      cell(space).addEventListener("focus", () => {
        for (const other of SPACES) patch(cell(other), "tabindex", other === space ? "0" : "-1");
      });
    }
    grid.addEventListener("keydown", (event) => {
      const space = spaceOf(event);
      if (!space || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Enter" || event.key === " ") {
        if (!event.repeat) choose(space, event);
      } else if (/^(Arrow|Home|End)/.test(event.key)) {
        this.focus(neighbour(space, event.key) ?? space);
      } else return;
      event.preventDefault();
    });
  }
}
