// The kinds of guess that cost a player most over many games, as play/season.py tells them apart.

import { display } from "./elements.js";
import { groupBy, sum, wrongTiles } from "./rules.js";
/** @import { Grade, Review } from "./grades.js" */

const FEEDBACKS_FOR_A_FIXED_WORD = 3;

/**
 * Whether this second word followed this opener after several different feedbacks.
 * @param {Grade[]} start @param {Review[]} reviews
 */
function isFixedPair([first, second], reviews) {
  const alike = reviews.filter(({ grades }) => grades[0].guess === first.guess && grades[1]?.guess === second.guess);
  return new Set(alike.map(({ grades }) => grades[0].tiles)).size >= FEEDBACKS_FOR_A_FIXED_WORD;
}

/** @param {Grade[]} grades @param {number} row @param {Review[]} reviews */
function habitOf(grades, row, reviews) {
  const { guess, isProbe, isBestProbe } = grades[row];
  if (row === 0) return `Opening with ${display(guess)}`;
  if (row === 1 && isFixedPair(grades, reviews)) return `Playing ${display(guess)} second, whatever the feedback`;
  if (!isProbe)
    return isBestProbe
      ? "Going for the answer when a probe was better"
      : "Choosing a weaker one of the possible answers";
  if (!wrongTiles(guess, grades.slice(0, row)).length) return "Trying a word that fits but is an unlikely answer";
  return isBestProbe
    ? "Probing with a word that tells less"
    : "Playing a ruled-out word when a possible answer was better";
}

/**
 * Each habit with its cost for each game played, the costliest first.
 * @param {Review[]} reviews
 */
export function habitsOf(reviews) {
  const costly = reviews.flatMap(({ grades }) =>
    grades.flatMap(({ cost }, row) => (cost ? [{ name: habitOf(grades, row, reviews), cost }] : [])),
  );
  const habits = [...groupBy(costly, ({ name }) => name)].map(([name, each]) => ({
    name,
    times: each.length,
    cost: sum(each.map(({ cost }) => cost)) / reviews.length,
  }));
  return habits.sort((one, other) => other.cost - one.cost);
}
