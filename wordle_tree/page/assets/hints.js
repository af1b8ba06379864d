// What the coach may tell without naming a word: whether there is a trap, and some letters of the best guess.

import { problemOf } from "./advice.js";
import { request } from "./thinker.js";

const LETTERS_HINTED = 3;
// The likeliest culprits are tried first, so a longer search seldom finds a trap.
const SECONDS_FOR_A_TRAP = 8;

/** The search for a trap, or its result. @type {WeakMap<Position, Search | boolean>} */
const traps = new WeakMap();

/**
 * A trap is where a win is still certain, but some candidate would give that up if it were guessed now.
 * @param {Position} position @param {Outlook | null} play A good play from there.
 */
export function trapAt(position, play) {
  const { strategy, moves, targets, candidates, guessesLeft } = position;
  const hasGuessToWaste = play && strategy.mode === "normal" && !strategy.safe && play.worst < guessesLeft;
  const isRuledOut = play?.lost !== 0 || !moves.length || targets.length <= guessesLeft || hasGuessToWaste;
  if (isRuledOut) return { isTrap: false, isPending: false };
  const known = traps.get(position) ?? {
    job: () => ({ problem: problemOf(position, [], "valid"), suspects: candidates }),
    onReply: (reply) => traps.set(position, Boolean(reply?.loser)),
    limit: SECONDS_FOR_A_TRAP,
    seconds: 0,
  };
  traps.set(position, known);
  return { isTrap: known === true, isPending: typeof known === "object" && request(known) };
}

/**
 * The untried letters of the guess that most candidates hold, and its first letter. At least one letter is kept back
 * of any word that could be given away.
 * @param {Position} position @param {string} guess
 */
export function hintedLetters({ moves, candidates }, guess) {
  const tried = [...moves.map((move) => move.guess).join("")];
  const secret = candidates.includes(guess) ? guess : candidates.length === 1 ? candidates[0] : "";
  /** @param {string[]} told */
  const spellsIt = (told) => secret && [...secret].every((letter) => [...tried, ...told].includes(letter));
  /** @param {string} letter */
  const holders = (letter) => candidates.filter((word) => word.includes(letter)).length;
  const untried = [...new Set(guess)].filter((letter) => !tried.includes(letter)).sort();
  const [first, ...others] = guess;
  const letters = untried.sort((a, b) => holders(b) - holders(a)).slice(0, Math.min(LETTERS_HINTED, others.length));
  while (letters.length && spellsIt(letters)) letters.pop();
  return { letters: letters.sort(), first: spellsIt([...letters, first]) ? null : first };
}
