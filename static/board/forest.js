// The forest on screen. It knows no rules and no network: it draws the picture that it is given,
// by patching its nodes, and reports which space was chosen.

import { sun } from "../art/emblems.js";
import { disc, pair, path, polar } from "../art/shapes.js";
import { afterPaint, h, patch, svg } from "../browser/dom.js";
import { shadow, standing } from "./figures.js";
import { beams, farWood, floor, GLADE, hedge, REACH } from "./floor.js";
import { centre, GROUND, leaves, rayAngle, SPACES, sunPlace, VIEW } from "./geometry.js";
import { fillGrid } from "./grid.js";
import { fadeOut, mayMove } from "./motion.js";
import { at, Plot } from "./plot.js";

/**
 * @typedef {object} Picture
 * @property {Record<string, {seat: number, piece: string}>} board
 * @property {string[]} species by seat
 * @property {number} sun
 * @property {number | null} [nextSun]
 * @property {string[]} shaded
 * @property {Record<string, string[]>} [marks] the spaces that carry each of `MARKS`
 * @property {Record<string, string>} [badges] a short text on a space
 * @property {(number | null)[]} [tokens] what a tree would win, from one leaf to four
 * @property {Record<string, import("./figures.js").Detail>} [labels] by default, a space has none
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
  "named",
];

const VIEW_BOX = Object.values(VIEW).join(" ");
const POINTING = 4000;

let forests = 0;

/**
 * A drawing is laid out and painted as a whole, so what changes apart is a drawing apart.
 * @type {(name: string, nodes?: import("../browser/dom.js").Child) => SVGElement}
 */
const layer = (name, nodes) =>
  svg("svg", { class: `forest-art forest-${name}`, viewBox: VIEW_BOX, "aria-hidden": true }, nodes);

export class Forest {
  #plots = new Map(SPACES.map((space) => [space, new Plot(space)]));
  #ghosts = svg("g", {});
  #ghostShadows = svg("g", {});
  #fading = h("div", null);
  #tags = svg("g", {});
  #orbit = svg("g", { class: "follows-sun" }, svg("g", { transform: "scale(1.05)" }, sun()));
  #rays = svg("g", { class: "follows-sun" });
  /** It turns as a whole, and so is not painted again. */
  #sky = layer("sky follows-sun");
  #nextSun = path("next-sun", "");
  /** Counts every step of the sun, so that it never swings back the long way round. */
  #sunSteps = 0;
  /** @type {Picture["nextSun"]} */
  #comingSun;
  #shown = false;
  #ghostKey = "";
  /** @type {Picture | undefined} */
  #picture;
  /** The spaces under the mouse, with the keyboard's focus, and where someone at the table points. */
  #attended = { hovered: "", focused: "", pointed: "" };

