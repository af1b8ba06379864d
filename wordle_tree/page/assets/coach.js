// What the coach says. It names no word that the player has not typed.

import { capitals, counted, decimal, display, percent } from "./elements.js";
import { TOP_SCORE, skillOf, weighGuess } from "./grades.js";
import { wrongTiles } from "./rules.js";
/** @import { Position } from "./position.js" */
/** @import { Turn } from "./turn.js" */

const LETTERS_HINTED = 3;

/**
 * The untried letters of the guess that the most candidates hold.
 * @param {Position} position @param {string} guess
 */
function lettersWorthTesting({ moves, candidates }, guess) {
  const untried = [...new Set(guess)].filter((letter) => !moves.some((move) => move.guess.includes(letter)));
  /** @param {string} letter */
  const holders = (letter) => candidates.filter((word) => word.includes(letter)).length;
  const commonest = untried.sort().sort((one, other) => holders(other) - holders(one));
  return commonest.slice(0, Math.min(LETTERS_HINTED, [...guess].length - 1)).sort();
}

/**
 * The first `count` hints.
 * @param {Turn} turn @param {number} count
 */
export function hints({ position, advice }, count) {
  const { candidates, weights, isWidened } = position;
  const left = `${counted(candidates.length, isWidened ? "unlisted word" : "likely word")} left.`;
  if (!advice) return count ? left : "";
  const letters = lettersWorthTesting(position, advice.guess).map(capitals);
  const all = [
    `${left} The best move ${weights.has(advice.guess) ? "could be" : "cannot be"} the answer.`,
    letters.length ? `Test ${letters.join(", ")}.` : "It tests no new letter.",
    `It starts with ${capitals([...advice.guess][0])}.`,
  ];
  return all.slice(0, count).join(" ");
}

/**
 * How good the word would be, or null while the solver works on it.
 * @param {Position} position @param {string} word
 */
export function verdictOn(position, word) {
  const weighed = weighGuess(position, word);
  if (!weighed) return null;
  const { played, best } = weighed;
  const skill = skillOf(played, best);
  const doubt = played.isProved && best.isProved ? "" : ", not proved";
  const quality = skill === TOP_SCORE ? "is a best move" : `costs ${decimal(played.counted - best.counted)} of a guess`;
  const fit = wrongTiles(word, position.moves).length ? "It cannot be the answer." : "It fits every row.";
  const chances = `It cuts the chance of winning from ${percent(best.chance)} to ${percent(played.chance)}.`;
  const others = played.lost > best.lost ? `It risks ${counted(played.lost, "unlisted word")}.` : "";
  return {
    text: `${display(word)} ${quality}: skill ${skill}${doubt}. ${fit}`,
    risk: played.chance < best.chance ? chances : others,
  };
}
