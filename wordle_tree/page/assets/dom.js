// The pieces that every screen is made of. Words only ever enter the page as text nodes.

import { games } from "./data.js";
import { capitals, number } from "./text.js";
import { colourName } from "./wording.js";

/**
 * @typedef {{tag: string, props: Props, children: Child[]}} View A description of an element, for `render`.
 * @typedef {View | string | number | false | null | undefined} Child
 * @typedef {{[name: string]: any}} Props Attributes, handlers such as `onclick`, `checked` and CSS variables.
 */

/** @param {any} child @returns {child is View} */
const isView = (child) => Boolean(child?.tag);

/** @param {string} selector A tag and its classes, as in "p.quiet". @param {(Props | Child | Child[])[]} rest */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = /** @type {Props} */ (rest[0]?.constructor === Object && !isView(rest[0]) ? rest.shift() : {});
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: /** @type {Child[]} */ (rest.flat()) };
}

/** @type {WeakMap<Element, Props>} */
const propsOf = new WeakMap();

/** @param {HTMLElement} node @param {Props} props */
function setProps(node, props) {
  const before = propsOf.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name] ?? false;
    if (name.startsWith("on") || name === "checked") Object.assign(node, { [name]: value || null });
    else if (value === (before[name] ?? false)) continue;
    else if (name.startsWith("--")) node.style.setProperty(name, value === false ? null : value);
    else if (value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  propsOf.set(node, props);
}

/**
 * Makes an element's children match the views. Those that can be are updated in place, so that a reply of the solver
 * in the middle of a tap cannot swallow the tap or move the focus.
 * @param {Element | string} target An element or its id. @param {(Child | Child[])[]} views
 */
export function render(target, ...views) {
  const [parent, children] = [typeof target === "string" ? byId(target) : target, views.flat()];
  children.forEach((child, index) => {
    let node = parent.childNodes[index];
    if (node?.nodeName !== (isView(child) ? child.tag.toUpperCase() : "#text")) {
      const made = isView(child) ? document.createElement(child.tag) : document.createTextNode("");
      if (node) node.replaceWith(made);
      else parent.append(made);
      node = made;
    }
    if (isView(child)) {
      setProps(/** @type {HTMLElement} */ (node), child.props);
      return render(/** @type {HTMLElement} */ (node), child.children);
    }
    const text = child === false ? "" : String(child ?? "");
    // Text that has not changed is left alone, or a screen reader would say it again.
    if (node.nodeValue !== text) node.nodeValue = text;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** An input or a button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id @param {() => void} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/** @param {Record<string, (event: Event) => void>} handlerById */
export function onClicks(handlerById) {
  for (const [id, act] of Object.entries(handlerById)) byId(id).addEventListener("click", act);
}

/** Set for the whole page, since a row without letters must run the same way as one with them. */
export const DIRECTION = /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(games[0].answers[0]) ? "rtl" : "ltr";

/** A row that cannot be changed. @param {{guess: string, tiles: string}} move */
export function tileRow({ guess, tiles }) {
  const label = `${guess}: ${[...tiles].map(colourName).join(", ")}`;
  const letters = [...guess].map((letter, place) => h("span.tile", { "data-colour": tiles[place] }, capitals(letter)));
  return h("span.row", { dir: DIRECTION, role: "img", "aria-label": label }, letters);
}

/** @param {Record<string, string | number>} figures */
export const figureList = (figures) =>
  h("dl.figures", ...Object.entries(figures).map(([name, value]) => h("div", h("dt", name), h("dd", value))));

/** How many games took each number of guesses. @param {number[]} scores @param {number} maxGuesses */
export function distribution(scores, maxGuesses) {
  const inTime = Math.min(maxGuesses, Math.max(6, ...new Set(scores)));
  const counts = Array.from({ length: inTime }, (_, row) => scores.filter((score) => score === row + 1).length);
  const lost = scores.filter((score) => score > maxGuesses).length;
  const bars = [...counts, ...(lost ? [lost] : [])].map((count, row) => {
    const label = `${row < inTime ? `Won in ${row + 1}` : "Lost"}: ${count}`;
    const bar = h("span.bar", { "--share": count / Math.max(1, lost, ...counts) });
    const props = { class: row >= inTime && "lost", "aria-label": label };
    return h("li", props, h("b", row < inTime ? row + 1 : "X"), bar, number(count));
  });
  return h("ol.distribution", bars);
}

/** @param {string[]} shown @param {number} count How many words there are in all. */
export function wordList(shown, count) {
  const more = count > shown.length && h("li.more", `and ${number(count - shown.length)} more`);
  return h("ul.words", ...shown.map((word) => h("li", word)), more);
}
