// Skill, luck and habits, as docs/advice.md defines them.

import { ask, hasTooManyOpeners } from "./advice.js";
import { compare, isAsGoodByAim, isExact } from "./position.js";
import { answerOf, groupBy, isWin, mean, moveAgainst, split, sum, wrongTiles } from "./rules.js";

/**
 * @typedef {NonNullable<ReturnType<typeof gradeOf>>} Grade
 * @typedef {{grades: Grade[], answer: string | null, history: boolean}} Review
 */

export const TOP_SCORE = 99;
const FEEDBACKS_FOR_A_FIXED_WORD = 3;

/** As Python rounds: a half goes to the even number. @param {number} value */
const rounded = (value) => (value % 2 === 0.5 ? Math.floor(value) : Math.round(value));

/**
 * The share of a turn that the guess did not waste, times the share of each aim that it kept.
 * @param {Position} position @param {Outlook} played @param {Outlook} best
 */
function skillOf({ strategy, targets }, played, best) {
  if (compare(played, best) <= 0) return TOP_SCORE;
  /** @param {number} kept @param {number} whole */
  const share = (kept, whole) => (whole ? Math.min(1, kept / whole) : 1);
  const used = TOP_SCORE * Math.min(1, 1 - (played.counted - best.counted));
  const givesUpWords = strategy.safe && played.lost > best.lost;
  const safety = givesUpWords ? share(targets.length - played.lost, 2 * (targets.length - best.lost)) : 1;
  const score = used * share(played.chance, best.chance) * share(played.early, best.early) * safety;
  return Math.max(0, Math.min(TOP_SCORE - 1, Math.floor(score)));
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

/** Null until the solver has settled it. @param {Position} position @param {string[]} fixed */
function settled(position, fixed = []) {
  const { outlook, isPending } = ask(position, fixed);
  return isPending ? null : outlook;
}

/** Where a search of every opener would take minutes, the best one known is taken. @param {Position} position */
function bestPlay(position) {
  const { tree, usualOpener, ranking } = position.strategy;
  const opener = (tree?.isOptimal && !tree.opening.length && tree.root[0]) || usualOpener;
  if (!opener || !hasTooManyOpeners(position)) return settled(position);
  const outlook = settled(position, [opener]);
  const isBestOpener = Boolean(ranking || outlook?.tree?.opening.length === 0);
  return outlook && { ...outlook, isProved: outlook.isProved && isBestOpener };
}

/**
 * The best play that starts with the guess, the best of all, and the skill. Null until they are settled.
 * @param {Position} position @param {string} guess
 */
export function weighGuess(position, guess) {
  const known = bestPlay(position);
  const played = known?.guess === guess && known.isProved ? known : settled(position, [guess]);
  if (!known || !played) return null;
  // The best may have been hurried, or proved only by a figure in which the two are equal.
  const isProved = known.isProved && isAsGoodByAim(played, known);
  const best = compare(played, known) < 0 ? { ...played, isProved, isSettled: false } : known;
  return { played, best, skill: skillOf(position, played, best) };
}

/**
 * The best play from `first` until it finds the answer or the guesses run out.
 * @param {Position} position @param {string} first @param {string} answer @returns {string[] | null}
 */
function bestLine(position, first, answer) {
  if (first === answer || position.guessesLeft <= 1) return [first];
  const next = position.after(moveAgainst(first, answer));
  const best = bestPlay(next);
  const rest = best && bestLine(next, best.guess, answer);
  return rest && [first, ...rest];
}

/**
 * One guess against the best one. A lost game counts as one guess more than the limit.
 * @param {Position} before @param {Move} move @param {string | null} answer
 * @param {{bestMean: number, isBestExact: boolean}} next Of the best play after the move.
 */
function gradeOf(before, { guess, tiles }, answer, next) {
  const weighed = weighGuess(before, guess);
  if (!weighed) return null;
  const { played, best, skill } = weighed;
  const chosen = skill === TOP_SCORE ? guess : best.guess;
  const line = answer ? bestLine(before, chosen, answer) : [];
  const remainingAfter = isWin(tiles) ? 0 : before.after({ guess, tiles }).candidates.length;
  if (!line) return null;
  return {
    guess,
    tiles,
    skill,
    remaining: before.candidates.length,
    remainingAfter,
    best: chosen, // The guess itself, if none is known to be better.
    bestLine: line,
    bestMean: best.counted,
    cost: played.counted - best.counted,
    luck: played.counted - 1 - next.bestMean, // How many fewer guesses the tiles left to play than on average.
    luckScore: luckScoreOf(before, guess, remainingAfter),
    chance: played.chance,
    bestChance: best.chance,
    givesUpWords: played.isProved && played.lost > best.lost,
    isProbe: !before.weights.has(guess),
    isBestProbe: !before.weights.has(chosen),
    isEstimate: !played.isProved,
    isBestExact: isExact(best, before),
    isProved: next.isBestExact && isExact(best, before) && isExact(played, before),
  };
}

/**
 * The review of a finished game, or null while the solver works on it. It goes from the last row to the first.
 * @param {Position} start @param {Move[]} rows @returns {Review | null}
 */
export function reviewOf(start, rows) {
  const [answer, moves] = [answerOf(rows), rows.slice(0, start.game.maxGuesses)];
  const end = { bestMean: answerOf(moves) ? 0 : 1, isBestExact: true };
  /** @type {Grade[]} */
  const grades = [];
  for (let row = moves.length - 1; row >= 0; row--) {
    const grade = gradeOf(start.reach(moves.slice(0, row)), moves[row], answer, grades[0] ?? end);
    if (!grade) return null;
    grades.unshift(grade);
  }
  return { grades, answer, history: start.strategy.history };
}

/**
 * The figures of one game, or the means of several. A score is `optimalMean`, plus `cost`, less `luck`.
 * @param {Review[]} reviews
 */
export function totalsOf(...reviews) {
  /** @param {(grades: Grade[]) => number} figure */
  const meanOf = (figure) => mean(reviews.map(({ grades }) => figure(grades)));
  /** @param {Grade[]} grades @param {"skill" | "luckScore"} name @param {(grade: Grade) => boolean} counts */
  const scoreOf = (grades, name, counts) =>
    mean((grades.some(counts) ? grades.filter(counts) : grades).map((grade) => grade[name]));
  /** @param {Grade} grade */
  const wasChoice = ({ remaining, tiles, isProbe }) => remaining > 1 || !isWin(tiles) || isProbe;
  return {
    optimalMean: meanOf((grades) => grades[0].bestMean),
    cost: meanOf((grades) => sum(grades.map(({ cost }) => cost))),
    luck: meanOf((grades) => sum(grades.map(({ luck }) => luck))),
    skill: Math.floor(meanOf((grades) => Math.floor(scoreOf(grades, "skill", wasChoice)))),
    luckScore: rounded(meanOf((grades) => rounded(scoreOf(grades, "luckScore", ({ remaining }) => remaining > 1)))),
    isProved: reviews.every(({ grades }) => grades.every(({ isProved }) => isProved)),
  };
}

/** @param {Grade[]} grades @param {number} row @param {Review[]} reviews */
function habitOf(grades, row, reviews) {
  const { guess, isProbe, isBestProbe } = grades[row];
  const alike = reviews.filter((each) => each.grades[0].guess === grades[0].guess && each.grades[1]?.guess === guess);
  const isFixedWord = new Set(alike.map((each) => each.grades[0].tiles)).size >= FEEDBACKS_FOR_A_FIXED_WORD;
  if (row === 0 || (row === 1 && isFixedWord)) return { kind: row ? "second word" : "opener", word: guess };
  if (!isProbe) return { kind: isBestProbe ? "no probe" : "weak candidate", word: "" };
  if (!wrongTiles(guess, grades.slice(0, row)).length) return { kind: "unlisted word", word: "" };
  return { kind: isBestProbe ? "weak probe" : "needless probe", word: "" };
}

/** Each kind of costly guess, with its cost for each game played, the costliest first. @param {Review[]} reviews */
export function habitsOf(reviews) {
  const costly = reviews.flatMap(({ grades }) =>
    grades.flatMap(({ cost }, row) => (cost ? [{ ...habitOf(grades, row, reviews), cost }] : [])),
  );
  const habits = [...groupBy(costly, ({ kind, word }) => `${kind} ${word}`).values()].map((alike) => {
    return { ...alike[0], times: alike.length, cost: sum(alike.map(({ cost }) => cost)) / reviews.length };
  });
  return habits.sort((one, other) => other.cost - one.cost);
}
