// Skill and luck, as play/grades.py and play/review.py define them.

import { ask, trustedWords } from "./advice.js";
import { answerOf, isLegal, isWin, mean, moveAgainst, split, sum } from "./rules.js";
/** @import { Game } from "./data.js" */
/** @import { Outlook, Position } from "./position.js" */
/** @import { Move } from "./rules.js" */

/**
 * @typedef {object} Grade One guess against the best one. A lost game counts as one guess more than the limit.
 * @property {string} guess
 * @property {string} tiles
 * @property {number} remaining The candidates before the guess.
 * @property {number} remainingAfter
 * @property {string} best The guess itself, if none is known to be better.
 * @property {number} cost The expected guesses lost against `best`.
 * @property {number} luck How many fewer guesses the feedback left to play than it would on average.
 * @property {number} skill
 * @property {number} luckScore
 * @property {number} chance
 * @property {number} bestChance
 * @property {boolean} isProbe
 * @property {boolean} isBestProbe
 * @property {boolean} isProved
 * @property {string[]} bestLine The best play from here against this answer, if that is known.
 *
 * @typedef {{grades: Grade[], optimalMean: number, answer: string | null}} Review
 */

export const TOP_SCORE = 99;

/**
 * Negative if `one` is better. How long a lost game would have gone on makes no difference.
 * @param {Outlook} one @param {Outlook} other
 */
export const compareMerit = (one, other) =>
  one.risk - other.risk ||
  Math.sign(one.lost) - Math.sign(other.lost) ||
  other.early - one.early ||
  one.counted - other.counted;

/**
 * As Python rounds: a half goes to the even number.
 * @param {number} value
 */
const rounded = (value) => (value % 2 === 0.5 ? Math.floor(value) : Math.round(value));

/**
 * The share of a turn that the guess did not waste, scaled by the chance that it kept.
 * @param {Outlook} played @param {Outlook} best
 */
export function skillOf(played, best) {
  if (compareMerit(played, best) <= 0) return TOP_SCORE;
  const kept = best.chance ? Math.min(1, played.chance / best.chance) : 1;
  const used = Math.min(1, 1 - (played.counted - best.counted));
  return Math.max(0, Math.min(TOP_SCORE - 1, Math.floor(TOP_SCORE * used * kept)));
}

/**
 * The chance that the guess would have left more words than it did, with ties counted half.
 * @param {Position} before @param {string} guess @param {number} left
 */
function luckScoreOf(before, guess, left) {
  /** @param {string[]} words */
  const weightOf = (words) => sum(words.map((word) => before.weightOf(word)));
  const worse = [...split(guess, before.candidates)].map(([tiles, part]) => {
    const size = isWin(tiles) ? 0 : part.length;
    return weightOf(part) * (size === left ? 0.5 : Number(size > left));
  });
  return rounded((TOP_SCORE * sum(worse)) / weightOf(before.candidates));
}

/**
 * Where games are lost, a search proves the chance of winning but not the mean.
 * @param {Outlook} outlook @param {Position} position
 */
const isExact = ({ isProved, lost }, { guessesLeft, candidates }) =>
  isProved && !(lost && guessesLeft > 1 && candidates.length > 2);

/**
 * Null until the solver has settled it.
 * @param {Position} position @param {string[]} fixed
 */
function settled(position, fixed = []) {
  const { outlook, isPending } = ask(position, fixed);
  return isPending ? null : outlook;
}

/**
 * The best play. The opener is taken from the tree, since a search of all would take minutes.
 * @param {Position} position
 */
export function bestPlay(position) {
  const [opener] = position.moves.length ? [] : trustedWords(position);
  if (!opener) return settled(position);
  const outlook = settled(position, [opener]);
  return outlook && { ...outlook, isProved: outlook.isProved && outlook.tree?.opening.length === 0 };
}

/**
 * The best play that starts with the guess, and the best of all. Null until both are settled.
 * @param {Position} position @param {string} guess
 */
export function weighGuess(position, guess) {
  const best = bestPlay(position);
  const played = best?.guess === guess && best.isProved ? best : settled(position, [guess]);
  if (!best || !played) return null;
  return { played, best: compareMerit(played, best) < 0 ? { ...played, isProved: false } : best };
}

/**
 * The best play from `first` until it finds the answer or the guesses run out.
 * @param {Position} start @param {string} first @param {string} answer
 */
