// The pieces that every view is made of. Words only ever enter the page as text nodes.

import { trees } from "./data.js";
import { chosenTree, wantsContrast } from "./state.js";

/** @typedef {Node | string} Child */

/** @param {string} colour */
export function colourName(colour) {
  const names = wantsContrast() ? ["grey", "blue", "orange"] : ["grey", "yellow", "green"];
  return names["BYG".indexOf(colour)];
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/**
 * An input or a button.
 * @param {string} id
 */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {ParentNode | undefined} parent @param {string} selector */
export const allIn = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...(parent?.querySelectorAll(selector) ?? [])]);

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");
/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
/**
 * Rounded down, so that a risk never shows as 100%.
 * @param {number} chance
 */
export const percent = (chance) => (chance < 1 ? `${Math.min(999, Math.floor(chance * 1000 + 1e-9)) / 10}%` : "100%");
/**
 * Two decimals, and never -0.00.
 * @param {number} figure
 */
export const decimal = (figure) => figure.toFixed(2).replace(/^-(?=0\.00)/, "");

// Capitals would merge or split letters of other alphabets: ı and i, σ and ς, ß.
const useCapitals = trees.every(({ game }) => /^[!-~]+$/.test(game.guesses.join("")));
/** @param {string} text */
export const capitals = (text) => (useCapitals ? text.toUpperCase() : text);
/**
 * A game that folds accents holds bare words, and shows them as its list spelled them.
 * @param {string} word
 */
export const display = (word) => capitals(chosenTree().game.spellings.get(word) ?? word);

const ACCENT_BLIND = new Intl.Collator("es", { sensitivity: "base" }); // Spanish keeps ñ apart from n.

/**
 * Whether the game takes the typed text for the text that it holds.
 * @param {string} held @param {string} typed
 */
export const isSame = (held, typed) =>
  held === typed || (chosenTree().game.spellings.size > 0 && ACCENT_BLIND.compare(held, typed) === 0);

/** @param {string} text */
export function typedWord(text) {
  const word = text.trim().normalize("NFC").replaceAll("İ", "i").toLowerCase();
  const { guesses, spellings, usage } = chosenTree().game;
  return usage.has(word) || !spellings.size ? word : (guesses.find((held) => isSame(held, word)) ?? word);
}

/** @param {string} text */
export const typedWords = (text) =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(typedWord);

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} className @param {Child[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} className @param {() => void} onClick @param {Child[]} children */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** @param {string} id @param {() => void} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * Text that has not changed is left alone, or a screen reader would say it again.
 * @param {string} id @param {string} text
 */
export function showText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {string} id @param {string} problem @param {string} otherwise */
export function showOutcome(id, problem, otherwise = "") {
  showText(id, problem || otherwise);
  byId(id).classList.toggle("problem", Boolean(problem));
}

/** @param {string} id @param {(string | false | null | undefined)[]} notes */
export const showNotes = (id, notes) =>
  byId(id).replaceChildren(...notes.flatMap((note) => (note ? [element("p", "", note)] : [])));

/** @param {string} letter @param {string} colour */
export function tile(letter, colour) {
  const made = element("span", "tile", capitals(letter));
  made.dataset.colour = colour;
  return made;
}

/**
 * A row that cannot be changed. Without a guess it shows the feedback alone.
 * @param {{guess?: string, tiles: string}} move
 */
export function tileRow({ guess = "", tiles }) {
  const [letters, colours] = [[...guess], [...tiles]];
  const row = element("span", "row", ...colours.map((each, place) => tile(letters[place] ?? "", each)));
  row.dir = "auto";
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", `${guess} ${colours.map(colourName).join(", ")}`);
  return row;
}

/**
 * Each figure is a name, a value and, unless that is whole, its decimals.
 * @param {[string, number, number?][]} figures
 */
export function figureList(figures) {
  const pairs = figures.map(([name, value, decimals]) => {
    const shown = element("data", "", decimals ? value.toFixed(decimals) : number(value));
    shown.value = String(value);
    return element("div", "", element("dt", "", name), element("dd", "", shown));
  });
  return element("dl", "figures", ...pairs);
}

/**
 * A list of the first of the words, and of how many more there are of `count` in all.
 * @param {string[]} words @param {number} most @param {(word: string) => Child} show
 */
export function wordList(words, most, count = words.length, show = display) {
  const items = words.slice(0, most).map((word) => element("li", "", show(word)));
  if (count > items.length) items.push(element("li", "more", `and ${number(count - items.length)} more`));
  return element("ul", "words", ...items);
}
