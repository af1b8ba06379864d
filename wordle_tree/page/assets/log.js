// The games that the player has finished, and their reviews.

import { dayAfter, startOfGame, today } from "./days.js";
import { reviewOf, whyNoReview } from "./grades.js";
import { answerOf } from "./rules.js";
import { saveState, state, treeCalled } from "./state.js";
import { attempt } from "./thinker.js";
import { readBoard } from "./turn.js";
/** @import { Review } from "./grades.js" */
/** @import { Played } from "./state.js" */

const DAYS_IN_A_MONTH = 30;

/** @param {Played} game */
export const isRecent = ({ date }) => date > dayAfter(today(), -DAYS_IN_A_MONTH);

/**
 * Only the reviews of the last month are kept, since every tap saves them all.
 * @param {Played} game
 */
export function keepGame(game) {
  const others = state.games
    .filter(({ id }) => id !== game.id)
    .map((each) => (isRecent(each) ? each : { ...each, review: undefined }));
  saveState({ games: [...others, game].sort((one, other) => one.date.localeCompare(other.date) || one.id - other.id) });
}

/** @param {number} id */
export const dropGame = (id) => saveState({ games: state.games.filter((game) => game.id !== id) });

/** The game on the board, as it is or would be kept. @returns {Played} */
export function gameOnBoard() {
  const { id } = state.board;
  const moves = state.board.moves.map(({ guess, tiles }) => ({ guess, tiles }));
  const kept = state.games.find((game) => game.id === id);
  const isSame = JSON.stringify(kept?.moves) === JSON.stringify(moves);
  return kept && isSame ? kept : { id, date: kept?.date ?? today(), tree: state.tree, moves };
}

/** Keeps the board's game once it is over, and drops it again if Undo or a correction reopens it. */
export function logBoard() {
  if (readBoard().isOver) keepGame(gameOnBoard());
  else if (state.games.some(({ id }) => id === state.board.id)) dropGame(state.board.id);
}

/**
 * A game's review, which is kept with it. While there is neither that nor a `problem`, the solver is at work.
 * @param {Played} game @returns {{review: Review | null, problem: string}}
 */
export function reviewed(game) {
  if (game.review) return { review: game.review, problem: "" };
  const flaw = whyNoReview(treeCalled(game.tree).game, game.moves);
  if (flaw) return { review: null, problem: flaw };
  const { value: review, problem } = attempt(() => reviewOf(startOfGame(game), game.moves));
  if (review && state.games.includes(game)) keepGame({ ...game, review });
  return { review, problem };
}

/** @param {Played} game */
export const playedInTime = ({ tree, moves }) => moves.slice(0, treeCalled(tree).game.maxGuesses);

/** A line for each game, as `review --file` reads it. Without its answer, a game needs its tiles. */
export function logText() {
  const lines = state.games.map((game) => {
    const [played, answer] = [playedInTime(game), answerOf(game.moves)];
    const words = played.map(({ guess, tiles }) => (answer ? guess : `${guess} ${tiles}`));
    return [game.date, ...words, ...(answer && !answerOf(played) ? [answer] : [])].join(" ");
  });
  return `${lines.join("\n")}\n`;
}
