// What the player has entered and chosen. It is kept in the browser between visits, and shared by its tabs.

import { ARE_TREES_NAMED, LENGTH } from "./data.js";
import { isDay } from "./dates.js";
import { migrated } from "./migration.js";
import { MODES } from "./rules.js";
import { FIRST_SETTINGS, isOffered } from "./strategy.js";
import { isWord } from "./text.js";

/**
 * @typedef {object} Board The game in progress. Undo acts on this alone, and never on a kept game.
 * @property {string | null} date The day on which its first row was entered.
 * @property {Move[]} moves The finished rows.
 * @property {string[]} rejected The words that the game refused.
 * @property {string | null} word Of the row being entered; null while that row shows the advice.
 * @property {string | null} tiles Null until a tile is touched.
 * @property {number} hints How many the coach has given for that row.
 *
 * @typedef {object} KeptGame A finished game. The answer of a lost one, if it is known, is a row past the limit.
 * @property {string} id
 * @property {string | null} date Null for a game from version 1, which stored no days.
 * @property {Settings} settings
 * @property {number} maxGuesses
 * @property {Move[]} moves
 *
 * @typedef {{id: string, day: string, view: "result" | "correcting" | "playing on"}} Finished
 * @typedef {typeof state} State
 */

const VERSION = 3;
// A browser has one store for all the files on a disk or host, so each page has keys of its own. Each version has
// its own too, so that an older copy of the page cannot write over a newer state.
const PLACE = `wordle-tree ${location.pathname.replace(/index\.html$/, "")}`;
const VERSION_2_KEY = `${PLACE}#${LENGTH}`;
const KEY = `${VERSION_2_KEY} v${VERSION}`;
export const REVIEWS_KEY = `${KEY} reviews`;
// High contrast is for the player's eyes, so all pages share it.
const CONTRAST_KEY = "wordle-tree-contrast";

export const NEW_ROW = { word: null, tiles: null, hints: 0 };
/** @type {Board} */
export const EMPTY_BOARD = { date: null, moves: [], rejected: [], ...NEW_ROW };

export const state = {
  version: VERSION,
  isWelcomed: false,
  coach: false,
  settings: FIRST_SETTINGS,
  firstTree: FIRST_SETTINGS.tree, // Of the page as it was when the settings were chosen.
  board: EMPTY_BOARD,
  earlier: /** @type {Board[]} */ ([]), // The boards that Undo brings back.
  advised: /** @type {{position: string, word: string} | null} */ (null), // The word shown last, which must stay.
  finished: /** @type {Finished | null} */ (null), // The kept game that the board ended last, and on which day.
  games: /** @type {KeptGame[]} */ ([]), // In order of date.
  pasted: /** @type {{word: string, date: string | null}[]} */ ([]), // Past answers.
};

/** What the player must be told about storage. */
export const storage = { isFailing: false, wasDamaged: false };
/** The stored text that `state` has taken in. @type {string | null} */
let knownText = null;

