// The forest as it is touched, pointed at and walked through by keyboard: a grid of cells.

import { patch, svg } from "../browser/dom.js";
import { neighbour, ROWS, SPACES } from "./geometry.js";

/**
 * @param {SVGElement} grid
 * @param {(space: string) => SVGElement} cell
 * @param {(space: string) => void} choose
 * @param {(how: "hovered" | "focused", space?: string) => void} attend
 */
export function fillGrid(grid, cell, choose, attend) {
  /** @param {Event} event */
  const spaceOf = ({ target }) => (target instanceof SVGElement ? target.dataset.space : undefined);
  /** @param {Event} event */
  function onclick(event) {
    const space = spaceOf(event);
    if (space) choose(space);
  }
  grid.append(...ROWS.map((row) => svg("g", { role: "row", onclick }, row.map(cell))));
  // Chromium gives a tab stop to any SVG element that has a focus listener, so only cells listen.
  for (const space of SPACES) {
    cell(space).addEventListener("focus", () => {
      for (const other of SPACES) patch(cell(other), "tabindex", other === space ? "0" : "-1");
      if (cell(space).matches(":focus-visible")) attend("focused", space);
    });
    cell(space).addEventListener("blur", () => attend("focused"));
  }
  grid.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "touch") attend("hovered", spaceOf(event));
  });
  grid.addEventListener("pointerleave", () => attend("hovered"));
  grid.addEventListener("keydown", (event) => {
    const space = spaceOf(event);
    if (!space || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) choose(space);
    } else if (/^(Arrow|Home|End)/.test(event.key)) {
      cell(neighbour(space, event.key) ?? space).focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  });
}
