// Works out the present turn from the board.

import { advise, ask } from "./advice.js";
import { startOfBoard } from "./days.js";
import { isWin, wrongTiles } from "./rules.js";
import { state } from "./state.js";
import { trapAt } from "./traps.js";
/** @import { Game } from "./data.js" */
/** @import { Outlook, Position } from "./position.js" */
/** @import { Move } from "./rules.js" */
/** @import { Row } from "./state.js" */

/**
 * @typedef {object} Turn
 * @property {"playing" | "won" | "conflict"} stage There is a row to enter; the last is all green; or the rows cannot
 *   all be right.
 * @property {boolean} isOver Whether the game is won, or its guesses are used up.
 * @property {Game} game
 * @property {Row[]} moves
 * @property {Position[]} positions Before each row, and after the last.
 * @property {Position} position
 * @property {string | null} word Of the row to enter, once there is one.
 * @property {string | null} tiles
 * @property {boolean} isOwn Whether that word is not the advice.
 * @property {boolean} isCoached Whether the advice is kept from the player.
 * @property {Outlook | null} advice
 * @property {boolean} isFixed Whether the advice is a tree's opening, and not compared with other words.
 * @property {string[]} replaced What was advised here before the search ended.
 * @property {Outlook | null} standing The outlook of `word`.
 * @property {string | null} trap Its pattern.
 * @property {boolean} isSearching Whether the advice or the standing may yet change.
 * @property {boolean} isBusy Whether anything may.
 */

/** After so many hints, the coach shows the word. */
export const LAST_HINT = 4;

/**
 * A letter that was green in a place is green there again, which saves some taps.
 * @param {string} word @param {Move[]} moves
 */
function knownGreens(word, moves) {
  /** @param {string} letter @param {number} place */
  const wasGreen = (letter, place) =>
    moves.some((move) => move.tiles[place] === "G" && [...move.guess][place] === letter);
  return [...word].map((letter, place) => (wasGreen(letter, place) ? "G" : "B")).join("");
}

/**
 * What is left of the player's opening, up to a word that the mode or the game refuses.
 * @param {Position} position
 */
function ownOpening(position) {
  const rest = position.restOf(state.opening).slice(0, position.guessesLeft);
  const end = rest.findIndex((word) => position.rowForbidding(word) >= 0 || position.setup.rejected.includes(word));
  return end < 0 ? rest : rest.slice(0, end);
}

/** @param {Position} position */
function rowToEnter(position) {
  const { board, coach } = state;
  const isCoached = coach && board.hints < LAST_HINT;
  const { outlook: advice, isFixed, replaced, isPending } = advise(position);
  const opening = ownOpening(position);
  const word = board.word ?? opening[0] ?? (isCoached ? null : (advice?.guess ?? null));
  const isOwn = word !== null && word !== advice?.guess;
  const isAllowed = word !== null && position.rowForbidding(word) < 0;
  const fixed = word === opening[0] ? opening : [word ?? ""];
  const own = isAllowed && !isCoached && (isOwn || fixed.length > 1) ? ask(position, fixed) : null;
  const trap = trapAt(position);
  const isSearching = isPending || Boolean(own?.isPending);
  return {
    word,
    tiles: word && (board.tiles ?? knownGreens(word, position.moves)),
    isOwn: isOwn || own !== null,
    isCoached,
    advice,
    isFixed,
    replaced,
    standing: own ? own.outlook : isAllowed && !isCoached ? advice : null,
    trap: trap.pattern,
    isSearching,
    isBusy: isSearching || trap.isPending,
  };
}

/** The board's positions and stage, for which the solver is not needed. */
export function readBoard() {
  const { moves } = state.board;
  const positions = startOfBoard().along(moves);
  const position = positions[moves.length];
  const winningRow = moves.findIndex(({ tiles }) => isWin(tiles));
  // The winning word need not be on the list: the player knows best what the game took.
  const isWon =
    winningRow >= 0 && winningRow === moves.length - 1 && !wrongTiles(moves[winningRow].guess, moves).length;
  /** @type {Turn["stage"]} */
  const stage = isWon ? "won" : winningRow >= 0 || !position.fitting.length ? "conflict" : "playing";
  const isOver = isWon || (stage === "playing" && !position.guessesLeft);
  return { stage, isOver, game: position.game, moves, positions, position };
}

/** @returns {Turn} */
export function presentTurn() {
  const board = readBoard();
  if (board.stage === "playing") return { ...board, ...rowToEnter(board.position) };
  const nothing = { word: null, tiles: null, advice: null, standing: null, trap: null, replaced: [] };
  return { ...board, ...nothing, isOwn: false, isCoached: false, isFixed: false, isSearching: false, isBusy: false };
}
