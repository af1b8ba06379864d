// Turns a state of version 1 or 2 into one of version 3.

import { games } from "./data.js";
import { answerOf } from "./rules.js";
import { FIRST_SETTINGS, gameOf, openingOf, settingsFor, treesWithRules } from "./strategy.js";
import { display } from "./text.js";

/**
 * @typedef {Omit<Board, "date"> & {id?: number}} OldBoard Version 1 had no `id` and no `hints`.
 * @typedef {{id: number, date: string, tree: string, moves: Move[]}} OldGame
 * @typedef {{version: 1 | 2, tree: string, opening: string[], board: OldBoard, earlier: OldBoard[], games?: OldGame[],
 *   coach?: boolean, within?: boolean, history?: boolean, pasted?: State["pasted"]}} OldState
 */

/**
 * Those versions named the rules only in a tree's title, such as "nyt · Hard mode, never lose · LEAST".
 * @param {string} title @param {boolean} history @returns {Settings}
 */
function settingsInTitle(title, history) {
  const [opening, rules = "", name] = title.split(" · ").reverse();
  const game = games.find(({ id }) => id === name) ?? games[0];
  const own = /own vocabulary/i.test(rules) && [...game.vocabularies.keys()].find((key) => key.startsWith("own"));
  /** @type {Settings} */
  const settings = {
    game: game.id,
    mode: /hard mode/i.test(rules) ? "hard" : /strict mode/i.test(rules) ? "strict" : "normal",
    words: /familiar/i.test(rules) ? "familiar" : own || "clean",
    safe: /never lose/i.test(rules),
    within: Number(rules.match(/within (\d+)/)?.[1]) || null,
    tree: null,
    opening: [],
    history,
  };
  const tree = treesWithRules(settings).find((each) => openingOf(each).map(display).join(" ") === opening);
  return { ...settings, tree: tree ? settingsFor(tree).tree : null };
}

/** @param {Move[]} moves */
const plainMoves = (moves) => moves.map(({ guess, tiles }) => ({ guess, tiles }));

/** @param {State | OldState} saved @returns {Partial<State>} */
export function migrated(saved) {
  if (saved.version !== 1 && saved.version !== 2) return /** @type {State} */ (saved);
  const old = /** @type {OldState} */ (saved);
  const { coach = false, history = true, games: oldGames = [], pasted = [] } = old;
  const chosen = settingsInTitle(old.tree, history);
  const settings = { ...chosen, within: chosen.within ?? (old.within ? 3 : null), opening: old.opening };

  /** @type {(id: string, date: string | null, settings: Settings, moves: Move[]) => KeptGame} */
  const keptGame = (id, date, settings, moves) => {
    return { id, date, settings, maxGuesses: gameOf(settings).maxGuesses, moves: plainMoves(moves) };
  };
  /** @param {OldBoard} board */
  const isOver = ({ id, moves }) =>
    answerOf(moves) !== null ||
    (moves.length >= gameOf(settings).maxGuesses && (!id || oldGames.some((game) => game.id === id)));
  /** @param {OldBoard} board @returns {Board} */
  const newBoard = ({ moves, rejected, word, tiles, hints = 0 }) => {
    return { date: null, moves: plainMoves(moves), rejected, word, tiles, hints };
  };

  // Version 1 kept no games. Those that were finished under it are on the board, or among those that Undo brings back.
  const boards = [...old.earlier, old.board];
  const unkept = boards.filter(
    (board, index) =>
      isOver(board) &&
      !board.id &&
      !boards[index + 1]?.moves.length &&
      !oldGames.some(({ moves }) => JSON.stringify(plainMoves(moves)) === JSON.stringify(plainMoves(board.moves))),
  );
  const sinceLastGame = boards.slice(boards.findLastIndex(isOver) + 1).map(newBoard);
  return {
    version: 3,
    isWelcomed: true,
    coach,
    settings,
    firstTree: FIRST_SETTINGS.tree,
    board: sinceLastGame.at(-1) ?? newBoard({ moves: [], rejected: [], word: null, tiles: null, hints: 0 }),
    earlier: sinceLastGame.slice(0, -1),
    games: [
      ...unkept.map(({ moves }, index) => keptGame(`v1-${index}`, null, settings, moves)),
      ...oldGames.map(({ id, date, tree, moves }) => keptGame(`v2-${id}`, date, settingsInTitle(tree, history), moves)),
    ],
    pasted,
  };
}
