/** Building and updating the DOM. Strings only ever become text. */

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/**
 * `onclick` and the like are listeners. `style` is an object of CSS properties, since the
 * Content-Security-Policy bars the attribute. Null and undefined leave an attribute out, and so
 * does false, except that `aria-*` gets "true" or "false".
 * @typedef {{[name: `on${string}`]: ((event: any) => unknown) | null | undefined} & Record<string, unknown>} Attributes
 */

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();

/** @type {WeakMap<Node, Node>} */
const standsFor = new WeakMap();

/** These hold no listener and no field, so one that looks the same is the same. */
const INERT = "button, button *, span[role=img]";

/** Buttons whose work is under way. They take no second press. */
const busy = new WeakSet();

/** @param {Event} event */
function dispatch(event) {
  const target = /** @type {EventTarget} */ (event.currentTarget);
  const pressed = event.type === "click" && target instanceof HTMLButtonElement;
  if (pressed && busy.has(target)) return;
  const work = listeners.get(target)?.[event.type]?.(event);
  if (!(pressed && work instanceof Promise)) return;
  busy.add(target);
  work.finally(() => busy.delete(target));
}

/**
 * @param {Element} element
 * @param {Record<string, (event: Event) => unknown>} byType
 */
function listen(element, byType) {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/** @type {(children: Child | Child[], found?: Node[]) => Node[]} */
function nodes(children, found = []) {
  if (Array.isArray(children)) for (const child of children) nodes(child, found);
  else if (children instanceof Node) found.push(children);
  else if (children !== null && children !== undefined && children !== false)
    found.push(document.createTextNode(String(children)));
  return found;
}

/**
 * Taking a `data-own` node off the page would end the typing or the tap that is under way in it.
 * So it stays there, and the fresh element gets a stand-in, which `render` knows.
 * @param {Node} node
 */
function leaveOnPage(node) {
  if (!(node.isConnected && node instanceof Element && node.hasAttribute("data-own"))) return node;
  const standIn = document.createElement("template");
  standsFor.set(standIn, node);
  return standIn;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | null} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  /** @type {Record<string, any> | undefined} */
  let byType;
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") byType = { ...byType, [name.slice(2)]: value };
    else if (name === "style") {
      for (const [key, css] of Object.entries(value)) element.style.setProperty(key, String(css));
    } else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  if (byType) listen(element, byType);
  if (children.length > 0) element.append(...nodes(children).map(leaveOnPage));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = null, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = null, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Make `parent` hold `children`, keeping the nodes that are there where it can, so that focus,
 * typing, scrolling and a click in progress survive. Siblings that come and go need a `data-key`.
 * A node marked `data-own` is put in as it is and never looked into. One marked `data-host` keeps
 * the children that it has. Listeners must reach their element through the event, as the one they
 * were built with may be dropped.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  reconcile(parent, nodes(children));
  // Moving a node takes its focus away.
  if (focused !== document.activeElement && focused instanceof HTMLElement) focused.focus();
}

/**
 * Setting an attribute to the value that it has can still cost a new layout.
 * @type {(node: Element, name: string, value: string) => void}
 */
export function patch(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** @typedef {(name: string, inputs: unknown, draw: () => HTMLElement) => HTMLElement} Keep */

/**
 * `keep(name, inputs, draw)` gives the same element every time, and draws it again only when the
 * JSON of `inputs` has changed. They must cover all that it shows and that its listeners read.
 * @returns {Keep}
 */
export function keeper() {
  /** @type {Map<string, {element: HTMLElement, key: string}>} */
  const kept = new Map();
  return (name, inputs, draw) => {
    const [old, key] = [kept.get(name), JSON.stringify(inputs)];
    if (old?.key === key) return old.element;
    const fresh = draw();
    fresh.toggleAttribute("data-own");
    if (old) update(old.element, fresh);
    const element = old?.element ?? fresh;
    kept.set(name, { element, key });
    return element;
  };
}

/** For work that must not hold up the answer to a tap. A hidden page paints nothing. */
export const afterPaint = (/** @type {() => void} */ work) =>
  document.hidden ? work() : requestAnimationFrame(() => setTimeout(work));

/** Quicker than copying `childNodes`, and this runs for every node on every tap. */
function childrenOf(/** @type {Node} */ parent) {
  const children = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

/** @type {(parent: Element, children: Node[]) => void} */
function reconcile(parent, children) {
  const spare = childrenOf(parent);
  const wanted = children.map((child) => {
    const fresh = standsFor.get(child) ?? child;
    const index = spare.findIndex((old) => matches(old, fresh));
    if (index < 0) return withOwnNodes(fresh);
    const [old] = spare.splice(index, 1);
    if (old !== fresh) update(old, fresh);
    return old;
  });
  for (const old of spare) if (old.parentNode === parent) old.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} fresh */
function withOwnNodes(fresh) {
  if (fresh instanceof Element)
    for (const each of fresh.querySelectorAll("template"))
      each.replaceWith(standsFor.get(each) ?? each);
  return fresh;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function matches(old, fresh) {
  if (old === fresh) return true;
  if (old.nodeName !== fresh.nodeName) return false;
  if (!(old instanceof Element && fresh instanceof Element)) return true;
  if (old.hasAttribute("data-own") || fresh.hasAttribute("data-own")) return false;
  return old.getAttribute("data-key") === fresh.getAttribute("data-key");
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const model = /** @type {HTMLElement} */ (fresh);
  if (listeners.has(old) || listeners.has(model)) listen(old, listeners.get(model) ?? {});
  if (model.matches(INERT) && old.isEqualNode(model)) return;
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice.
    if (!model.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name) ?? "";
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  const chosen = model instanceof HTMLSelectElement ? model.value : "";
  if (!model.hasAttribute("data-host")) reconcile(old, childrenOf(model));
  if (old instanceof HTMLInputElement) old.checked = model.hasAttribute("checked");
  if (old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
}

/** The topmost modal dialog, or the body: everything else is covered and inert. */
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
