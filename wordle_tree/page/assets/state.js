// What the player has entered and chosen, kept in the browser between visits and shared by its tabs.

import { LENGTH, pageName, strategies } from "./data.js";
/** @import { Review } from "./grades.js" */
/** @import { Move } from "./rules.js" */

/**
 * @typedef {Move & {advised?: string}} Row
 *
 * @typedef {object} Board
 * @property {number} id That of its game, once it is finished.
 * @property {Row[]} moves The finished rows.
 * @property {string[]} rejected The words that the game refused.
 * @property {string | null} word Of the row being entered; null while it shows the advice.
 * @property {string | null} tiles Null until a tile is touched.
 * @property {number} hints How many the coach has given for that row.
 *
 * @typedef {object} Played A finished game. A lost one has its answer, if that is known, as a row past the limit.
 * @property {number} id
 * @property {string} date
 * @property {string} tree
 * @property {Move[]} moves
 * @property {Review} [review]
 *
 * @typedef {object} State
 * @property {number} version
 * @property {string} tree The chosen tree's title.
 * @property {string[]} opening
 * @property {boolean} coach
 * @property {boolean} within
 * @property {boolean} history
 * @property {Board} board
 * @property {Board[]} earlier The boards that Undo brings back.
 * @property {Played[]} games
 * @property {{word: string, date: string | null}[]} pasted Past answers.
 */

const VERSION = 2;
// A browser has one store for all the files on a disk or host, so each page has a key of its own.
const PLACE = `wordle-tree ${location.pathname.replace(/index\.html$/, "")}`;
const KEY = `${PLACE}#${LENGTH}`;
const CONTRAST_KEY = "wordle-tree-contrast";
const MOST_UNDONE = 100;

export const NEW_ROW = { word: null, tiles: null, hints: 0 };
const EMPTY_BOARD = { moves: [], rejected: [], ...NEW_ROW };

/** @type {State} */
const FIRST_STATE = {
  version: VERSION,
  tree: strategies[0].title,
  opening: [],
  coach: false,
  within: false,
  history: true,
  board: { id: 0, ...EMPTY_BOARD },
  earlier: [],
  games: [],
  pasted: [],
};

/**
 * Null if `use` fails. Some browsers deny storage to a page opened from disk.
 * @template T @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {unknown} word */
export const isWord = (word) => typeof word === "string" && [...word].length === LENGTH;
/** @param {string} tiles */
const areTiles = (tiles) => isWord(tiles) && /^[BYG]+$/.test(tiles);
/** @param {Move} move */
const isMove = ({ guess, tiles }) => isWord(guess) && areTiles(tiles);

/** @param {Board} board */
function isBoard({ moves, rejected, word, tiles }) {
  const isRowSound = word === null ? tiles === null : isWord(word) && (tiles === null || areTiles(tiles));
  return isRowSound && rejected.every(isWord) && moves.every(isMove);
}

/** @param {State} saved */
const isSound = ({ version, tree, opening, board, earlier, games, pasted }) =>
  version === VERSION &&
  typeof tree === "string" &&
  [...opening, ...pasted.map(({ word }) => word)].every(isWord) &&
  [board, ...earlier].every(isBoard) &&
  games.every(({ date, moves }) => Date.parse(date) && moves.length && moves.every(isMove));

/** @param {State} saved @returns {State} */
function fromVersion1(saved) {
  /** @param {Board} board */
  const upgraded = (board) => ({ ...board, id: 0, hints: 0 });
  return {
    ...FIRST_STATE,
    ...saved,
    version: VERSION,
    board: upgraded(saved.board),
    earlier: saved.earlier.map(upgraded),
  };
}

/** @param {string} key */
const readState = (key) =>
  withStorage((storage) => {
    const saved = JSON.parse(storage.getItem(key) ?? "");
    const upgraded = saved.version === 1 ? fromVersion1(saved) : saved;
    return isSound(upgraded) ? /** @type {State} */ (upgraded) : null;
  });

/** Version 1's key ended in the names of the page's trees, which may since have changed. */
function firstState() {
  const [text, saved] = [withStorage((storage) => storage.getItem(KEY)), readState(KEY)];
  if (text && !saved) withStorage((storage) => storage.setItem(`${KEY} unread`, text));
  const oldKeys = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(`${PLACE} `));
  return saved ?? [`${PLACE} ${pageName}`, ...oldKeys].map(readState).find(Boolean) ?? FIRST_STATE;
}

/** @type {State} */
export const state = { ...firstState() };

/** @param {Partial<State>} changes */
export function saveState(changes) {
  Object.assign(state, changes);
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(state)));
}

/**
 * Takes in what other tabs save, also while this one was asleep.
 * @param {() => void} onChange
 */
export function followOtherTabs(onChange) {
  const catchUp = () => {
    Object.assign(state, readState(KEY));
    onChange();
  };
  window.addEventListener("storage", ({ key }) => (key === KEY || key === CONTRAST_KEY) && catchUp());
  window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}

/** @param {Partial<Board>} changes */
export function changeBoard(changes) {
  const board = { ...state.board, ...changes };
  if (JSON.stringify(board) === JSON.stringify(state.board)) return;
  saveState({ board, earlier: [...state.earlier, state.board].slice(-MOST_UNDONE) });
}

export function undoChange() {
  const board = state.earlier.at(-1);
  if (board) saveState({ board, earlier: state.earlier.slice(0, -1) });
}

export const newId = () =>
  1 + [state.board, ...state.earlier, ...state.games].reduce((most, { id }) => Math.max(most, id), 0);

export function isBoardEmpty() {
  const { moves, rejected, word, hints } = state.board;
  return !moves.length && !rejected.length && word === null && !hints;
}

export function clearBoard() {
  if (!isBoardEmpty()) changeBoard({ id: newId(), ...EMPTY_BOARD });
}

/**
 * The tree of that title or, after an export with other openers, the one with its rules.
 * @param {string} title
 */
export function treeCalled(title) {
  /** @param {string} text */
  const rules = (text) => text.split(" · ").at(-2);
  return (
    strategies.find((tree) => tree.title === title) ??
    strategies.find((tree) => rules(tree.title) === rules(title)) ??
    strategies[0]
  );
}

export const chosenTree = () => treeCalled(state.tree);

// High contrast is for the player's eyes, so all pages share it.
let hasContrast = false;
export const wantsContrast = () => withStorage((storage) => storage.getItem(CONTRAST_KEY) === "true") ?? hasContrast;

/** @param {boolean} wanted */
export function saveContrast(wanted) {
  hasContrast = wanted;
  withStorage((storage) => storage.setItem(CONTRAST_KEY, String(wanted)));
}
