// Where each move comes from: a tree, the plan of the move before, or the solver.

import { compare } from "./position.js";
import { childOf, split } from "./rules.js";
import { wishFor } from "./thinker.js";
/** @import { Tree } from "./data.js" */
/** @import { Outlook, Position } from "./position.js" */
/** @import { Wish } from "./thinker.js" */
/** @import { Problem } from "./solver.js" */

/**
 * @typedef {object} Inquiry What is known of the best play that starts with some fixed words, or with any.
 * @property {string[]} fixed
 * @property {Outlook | null} outlook
 * @property {Wish | null} wish The search that comes next.
 * @property {string[]} replaced Guesses that were the best known before.
 *
 * @typedef {{outlook: Outlook | null, isPending: boolean, replaced: string[]}} Answer
 */

const SECONDS_FOR_A_SEARCH = 30;
// With so many candidates, a search of every opener takes minutes.
const MANY_CANDIDATES = 1000;

/** @type {WeakMap<Position, Map<string, Inquiry>>} */
const inquiries = new WeakMap();

/**
 * @param {Position} position
 * @param {string[]} fixed
 * @param {Problem["effort"]} effort
 * @param {boolean} byStakes
 * @returns {Problem}
 */
export function problemOf(position, fixed, effort, byStakes = false) {
  const { game, setup, weights, targets, moves, guessesLeft, within } = position;
  const answers = [...weights.keys()];
  const guesses = game.guesses.filter((word) => !setup.rejected.includes(word));
  return {
    guesses,
    vocabulary: guesses.filter((word) => game.vocabulary.has(word) && !game.offensive.has(word)),
    answers,
    weights: answers.map((word) => (byStakes ? position.stakeOf(word) : position.weightOf(word))),
    others: targets.filter((word) => !weights.has(word)),
    safe: game.safe,
    mode: game.mode,
    moves,
    guessesLeft,
    opening: fixed,
    within,
    effort,
  };
}

/**
 * Each branch of a best tree is itself the best, but only for the tree's own weights and aim.
 * @param {Tree} tree @param {Outlook} outlook @param {Position} position
 */
function claimHolds(tree, outlook, position) {
  const { setup, weights, isWeightless, within } = position;
  if (!tree.isOptimal || !outlook.isClean || isWeightless || setup.rejected.length) return false;
  if ([...weights].some(([word, weight]) => tree.weights.get(word) !== weight)) return false;
  if (within) return tree.within === setup.within;
  return tree.objective === (outlook.lost ? "misses" : "expected");
}

/** @param {Position} position @param {string[]} fixed @returns {Outlook[]} */
function fromTrees(position, fixed) {
  return position.branches.flatMap(({ tree, plan }) => {
    const rest = position.restOf(tree.opening);
    const startsSo = fixed[0] === plan[0] && fixed.slice(1).every((word, row) => word === rest[row + 1]);
    const outlook = (fixed.length ? startsSo : position.mayAdvise(plan[0])) && position.outlookOf(plan);
    if (!outlook) return [];
    return [{ ...outlook, tree, isProved: rest.length <= fixed.length && claimHolds(tree, outlook, position) }];
  });
}

/**
 * The plans of the move before, so that a win that was certain stays certain. The rest of a plan with the least mean
 * has the least mean too, as long as the same words count.
 * @param {Position} position @param {string[]} fixed
 */
function fromEarlierPlans(position, fixed) {
  const { before, moves, isWeightless } = position;
  if (!before || fixed.length > 1) return [];
  return [...(inquiries.get(before)?.values() ?? [])].flatMap((earlier) => {
    const { plan: whole, tree, isProved, lost } = earlier.outlook ?? {};
    const plan = !tree && childOf(whole, moves[moves.length - 1]);
    const outlook =
      plan && (fixed.length ? plan[0] === fixed[0] : position.mayAdvise(plan[0])) && position.outlookOf(plan);
    const wasFree = earlier.fixed.length < 2 && !lost && !before.within;
    return outlook ? [{ ...outlook, isProved: Boolean(isProved) && wasFree && !isWeightless }] : [];
  });
}

/**
 * With one or two words left, guess the likelier, or the one that tells more about unlisted words.
 * @param {Position} position @param {string[]} fixed @returns {Outlook[]}
 */
function obvious(position, fixed) {
  const { targets, weights, fitting, game } = position;
  if (targets.length > Math.min(2, weights.size) || fixed.length > 1) return [];
  const others = fitting.filter((word) => !weights.has(word) && !game.offensive.has(word));
  const byAppeal = [...position.nameable(targets)].sort(
    (one, other) =>
      position.weightOf(other) - position.weightOf(one) || split(other, others).size - split(one, others).size,
  );
  const guess = fixed[0] ?? byAppeal[0];
  if (!weights.has(guess)) return [];
  const next = [
    ...split(
      guess,
      targets.filter((word) => word !== guess),
    ),
  ].map(([tiles, part]) => [tiles, part]);
  const outlook = position.outlookOf([guess, Object.fromEntries(next)]);
  const isLikeliest = targets.every((word) => position.weightOf(word) <= position.weightOf(guess));
  return outlook ? [{ ...outlook, isProved: fixed.length > 0 || isLikeliest }] : [];
}

