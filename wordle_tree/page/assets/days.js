// The real game's days: which answers count as used, and the position in which a game starts.

import { exportedDay, trees } from "./data.js";
import { Position } from "./position.js";
import { answerOf } from "./rules.js";
import { chosenTree, state, treeCalled } from "./state.js";
/** @import { Tree } from "./data.js" */
/** @import { Played } from "./state.js" */

export const WITHIN = 3;
const STARTS_KEPT = 4;

/**
 * The day so many days after another, as YYYY-MM-DD.
 * @param {string} day @param {number} days
 */
export const dayAfter = (day, days = 1) => new Date(Date.parse(day) + days * 864e5).toISOString().slice(0, 10);

/** The answer changes at midnight, local time. */
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 6e4).toISOString().slice(0, 10);

/** The answers that the player has finished with or pasted in. */
export function usedAnswers() {
  const played = state.games.flatMap(({ id, date, moves }) => {
    const word = answerOf(moves);
    return word ? [{ id, date, word }] : [];
  });
  return [...played, ...state.pasted.map((each) => ({ ...each, id: null }))];
}

/** The last day up to which every answer is known, if there is one. */
export function knownUpTo() {
  const known = new Set(usedAnswers().map(({ date }) => date));
  let last = exportedDay?.lastKnown ?? null;
  while (last && known.has(dayAfter(last))) last = dayAfter(last);
  return last;
}

/** Each start keeps all that has been worked out below it. @type {Map<string, Position>} */
const starts = new Map();

/**
 * @param {Tree} tree
 * @param {string[] | null} used Null without the history.
 * @param {number | null} within
 * @param {string[]} rejected
 */
function startOf(tree, used, within, rejected) {
  const { game } = tree;
  const day = used && game.day;
  const key = JSON.stringify([tree.title, day && used, within, rejected]);
  let start = starts.get(key);
  if (!start) {
    const weights = new Map(day?.weights ?? game.weights);
    for (const word of used ?? []) {
      if (day && (weights.get(word) ?? 0) > day.ofUsed) weights.set(word, day.ofUsed);
    }
    /** @param {Tree} each */
    const standsIn = (each) => (each.within ? each.within === within : each.isOfTheDay && day !== null);
    /** @param {Tree} each */
    const place = (each) => (standsIn(each) ? Number(each.isOfTheDay) : each === tree ? 2 : 3);
    const ours = trees.filter((each) => each.game === game).sort((one, other) => place(one) - place(other));
    start = Position.start({ game, trees: ours, weights, within, rejected });
  }
  starts.delete(key);
  starts.set(key, start);
  if (starts.size > STARTS_KEPT) starts.delete([...starts.keys()][0]);
  return start;
}

/** The board's own answer does not count as used until the next game. */
function usedBeforeBoard() {
  const others = usedAnswers().filter(({ id }) => id !== state.board.id);
  return state.history ? others.map(({ word }) => word) : null;
}

/** Where the game on the board starts. */
export function startOfBoard() {
  const tree = chosenTree();
  return startOf(tree, usedBeforeBoard(), tree.within ?? (state.within ? WITHIN : null), state.board.rejected);
}

/**
 * The page's weights hold the answers before its day, so they would misjudge an earlier game.
 * @param {string} date
 */
export const isWeighed = (date) => state.history && exportedDay !== null && date >= exportedDay.date;

/**
 * Where a kept game started.
 * @param {Played} game
 */
export function startOfGame({ id, date, tree, moves }) {
  if (id === state.board.id) return startOf(treeCalled(tree), usedBeforeBoard(), null, state.board.rejected);
  const earlier = usedAnswers().filter((each) => (each.date ?? "") < date && each.word !== answerOf(moves));
  return startOf(treeCalled(tree), isWeighed(date) ? earlier.map(({ word }) => word) : null, null, []);
}
