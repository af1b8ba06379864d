// Changes to the game in progress, and the moment at which it becomes a kept game. Nothing here touches the screen.

import { today } from "./dates.js";
import { keepGames, keptGame, newId, playedInTime, startOn } from "./records.js";
import { isWin, wrongTiles } from "./rules.js";
import { EMPTY_BOARD, NEW_ROW, saveState, state } from "./state.js";
import { gameOf, usesHistory } from "./strategy.js";

const MOST_UNDONE = 100;
const CLEARED = { board: EMPTY_BOARD, earlier: [], finished: null };

export const startOfBoard = () => startOn(state.settings, state.board.date ?? today(), state.board.rejected);

/** The kept game whose result Play is showing. */
export const shownResult = () => (state.finished?.view === "result" ? keptGame(state.finished.id) : undefined);

/** The winning word need not be on the list: the player knows best what the game took. @param {Move[]} moves */
function endsInWin(moves) {
  const last = moves.at(-1);
  const isFirstWin = last && moves.findIndex(({ tiles }) => isWin(tiles)) === moves.length - 1;
  return Boolean(isFirstWin && !wrongTiles(last.guess, moves).length);
}

/** Whether the rows cannot all be right. @param {Move[]} moves */
export const isConflict = (moves) =>
  moves.some(({ tiles }) => isWin(tiles)) ? !endsInWin(moves) : !startOfBoard().reach(moves).fitting.length;

/** The rows of the board's game if it is over. A row that is all green counts at once. @param {Board} board */
function finalRows({ moves, word, tiles }) {
  const withCurrent = word && tiles ? [...moves, { guess: word, tiles }] : moves;
  const won = [moves, withCurrent].find(endsInWin);
  const isOutOfGuesses = moves.length >= gameOf(state.settings).maxGuesses && state.finished?.view !== "playing on";
  return won ?? (isOutOfGuesses && !isConflict(moves) ? moves : null);
}

/** Keeps the game and empties the board. A game that was reopened keeps its day and settings. @param {Move[]} moves */
function finish(moves) {
  const date = state.board.date ?? today();
  const settings = { ...state.settings, history: usesHistory(state.settings, date) };
  const reopened = state.finished?.view !== "result" && keptGame(state.finished?.id);
  const game = { ...(reopened || { id: newId(), date, settings, maxGuesses: gameOf(settings).maxGuesses }), moves };
  keepGames([game], { ...CLEARED, finished: { id: game.id, day: today(), view: "result" } });
}

/** @param {Partial<Board>} changes */
export function changeBoard(changes) {
  const board = { ...state.board, ...changes };
  board.date = board.moves.length ? (board.date ?? today()) : null;
  if (JSON.stringify(board) === JSON.stringify(state.board)) return;
  const rows = finalRows(board);
  if (rows) finish(rows);
  else saveState({ board, earlier: [...state.earlier, state.board].slice(-MOST_UNDONE) });
}

export function undoChange() {
  const board = state.earlier.at(-1);
  if (board) saveState({ board, earlier: state.earlier.slice(0, -1) });
}

export const isBoardEmpty = () => JSON.stringify(state.board) === JSON.stringify(EMPTY_BOARD);

/** Undo takes back a restart, unless the board held a kept game. */
export function restart() {
  if (state.finished) saveState(CLEARED);
  else changeBoard(EMPTY_BOARD);
}

/**
 * Puts the game that has just ended back on the board. It stays kept as it is, until the board ends it again.
 * @param {"correcting" | "playing on"} view
 */
export function reopen(view) {
  const game = shownResult();
  if (!game || !state.finished) return;
  const moves = playedInTime(game);
  const last = view === "correcting" ? moves.pop() : undefined;
  const row = last ? { word: last.guess, tiles: last.tiles } : NEW_ROW;
  saveState({ board: { ...EMPTY_BOARD, date: game.date, moves, ...row }, finished: { ...state.finished, view } });
}

/** A new day starts with an empty board, so that no tap can reach an earlier day's game. */
export function leaveEarlierGame() {
  const { finished } = state;
  if (finished && (finished.day !== today() || !keptGame(finished.id))) saveState(CLEARED);
}