/** Null if `work` throws. @template Value @param {() => Value} work */
export function orNull(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** Some browsers deny storage to a page that is opened from disk. @param {string} key */
export const readText = (key) => orNull(() => localStorage.getItem(key));

/** Returns whether it was stored. @param {string} key @param {string} text */
export const writeText = (key, text) => orNull(() => localStorage.setItem(key, text)) !== null;

/** @param {string} tiles */
const areTiles = (tiles) => isWord(tiles) && /^[BYG]+$/.test(tiles);
/** @param {Move} move */
const isMove = ({ guess, tiles }) => isWord(guess) && areTiles(tiles);

/** @param {Board} board */
function isBoard({ date, moves, rejected, word, tiles }) {
  const isRow = word === null ? tiles === null : isWord(word) && (tiles === null || areTiles(tiles));
  return isRow && (date === null || isDay(date)) && rejected.every(isWord) && moves.every(isMove);
}

/** @param {Settings} settings */
const areSettings = ({ game, mode, words, within, opening }) =>
  [game, words].every((name) => typeof name === "string") &&
  MODES.includes(mode) &&
  (within === null || (Number.isInteger(within) && within > 0)) &&
  opening.every(isWord);

/** @param {KeptGame} game */
export function isKeptGame({ date, settings, maxGuesses, moves }) {
  const hasMoves = moves.length > 0 && moves.every(isMove);
  return hasMoves && (date === null || isDay(date)) && areSettings(settings) && maxGuesses > 0;
}

/** The sound parts of a stored text. If it has other parts, a copy of it is set aside. @param {string} text */
function soundParts(text) {
  const saved = orNull(() => migrated(JSON.parse(text)));
  const parts = { ...(saved?.version === VERSION && saved) };
  const checks = {
    settings: () => areSettings(/** @type {Settings} */ (parts.settings)),
    board: () => isBoard(/** @type {Board} */ (parts.board)),
    earlier: () => parts.earlier?.every(isBoard),
    pasted: () => parts.pasted?.every(({ word }) => isWord(word)),
  };
  const damaged = Object.entries(checks).filter(([, check]) => !orNull(check));
  for (const [name] of damaged) delete parts[/** @type {keyof State} */ (name)];
  const games = orNull(() => parts.games?.filter((game) => orNull(() => isKeptGame(game)))) ?? state.games;
  if (damaged.length || games.length !== saved?.games?.length) {
    storage.wasDamaged = true;
    writeText(`${KEY} unread ${text.length}`, text);
  }
  return { ...parts, games };
}

/** Takes in what another tab has stored. Games that this tab could not store are not given up for it. */
function catchUp() {
  const text = readText(KEY);
  if (text === null || text === knownText) return;
  const [ours, theirs] = [storage.isFailing ? state.games : [], soundParts(text)];
  const games = [...theirs.games.filter(({ id }) => !ours.some((game) => game.id === id)), ...ours];
  knownText = text;
  Object.assign(state, theirs, { games });
}

/** @param {Partial<State> | ((state: State) => Partial<State>)} changes A function sees what other tabs have stored. */
export function saveState(changes) {
  catchUp();
  Object.assign(state, typeof changes === "function" ? changes(state) : changes);
  const text = JSON.stringify(state);
  // If the store is full, the cached reviews give way: they can be worked out again.
  storage.isFailing = !(writeText(KEY, text) || (writeText(REVIEWS_KEY, "") && writeText(KEY, text)));
  if (!storage.isFailing) knownText = text;
}

/** Version 1's key ended in the names of the page's trees, which may since have changed. */
function olderText() {
  const version1Keys = (orNull(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(`${PLACE} `));
  return [VERSION_2_KEY, ...version1Keys].map(readText).find(Boolean);
}

export function loadState() {
  const older = readText(KEY) === null && olderText();
  if (older) saveState(soundParts(older));
  catchUp();
  // A page that was exported again with other trees starts with the first of them.
  const hasOtherTrees = ARE_TREES_NAMED && state.firstTree !== FIRST_SETTINGS.tree;
  if (hasOtherTrees || !isOffered(state.settings)) {
    const { opening, history } = state.settings;
    saveState({ settings: { ...FIRST_SETTINGS, opening, history }, firstTree: FIRST_SETTINGS.tree });
  }
}

/** Follows what other tabs store, also while this one was asleep. @param {() => void} onChange */
export function followOtherTabs(onChange) {
  const refresh = () => {
    catchUp();
    onChange();
  };
  window.addEventListener("storage", ({ key }) => (key === KEY || key === CONTRAST_KEY) && refresh());
  window.addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

let hasContrast = false;
export const wantsContrast = () => (readText(CONTRAST_KEY) ?? String(hasContrast)) === "true";

/** @param {boolean} wanted */
export function saveContrast(wanted) {
  hasContrast = wanted;
  writeText(CONTRAST_KEY, String(wanted));
}