/**
 * The searches that an inquiry needs, in turn. Each is yielded, and gives back its outlook if it found one.
 * @param {Position} position @param {string[]} fixed @param {Inquiry} inquiry
 * @returns {Generator<Problem, void, Outlook | null>}
 */
function* searches(position, fixed, inquiry) {
  const { game, moves, candidates, guessesLeft, isWidened } = position;
  /**
   * A tie goes to the plan in hand, whose word the player may have seen.
   * @param {Outlook | null} found
   */
  const keep = (found, mayProve = true) => {
    const known = inquiry.outlook;
    if (!found || !(fixed.length || position.mayAdvise(found.guess))) return;
    const order = known?.isClean ? compare(found, known) : -1;
    const isProved = mayProve && found.isProved && (order <= 0 || found.risk === known?.risk);
    if (known && order < 0 && known.guess !== found.guess) inquiry.replaced.push(known.guess);
    inquiry.outlook = { ...(order < 0 || !known ? found : known), isProved };
  };
  if (!inquiry.outlook) keep(yield problemOf(position, fixed, "greedy"));
  // Only a list with offensive answers can leave no advice.
  if (!inquiry.outlook && !fixed.length)
    keep(yield problemOf(position, position.nameable(candidates).slice(0, 1), "greedy"));
  if (!fixed.length && !moves.length && candidates.length >= MANY_CANDIDATES) return;
  if (inquiry.outlook?.lost && guessesLeft > 1) keep(yield problemOf(position, fixed, "valid"));
  // The fewest losses can take long to prove, and the best play after the guess in hand saves many at once.
  if (inquiry.outlook?.lost && guessesLeft > 2 && !fixed.length) {
    keep(yield problemOf(position, [inquiry.outlook.guess], "best"), false);
  }
  const found = yield problemOf(position, fixed, "best");
  const goesByStakes = Boolean(found?.lost) && isWidened && guessesLeft > 1 && !game.safe;
  keep(found, !goesByStakes);
  if (goesByStakes) keep(yield problemOf(position, fixed, "best", true));
}

/** @param {Position} position @param {string[]} fixed */
function newInquiry(position, fixed) {
  const known = [...fromTrees(position, fixed), ...fromEarlierPlans(position, fixed), ...obvious(position, fixed)];
  const outlook = known.find(({ isProved }) => isProved) ?? known.sort(compare)[0] ?? null;
  /** @type {Inquiry} */
  const inquiry = { fixed, outlook, wish: null, replaced: [] };
  const steps = searches(position, fixed, inquiry);
  /** @param {Outlook | null} found */
  const advance = (found) => {
    const { value: problem } = steps.next(found);
    inquiry.wish = !problem
      ? null
      : {
          job: () => ({ problem }),
          seconds: SECONDS_FOR_A_SEARCH,
          isUrgent: !inquiry.outlook,
          onReply: (reply) => {
            const played = reply?.plan && position.outlookOf(reply.plan);
            advance(played ? { ...played, isProved: Boolean(reply.proved) } : null);
          },
        };
  };
  if (!outlook?.isProved) advance(null);
  return inquiry;
}

/** @param {Position} position @param {string[]} fixed */
function inquiryInto(position, fixed) {
  const known = inquiries.get(position) ?? new Map();
  const key = fixed.join(" ");
  if (!known.has(key)) inquiries.set(position, known.set(key, newInquiry(position, fixed)));
  return /** @type {Inquiry} */ (known.get(key));
}

/**
 * The best play known that starts with the `fixed` words. Until it is settled, the solver is asked for more.
 * @param {Position} position @param {string[]} fixed @returns {Answer}
 */
export function ask(position, fixed = []) {
  const { outlook, wish, replaced } = inquiryInto(position, fixed);
  return { outlook, replaced, isPending: Boolean(wish && wishFor(wish)) };
}

/**
 * The words that a tree plays here without a search: its opener, or the rest of its opening.
 * @param {Position} position
 */
export function trustedWords(position) {
  const { branches, moves, setup } = position;
  for (const { tree, plan } of moves.length ? branches : branches.slice(0, 1)) {
    const rest = position.restOf(tree.opening);
    const words = rest.length ? rest : !moves.length && position.mayAdvise(plan[0]) ? [plan[0]] : [];
    if (words[0] === plan[0] && !words.some((word) => setup.rejected.includes(word))) return words;
  }
  return [];
}

/**
 * The move to advise. `isFixed` says that it was not compared with every other.
 * @param {Position} position @returns {Answer & {isFixed: boolean}}
 */
export function advise(position) {
  const words = trustedWords(position);
  if (!words.length) return { ...ask(position), isFixed: false };
  const best = position.moves.length ? null : inquiryInto(position, []).outlook;
  if (best?.isProved && best.guess === words[0])
    return { outlook: best, isPending: false, replaced: [], isFixed: false };
  // Better figures for a word that is played anyway are not worth a phone's battery.
  const { outlook } = inquiryInto(position, words);
  return { ...(outlook ? { outlook, isPending: false, replaced: [] } : ask(position, words)), isFixed: true };
}
