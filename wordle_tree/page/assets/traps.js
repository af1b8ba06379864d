// A trap is where a win is still certain, but some candidate would give that up if it were guessed now.

import { ask, problemOf } from "./advice.js";
import { groupBy, isWin, split } from "./rules.js";
import { wishFor } from "./thinker.js";
/** @import { Position } from "./position.js" */
/** @import { Wish } from "./thinker.js" */

const SMALLEST_FAMILY = 3;
// The likeliest culprits are tried first, so a longer search seldom finds a trap.
const SECONDS_FOR_A_TRAP = 8;

/** @type {WeakMap<Position, {pattern: string | null, wish: Wish | null}>} */
const known = new WeakMap();

/** @param {Position} position @param {string} guess */
function largestPart(position, guess) {
  const parts = [...split(guess, position.targets)].filter(([tiles]) => !isWin(tiles));
  return parts.reduce(
    (largest, [, part]) => (part.length > largest.length ? part : largest),
    /** @type {string[]} */ ([]),
  );
}

/**
 * The most words that differ in one place only, and their pattern, such as _atch.
 * @param {string[]} words
 */
function largestFamily(words) {
  const blanked = words.flatMap((word) =>
    [...word].map((_, blank, letters) => letters.map((letter, place) => (place === blank ? "_" : letter)).join("")),
  );
  const [family] = [...groupBy(blanked, String).values()].sort((one, other) => other.length - one.length);
  return { pattern: family[0], size: family.length };
}

/** @param {string} guess @param {string[]} part The largest that it leaves. */
function patternOf(guess, part) {
  const { pattern, size } = largestFamily([guess, ...part]);
  if (size >= SMALLEST_FAMILY) return pattern;
  return [...part[0]]
    .map((letter, place) => (part.every((word) => [...word][place] === letter) ? letter : "_"))
    .join("");
}

/**
 * Counting settles most cases, as in play/traps.py.
 * @param {Position} position @param {number} worst Of a play that always wins.
 */
function inquire(position, worst) {
  const { game, targets, candidates, guessesLeft } = position;
  /** @type {{pattern: string | null, wish: Wish | null}} */
  const trap = { pattern: null, wish: null };
  const hasGuessToWaste = game.mode === "normal" && !game.safe && worst < guessesLeft;
  if (targets.length <= guessesLeft || hasGuessToWaste) return trap;
  // In hard mode, each guess after one of a family can rule out only one more.
  const family = largestFamily(candidates);
  if (game.mode !== "normal" && family.size > guessesLeft) return { ...trap, pattern: family.pattern };
  trap.wish = {
    job: () => ({ problem: problemOf(position, [], "valid"), suspects: candidates }),
    seconds: SECONDS_FOR_A_TRAP,
    isUrgent: false,
    onReply: (reply) => {
      trap.wish = null;
      if (reply?.loser) trap.pattern = patternOf(reply.loser, largestPart(position, reply.loser));
    },
  };
  return trap;
}

/**
 * The pattern of the trap here, or null if none is known.
 * @param {Position} position
 */
export function trapAt(position) {
  const { outlook, isPending } = position.moves.length ? ask(position) : { outlook: null, isPending: false };
  if (isPending || outlook?.lost !== 0) return { pattern: null, isPending };
  const trap = known.get(position) ?? inquire(position, outlook.worst);
  known.set(position, trap);
  return { pattern: trap.pattern, isPending: Boolean(trap.wish && wishFor(trap.wish)) };
}
