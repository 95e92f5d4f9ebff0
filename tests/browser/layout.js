// The text that a reader cannot read whole: cut off, covered, out of its box or broken in mid-word.

/** These are meant to scroll, and a reader expects it. */
const SCROLLERS =
  "html, .table-main, .dialog-body, .log-box, .chat-log, .review-column, .head-to-head, .has-more > .prompt";
/** A longer word may be wider than a phone. */
const LONGEST_WHOLE_WORD = 16;
const SLACK = 1.5;

const style = (node) => getComputedStyle(node);
const shows = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
const isFilled = (node) =>
  style(node).backgroundColor !== "rgba(0, 0, 0, 0)" || style(node).backgroundImage !== "none";
const isBox = (node) => isFilled(node) || Number.parseFloat(style(node).borderLeftWidth) > 0;
const saysThereIsMore = (node) =>
  style(node).textOverflow === "ellipsis" || style(node).webkitLineClamp !== "none";
const hidesAll = (node) =>
  style(node).clipPath !== "none" || (style(node).overflowX === "hidden" && node.clientWidth === 0);
const nameOf = (node) => `${node.localName}.${node.getAttribute("class") ?? ""}`;

function* upFrom(node) {
  for (let each = node; each; each = each.parentElement) {
    yield each;
    if (each.matches("dialog")) return;
  }
}

/** A line's box is higher than its letters. */
function linesOf(text, start = 0, end = text.length) {
  const range = new Range();
  range.setStart(text, start);
  range.setEnd(text, end);
  return [...range.getClientRects()]
    .filter(({ width }) => width > 1)
    .map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.2, width, height * 0.6));
}

function common(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
  return right - left > SLACK && bottom - top > SLACK
    ? new DOMRect(left, top, right - left, bottom - top)
    : null;
}

/** The part of a line that is in sight, and what is wrong with the rest. */
function inSight(whole, parent, mayShorten) {
  let [line, floats] = [whole, false];
  for (const node of upFrom(parent)) {
    // What is fixed to the screen has left the boxes around it.
    if (floats && !node.matches("html")) continue;
    floats = style(node).position === "fixed";
    const clips = style(node).overflowX !== "visible" || node.matches("html");
    if ((!clips && !isBox(node)) || node.matches("body") || style(node).display === "contents")
      continue;
    const box = node.matches("html")
      ? new DOMRect(0, 0, node.clientWidth, innerHeight)
      : node.getBoundingClientRect();
    const part = common(line, box);
    if (part && line.width - part.width < SLACK && line.height - part.height < SLACK) continue;
    const sideways = line.left < box.left - SLACK || line.right > box.right + SLACK;
    const scrolls = node.matches(SCROLLERS) && (!sideways || node.matches(".head-to-head"));
    if (!scrolls && !(mayShorten && saysThereIsMore(node)))
      return { fault: `${clips ? "is cut off by" : "spills out of"} ${nameOf(node)}` };
    if (!part) return {};
    line = part;
  }
  return { line };
}

/** A bar that stays while a long page scrolls under it hides nothing for good. */
const staysPut = (cover, parent) =>
  [...upFrom(cover)].some((node) => /fixed|sticky/.test(style(node).position)) &&
  [...upFrom(parent)].some(
    (node) => node.matches(SCROLLERS) && node.scrollHeight > node.clientHeight,
  );

function coverOf({ x, y, width, height }, parent) {
  for (const across of [0.1, 0.5, 0.9]) {
    const stack = document.elementsFromPoint(x + width * across, y + height / 2);
    const own = stack.findIndex((node) => node.contains(parent));
    const cover = stack
      .slice(0, Math.max(0, own))
      .find((node) => shows(node) && isFilled(node) && !staysPut(node, parent));
    if (cover) return cover;
  }
  return null;
}

function textsIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts.filter(
    ({ data, parentElement: parent }) =>
      data.trim() &&
      shows(parent) &&
      !parent.closest("svg, select, textarea") &&
      ![...upFrom(parent)].some(hidesAll),
  );
}

/** An ellipsis may shorten a name, but none of these phrases. */
export function layoutFaults(phrases) {
  // A note that lets taps through hides what is under it all the same.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  const [faults, seen] = [new Set(), []];
  for (const text of textsIn(
    [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body,
  )) {
    const parent = text.parentElement;
    const report = (fault) => faults.add(`"${text.data.trim().slice(0, 40)}" ${fault}`);
    const mayShorten = !phrases.includes(text.data.trim());
    for (const whole of linesOf(text)) {
      const { line, fault } = inSight(whole, parent, mayShorten);
      if (fault) report(fault);
      if (!line) continue;
      const cover = coverOf(line, parent);
      if (cover) report(`is covered by ${nameOf(cover)}`);
      const crossed = seen.find(
        (other) =>
          other.text !== text &&
          common(other.line, line) &&
          !staysPut(parent, other.text.parentElement) &&
          !staysPut(other.text.parentElement, parent),
      );
      if (crossed) report(`runs into "${crossed.text.data.trim().slice(0, 40)}"`);
      seen.push({ text, line });
    }
    for (const { 0: word, index } of text.data.matchAll(/[\p{sc=Latin}\d]+/gu)) {
      const tops = linesOf(text, index, index + word.length).map(({ top }) => Math.round(top));
      if (word.length <= LONGEST_WHOLE_WORD && new Set(tops).size > 1) report(`breaks "${word}"`);
    }
  }
  document.adoptedStyleSheets = [];
  return [...faults];
}