function bestLine(start, first, answer) {
  const line = [first];
  for (let [position, guess] = [start, first]; guess !== answer && position.guessesLeft > 1; line.push(guess)) {
    position = position.after(moveAgainst(guess, answer));
    const best = bestPlay(position);
    if (!best) return null;
    guess = best.guess;
  }
  return line;
}

/**
 * Why a finished game cannot be graded, or "".
 * @param {Game} game @param {Move[]} moves
 */
export function whyNoReview({ mode, maxGuesses, usage }, moves) {
  const row = moves.findIndex(({ guess }, index) => !moves.slice(0, index).every((move) => isLegal(guess, move, mode)));
  if (row >= 0 && row < maxGuesses) return `Row ${row + 1} breaks ${mode} mode, so the game is not graded.`;
  const answer = answerOf(moves);
  return answer && !usage.has(answer) ? "The answer is not on the word list, so the game is not graded." : "";
}

/**
 * The review of a finished game, or null while the solver works on it.
 * @param {Position} start @param {Move[]} rows @returns {Review | null}
 */
export function reviewOf(start, rows) {
  const answer = answerOf(rows);
  const moves = rows.slice(0, start.game.maxGuesses);
  const positions = start.along(moves);
  /** @type {Grade[]} */
  const grades = [];
  // Going backwards, `toCome` is what the best play still counts after the row in hand.
  let [toCome, isRestExact] = [Number(!isWin(moves[moves.length - 1].tiles)), true];
  for (const [row, { guess, tiles }] of [...moves.entries()].reverse()) {
    const before = positions[row];
    if (!before.fitting.length) return null;
    const weighed = weighGuess(before, guess);
    if (!weighed) return null;
    const { played, best } = weighed;
    const chosen = compareMerit(played, best) <= 0 ? guess : best.guess;
    const line = answer ? bestLine(before, chosen, answer) : [];
    if (!line) return null;
    const remainingAfter = isWin(tiles) ? 0 : positions[row + 1].candidates.length;
    grades.unshift({
      guess,
      tiles,
      remaining: before.candidates.length,
      remainingAfter,
      best: chosen,
      cost: played.counted - best.counted,
      luck: played.counted - 1 - toCome,
      skill: skillOf(played, best),
      luckScore: luckScoreOf(before, guess, remainingAfter),
      chance: played.chance,
      bestChance: best.chance,
      isProbe: !before.weights.has(guess),
      isBestProbe: !before.weights.has(chosen),
      isProved: isRestExact && isExact(best, before) && isExact(played, before),
      bestLine: line,
    });
    [toCome, isRestExact] = [best.counted, isExact(best, before)];
  }
  return { grades, optimalMean: toCome, answer };
}

/**
 * A game's figures: its `score` is `optimalMean`, plus `cost`, less `luck`.
 * @param {Review} review
 */
export function totalsOf({ grades, optimalMean }) {
  /** @param {(grade: Grade) => boolean} counts */
  const those = (counts) => (grades.some(counts) ? grades.filter(counts) : grades);
  const isLost = !isWin(grades[grades.length - 1].tiles);
  return {
    isLost,
    score: grades.length + Number(isLost),
    optimalMean,
    cost: sum(grades.map(({ cost }) => cost)),
    luck: sum(grades.map(({ luck }) => luck)),
    skill: Math.floor(
      mean(those((each) => each.remaining > 1 || !isWin(each.tiles) || each.isProbe).map(({ skill }) => skill)),
    ),
    luckScore: rounded(mean(those(({ remaining }) => remaining > 1).map(({ luckScore }) => luckScore))),
    isProved: grades.every(({ isProved }) => isProved),
  };
}

/**
 * The same figures for several games, as their means.
 * @param {Review[]} reviews
 */
export function meansOf(reviews) {
  const totals = reviews.map(totalsOf);
  /** @param {"score" | "optimalMean" | "cost" | "luck" | "skill" | "luckScore"} name */
  const of = (name) => mean(totals.map((each) => each[name]));
  return {
    score: of("score"),
    optimalMean: of("optimalMean"),
    cost: of("cost"),
    luck: of("luck"),
    skill: Math.floor(of("skill")),
    luckScore: rounded(of("luckScore")),
    isProved: totals.every(({ isProved }) => isProved),
  };
}