  /**
   * @param {string} label
   * @param {(space: string) => void} [choose] without it, the forest is a picture
   */
  constructor(label, choose) {
    const id = `forest-${++forests}`;
    const plots = [...this.#plots.values()];
    this.#rays.append(path("", disc(0, 0, REACH)));
    /** Things in flight and other passing effects go here. */
    this.air = svg("g", {});
    /** @param {import("../browser/dom.js").Child[]} nodes */
    const lying = (...nodes) => svg("g", { transform: `translate(0 ${GROUND})` }, ...nodes);
    const glade = { "clip-path": `url(#${id})` };
    const ground = lying(floor());
    const light = lying(
      svg("clipPath", { id }, path("", GLADE)),
      svg(
        "radialGradient",
        { id: `${id}-glow`, gradientUnits: "userSpaceOnUse", cx: 0, cy: 0, r: REACH },
        svg("stop", { class: "glow", offset: 0 }),
        svg("stop", { class: "glow", offset: 0.35, "stop-opacity": 0.55 }),
        svg("stop", { class: "glow", offset: 1, "stop-opacity": 0 }),
      ),
      svg(
        "g",
        glade,
        svg("g", { class: "sunlight", fill: `url(#${id}-glow)` }, this.#rays),
        svg(
          "g",
          { class: "shadows" },
          plots.map((plot) => plot.shadow),
        ),
      ),
      hedge(),
      this.#nextSun,
      this.#orbit,
    );
    const marks = [lying(svg("g", glade, this.#ghostShadows)), plots.map((plot) => plot.node)];
    const pieces = plots.map((plot) => plot.piece);
    const signs = [this.#ghosts, plots.map((plot) => plot.signs), this.air, this.#tags];
    this.#tags.append(...plots.map((plot) => plot.tag));
    if (!choose) {
      const picture = { class: "forest", viewBox: VIEW_BOX, role: "img", "aria-label": label };
      this.element = svg("svg", picture, ground, light, marks, pieces, signs);
      return;
    }
    this.#sky.append(
      svg(
        "g",
        { class: "sky-glow", fill: `url(#${id}-glow)`, transform: "translate(385)" },
        beams(),
      ),
    );
    const layers = [
      this.#sky,
      layer("ground", [farWood(), ground]),
      layer("light", light),
      layer("marks", marks),
      layer("pieces", pieces),
      this.#fading,
      layer("signs", signs),
    ];
    const grid = svg("svg", { viewBox: VIEW_BOX, role: "grid", "aria-label": label });
    this.element = h("div", { class: "forest" }, layers, grid);
    const cell = (/** @type {string} */ space) => /** @type {Plot} */ (this.#plots.get(space)).cell;
    fillGrid(grid, cell, choose, (how, space) => this.#attend(how, space));
  }

  /** @param {Picture} picture */
  show(picture) {
    const { board, species, sun, nextSun, shaded, describe } = picture;
    const { marks = {}, badges = {}, ghosts = [] } = picture;
    this.#picture = picture;
    const comes = nextSun != null && nextSun !== sun;
    patch(this.#nextSun, "d", comes ? disc(...polar(...sunPlace(nextSun)), 16) : "");
    for (const [space, plot] of this.#plots) {
      const occupant = board[space];
      const own = MARKS.filter((mark) => marks[mark]?.includes(space));
      const haunted = ghosts.some((ghost) => ghost.space === space);
      plot.dark = Boolean(occupant) && shaded.includes(space);
      plot.stand(species[occupant?.seat], occupant?.piece, this.#shown);
      plot.mark(own, haunted, badges[space]);
    }
    this.#haunt(ghosts);
    this.#label();
    // Descriptions are not seen and the light changes slowly, so the first frame needs neither.
    const settle = () => {
      this.#relight();
      this.#comingSun = nextSun;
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

  /** Someone points at a space. It shows for a while even without motion. @param {string} space */
  point(space) {
    const mark = this.air.appendChild(at(space, path("ripple", disc(0, 0, 48))));
    mark.dataset.pointed = space;
    this.#attend("pointed", space);
    setTimeout(() => {
      mark.remove();
      if (this.#attended.pointed === space) this.#attend("pointed");
    }, POINTING);
  }

  /** A space's place on the screen. */
  bounds(/** @type {string} */ space) {
    return this.#plots.get(space)?.cell.getBoundingClientRect();
  }

  /** A space says all about itself while it has someone's attention, and its name when it is named. */
  #label() {
    const { marks = {}, tokens, labels } = this.#picture ?? {};
    const { selected = [], named = [] } = marks;
    const attended = [...selected, ...Object.values(this.#attended)];
    for (const [space, plot] of this.#plots) {
      const asked = tokens && attended.includes(space);
      const own = asked
        ? "token"
        : (labels?.[space] ?? (named.includes(space) ? "name" : undefined));
      plot.label(own, tokens?.[leaves(space) - 1]);
      // It is wider than its space, and so lies over its neighbours'.
      if (asked && labels && plot.tag.nextSibling) this.#tags.append(plot.tag);
    }
  }

  /** @type {(how: "hovered" | "focused" | "pointed", space?: string) => void} */
  #attend(how, space = "") {
    this.#attended[how] = space;
    this.#label();
  }

  /** A copy in the old light fades out: a transition of each colour would repaint every frame. */
  #relight() {
    this.#moveSun();
    const stale = [...this.#plots.values()].filter(
      ({ piece, dark }) => piece.classList.contains("shaded") !== dark,
    );
    if (stale.length === 0) return;
    const copies = stale.map(({ piece }) => piece.cloneNode(true));
    if (this.#fading.parentNode) fadeOut(this.#fading, layer("fading", copies));
    for (const { piece, dark } of stale) piece.classList.toggle("shaded", dark);
  }

  #moveSun() {
    const { sun = 0, nextSun } = this.#picture ?? {};
    const steps = ((((sun - this.#sunSteps) % 6) + 8) % 6) - 2;
    if (steps === 0 && this.#shown) return;
    this.#sunSteps += steps;
    // A new round's sun takes its time. A look ahead leaves the next sun where it is, and is quick.
    this.element.classList.toggle("dawning", nextSun === undefined || nextSun !== this.#comingSun);
    // An inherited property on the forest would have all its nodes restyled.
    for (const { caster } of this.#plots.values())
      caster.style.transform = `rotate(${rayAngle(this.#sunSteps)}deg)`;
    const [degrees, radius] = sunPlace(this.#sunSteps);
    for (const node of [this.#orbit, this.#rays])
      node.style.transform = `rotate(${degrees}deg) translate(${radius}px)`;
    this.#sky.style.transform = `rotate(${degrees}deg)`;
  }

  /** @param {Ghost[]} ghosts */
  #haunt(ghosts) {
    const key = JSON.stringify(ghosts);
    if (key === this.#ghostKey) return;
    this.#ghostKey = key;
    this.#ghostShadows.replaceChildren();
    this.#ghosts.replaceChildren(
      ...ghosts.flatMap(({ space, species, piece, from, sun }) => {
        const ghost = at(space, svg("g", { class: "ghost" }, standing(species, piece)));
        if (sun != null && piece !== "seed") {
          const transform = `rotate(${rayAngle(sun)})`;
          this.#ghostShadows.append(
            at(space, svg("g", { class: "ghost-shadow", transform }, shadow(species, piece))),
          );
        }
        if (!from) return [ghost];
        const [[x, y], [toX, toY]] = [centre(from), centre(space)];
        const arc = `M${pair([x, y - 10])}Q${pair([(x + toX) / 2 + (toY - y) / 5, (y + toY) / 2 - 55])} ${pair([toX, toY - 6])}`;
        return [path("ghost-flight", arc), ghost];
      }),
    );
  }
}
