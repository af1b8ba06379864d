// Words and numbers as they are shown, and typed words as the game holds them.

import { LENGTH, USES_CAPITALS, games } from "./data.js";

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** Rounded down, so that a risk never shows as 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 0.99 && chance < 1) return "over 99%";
  return chance > 0 && chance < 0.01 ? "under 1%" : `${Math.floor(chance * 100 + 1e-9)}%`;
}

/** For a chance that is known only from below. @param {number} chance */
export const percentAtLeast = (chance) => `at least ${Math.floor(chance * 1000 + 1e-9) / 10}%`;

/** Never with a minus before a zero. @param {number} figure */
export const decimal = (figure, places = 2) => figure.toFixed(places).replace(/^-(?=[0.]+$)/, "");

/** Joins those of the sentences that apply. @param {unknown[]} sentences */
export const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {string} text */
export const capitals = (text) => (USES_CAPITALS ? text.toUpperCase() : text);

const SPELLINGS = new Map(games.flatMap((game) => game.spellings));

/** A word that is held without accents is shown as its list spelled it. @param {string} word */
export const display = (word) => capitals(SPELLINGS.get(word) ?? word);

/** @param {unknown} word @returns {word is string} */
export const isWord = (word) => typeof word === "string" && [...word].length === LENGTH;

/** @param {string} word */
const lowered = (word) => word.replaceAll("Σ", "σ").replaceAll("İ", "i").toLowerCase();

/** Greek and Hebrew have final forms of some letters. @param {string} word */
const withoutFinals = (word) => word.replace(/[ςךםןףץ]/g, (final) => "σכמנפצ"["ςךםןףץ".indexOf(final)]);

/** Ñ and Й are letters of their own. @param {string} word */
const withoutAccents = (word) =>
  word.replace(/[^ñй]/gu, (letter) => letter.normalize("NFD").replace(/[\u0300-\u036f]/g, "")).normalize("NFC");

/** The word as a list holds it, however its accents, its last letter or an I were typed. @param {string} text */
export function typedWord(text) {
  const typed = text.trim().normalize("NFC").replaceAll("’", "'");
  const [word, turkish] = [lowered(typed), lowered(typed.replaceAll("I", "ı"))];
  const ways = [turkish, word, word.replace(/σ$/, "ς"), withoutFinals(word), word.normalize("NFD")];
  if (!games.some((game) => game.hasAccents)) ways.push(...ways.map(withoutAccents));
  return ways.find((way) => games.some((game) => game.usage.has(way))) ?? word;
}

/** @param {string} text */
export const typedWords = (text) => (text.match(/[^\s,;]+/g) ?? []).map(typedWord);

/** Whether a word starts with some typed letters, whatever their accents. @param {string} word @param {string} start */
export const startsWith = (word, start) => withoutAccents(word).startsWith(withoutAccents(start));
