// Works out the present turn from the board.

import { advise, ask } from "./advice.js";
import { isConflict, startOfBoard } from "./board.js";
import { compare } from "./position.js";
import { saveState, state } from "./state.js";
import { trapAt } from "./hints.js";

/** @typedef {ReturnType<typeof presentTurn>} Turn */

/** A letter that was green there is green again, to save taps. @param {string} word @param {Move[]} moves */
function knownGreens(word, moves) {
  /** @param {string} letter @param {number} place */
  const wasGreen = (letter, place) =>
    moves.some((move) => move.tiles[place] === "G" && [...move.guess][place] === letter);
  return [...word].map((letter, place) => (wasGreen(letter, place) ? "G" : "B")).join("");
}

/**
 * The player may have played a word that the search showed, so it stays, even if the page is loaded again.
 * A `better` word that is found later is only offered.
 * @param {Position} position @returns {{advice: Advice, better: string | null}}
 */
function steadyAdvice(position) {
  const advice = advise(position);
  if (advice.source !== "search") return { advice, better: null };
  const key = JSON.stringify([state.settings, state.board.date, state.board.rejected, position.moves]);
  if (state.advised?.position !== key && advice.word) saveState({ advised: { position: key, word: advice.word } });
  const word = state.advised?.position === key ? state.advised.word : null;
  if (!word || word === advice.word) return { advice, better: null };
  const shown = ask(position, [word]);
  const isBest = Boolean(shown.outlook && advice.outlook?.isProved && compare(shown.outlook, advice.outlook) <= 0);
  const outlook = shown.outlook && { ...shown.outlook, isProved: isBest };
  const isPending = advice.isPending || shown.isPending;
  return { advice: { ...advice, outlook, isPending, word }, better: isPending || isBest ? null : advice.word };
}

/** There is no `advice` if the rows cannot all be right. `word` and `tiles` are those of the row to enter. */
export function presentTurn() {
  const { moves, word: entered, tiles: coloured } = state.board;
  const position = startOfBoard().reach(moves);
  const { advice, better } = isConflict(moves) ? { advice: null, better: null } : steadyAdvice(position);
  const word = advice && (entered ?? (state.coach && advice.source !== "own opening" ? null : advice.word));
  const tiles = word && (coloured ?? knownGreens(word, moves));
  const { isTrap, isPending } = trapAt(position, advice && !advice.isPending ? advice.outlook : null);
  return { moves, position, advice, better, word, tiles, isTrap, isBusy: Boolean(advice?.isPending || isPending) };
}
