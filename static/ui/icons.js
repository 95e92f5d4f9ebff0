/** Line icons on a 24-unit grid. They are decoration: a control's name comes from its label. */

import { h, svg } from "../browser/dom.js";

/** @type {(x: number, y: number, r: number) => string} */
export const ring = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
  book: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5v14",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3M12 8V4M9 13v1M15 13v1",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chat: "M7 5h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3h-5l-5 4v-4a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3",
  check: "M5 13l4 4L19 7",
  clock: `${ring(12, 12, 8)}M12 8v4l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  device: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M11 18h2",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${ring(12, 12, 3)}`,
  flag: "M6 21V4h12l-3 4 3 4H6",
  help: "M12 20C-3 10 7 0 12 8c5-8 15 2 0 12",
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  host: "M4 8l4 4 4-7 4 7 4-4-2 10H6z",
  key: `${ring(8, 15, 4)}M11 12l8-8M16 7l3 3`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: `${ring(5, 12, 1)}${ring(12, 12, 1)}${ring(19, 12, 1)}`,
  mute: "M4 10v4h3l5 4V6l-5 4zM16 10l4 4M20 10l-4 4",
  next: "M9 5l7 7-7 7",
  pause: "M9 5v14M15 5v14",
  pencil: "M4 20l1-4L16 5l3 3L8 19z",
  people: `${ring(9, 8, 3)}M3 19c0-7 12-7 12 0M16 5a3 3 0 0 1 0 6M18 14c2 1 3 3 3 5`,
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  print: "M7 8V4h10v4M7 17H4V8h16v9h-3M7 13h10v7H7z",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v6h-5",
  screen: "M3 5h18v12H3zM8 21h8",
  send: "M5 12L4 5l16 7-16 7 1-7h7",
  settings: `M4 8h8M18 8h2M4 16h2M12 16h8${ring(15, 8, 2.5)}${ring(9, 16, 2.5)}`,
  share: "M12 15V4M8 7l4-4 4 4M7 11H5v9h14v-9h-2",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9c1 2 1 4 0 6M19 7c2 3 2 7 0 10",
  sprout: "M12 20v-8c0-4-3-6-8-6 0 5 3 7 8 7M12 12c0-5 3-7 8-7 0 5-3 7-8 7",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  up: "M6 15l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * An icon from its own path, for one that is not in the set.
 * @param {string} d
 */
export function pathIcon(d) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d }),
  );
}

/** @param {IconName} name */
export const icon = (name) => pathIcon(PATHS[name]);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {import("../browser/dom.js").Attributes} [attributes]
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const named = { type: "button", class: "icon-button", "aria-label": label, title: label };
  return h("button", { ...named, onclick, ...attributes }, icon(name));
}
