// The prompt's box. It keeps its place, so that nothing moves under a finger. A long text that can be
// put away borrows the dial's room. Any other scrolls, and says so.

import { h, render } from "../browser/dom.js";

export class PromptBox {
  /** As it can scroll, it must take the keyboard. */
  element = h("div", { class: "prompt", tabindex: 0, onscroll: () => this.#signMore() });
  #fitted = "";
  #mayGrow = true;

  /** @param {Node} field lies over it while it has the focus */
  constructor(field) {
    this.place = h("div", { class: "prompt-place" }, this.element, field);
    new ResizeObserver(() => this.#fit()).observe(this.place);
    new ResizeObserver(() => this.#signMore()).observe(this.element);
  }

  /** @type {(content: import("../browser/dom.js").Child, mayGrow: boolean) => void} */
  show(content, mayGrow) {
    render(this.element, content);
    this.#mayGrow = mayGrow && Boolean(this.element.querySelector("button"));
  }

  /** Once all else is drawn, since it takes a layout. */
  settle() {
    const key = `${this.#mayGrow} ${this.element.textContent}`;
    if (key === this.#fitted) return;
    this.#fitted = key;
    this.#fit();
    this.element.scrollTop = 0;
    this.#signMore();
  }

  /** Its parts apart, so that no two words run together. */
  get text() {
    const parts = [...this.element.querySelectorAll("p")].flatMap((line) => [...line.childNodes]);
    return parts.map((part) => part.textContent).join(" ");
  }

  #fit() {
    const { element } = this;
    const { classList } = element.closest(".surface") ?? element;
    classList.toggle("long-prompt", false);
    classList.toggle(
      "long-prompt",
      this.#mayGrow && element.scrollHeight > element.clientHeight + 1,
    );
  }

  #signMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    this.place.classList.toggle("has-more", scrollHeight - scrollTop > clientHeight + 1);
  }
}
