// Where each move comes from: a tree, a ranking of openers, the plan of the move before, or the solver.

import { ARE_TREES_NAMED } from "./data.js";
import { compare, isExact } from "./position.js";
import { childOf, split, sum } from "./rules.js";
import { openingOf } from "./strategy.js";
import { request } from "./thinker.js";

/**
 * @typedef {object} Inquiry What is known of the best play that starts with some fixed words, or with any.
 * @property {string[]} fixed
 * @property {Outlook[]} found Each was the best known in its turn, so the last is the best.
 * @property {Search | null} search The one that comes next.
 * @property {number} seconds How long the finished searches took.
 * @property {boolean} mustRisk Whether a search has shown that no play always wins.
 *
 * @typedef {ReturnType<typeof ask>} Answer
 * @typedef {Answer & {word: string | null, source: "own opening" | "opener" | "tree" | "search"}} Advice
 */

const SECONDS_FOR_A_SEARCH = 30;
// After this long, a word that keeps the sure win is shown although it is not proved best.
const SECONDS_OF_PATIENCE = 4;
// With so many candidates, a search of every opener takes minutes.
const MANY_CANDIDATES = 1000;

/** @type {WeakMap<Position, Map<string, Inquiry>>} */
const inquiries = new WeakMap();

/** @param {Position} position */
export const hasTooManyOpeners = ({ moves, candidates }) => !moves.length && candidates.length >= MANY_CANDIDATES;

/**
 * @param {Position} position @param {string[]} fixed @param {Problem["effort"]} effort @param {boolean} byStakes
 * @returns {Problem}
 */
export function problemOf(position, fixed, effort, byStakes = false) {
  const { game, strategy, weights, targets, moves, guessesLeft, within } = position;
  const answers = [...weights.keys()];
  const guesses = game.guesses.filter((word) => !strategy.rejected.includes(word));
  return {
    guesses,
    vocabulary: guesses.filter((word) => strategy.vocabulary.has(word)),
    answers,
    weights: answers.map((word) => (byStakes ? position.stakeOf(word) : position.weightOf(word))),
    others: targets.filter((word) => !weights.has(word)),
    ...{ safe: strategy.safe, mode: strategy.mode, moves, guessesLeft, opening: fixed, within, effort },
  };
}

/**
 * A tree that was built with every word may play an offensive one where it cannot be the answer.
 * @param {Position} position @param {Plan} plan @param {string[]} words @returns {boolean}
 */
function isClean(position, [guess, next = {}], words) {
  if (position.game.offensive.has(guess) && !words.includes(guess)) return false;
  return [...split(guess, words)].every(([tiles, part]) => !next[tiles] || isClean(position, next[tiles], part));
}

/** @param {Tree} tree @param {Position} position */
const hasSameWeights = (tree, { strategy, weights, isWidened }) =>
  isWidened || [...weights.keys()].every((word) => tree.weights.get(word) === strategy.weights.get(word));

/**
 * Each branch of a best tree is itself the best, but only for the tree's own weights and aim.
 * @param {Tree} tree @param {Plan} plan @param {Outlook} outlook @param {Position} position
 */
function claimHolds(tree, plan, outlook, position) {
  const { strategy, isWeightless, within, targets } = position;
  if (!tree.isOptimal || isWeightless || strategy.rejected.length || !hasSameWeights(tree, position)) return false;
  const hasAim = within ? tree.within === strategy.within : tree.objective === (outlook.lost ? "misses" : "expected");
  return hasAim && isClean(position, plan, targets);
}

/** @param {Position} position @param {string[]} fixed @returns {Outlook[]} */
function fromTrees(position, fixed) {
  return position.strategy.trees.flatMap((tree) => {
    const plan = position.moves.reduce(childOf, /** @type {Plan | undefined} */ (tree.root));
    if (!plan) return [];
    const rest = position.restOf(tree.opening);
    const startsSo = fixed.every((word, row) => word === (row ? rest[row] : plan[0]));
    const mayPlay = fixed.length || position.strategy.vocabulary.has(plan[0]) || position.targets.includes(plan[0]);
    const outlook = startsSo && mayPlay && position.outlookOf(plan);
    if (!outlook) return [];
    return [{ ...outlook, tree, isProved: rest.length <= fixed.length && claimHolds(tree, plan, outlook, position) }];
  });
}

/** @param {Position} position @param {string[]} fixed @returns {Outlook[]} */
function fromRanking({ strategy, game, moves, weights, guessesLeft }, fixed) {
  const total = !moves.length && fixed.length === 1 && strategy.ranking?.[game.guesses.indexOf(fixed[0])];
  if (!total) return [];
  const mean = total / sum([...weights.values()]);
  const sureWin = { worst: guessesLeft, chance: 1, early: 0, lost: 0, risk: 0, lostToRank: 0 };
  return [{ guess: fixed[0], expected: mean, counted: mean, ...sureWin, isProved: true }];
}

/**
 * The plans of the move before, so that a win that was certain stays certain. The rest of a plan with the least mean
 * has the least mean too, as long as the same words count.
 * @param {Position} position @param {string[]} fixed @returns {Outlook[]}
 */
function fromEarlierPlans(position, fixed) {
  const { before, moves, isWeightless } = position;
  if (!before || fixed.length > 1) return [];
  return [...(inquiries.get(before)?.values() ?? [])].flatMap((earlier) =>
    earlier.found.flatMap(({ plan: whole, tree, isProved, lost }) => {
      const plan = !tree && childOf(whole, moves[moves.length - 1]);
      const outlook = plan && (!fixed.length || plan[0] === fixed[0]) && position.outlookOf(plan);
      const wasFree = earlier.fixed.length < 2 && !lost && !before.within;
      return outlook ? [{ ...outlook, isProved: isProved && wasFree && !isWeightless }] : [];
    }),
  );
}

/**
 * With one or two words left, guess the likelier, or the one that tells more about unlisted words.
 * @param {Position} position @param {string[]} fixed @returns {Outlook[]}
 */
function obvious(position, fixed) {
  const { targets, weights, fitting, game } = position;
  if (targets.length > Math.min(2, weights.size) || fixed.length > 1) return [];
  const others = fitting.filter((word) => !weights.has(word) && !game.offensive.has(word));
  /** @param {string} word */
  const appeal = (word) => [position.weightOf(word), Number(!game.offensive.has(word)), split(word, others).size];
  const [first, second = first] = targets;
  const lead = appeal(second).map((figure, place) => figure - appeal(first)[place]);
  const guess = fixed[0] ?? ((lead.find(Boolean) ?? 0) > 0 ? second : first);
  if (!weights.has(guess)) return [];
  const outlook = position.outlookOf(position.completed([guess]));
  return outlook ? [{ ...outlook, isProved: true }] : [];
}

/**
 * The searches that an inquiry needs, in turn. Each gives back its outlook, "none" if there is no such play, or null
 * if it was stopped.
 * @param {Position} position @param {Inquiry} inquiry @returns {Generator<Problem, void, Outlook | "none" | null>}
 */
function* searches(position, inquiry) {
  const [{ strategy, guessesLeft, isWidened }, { fixed, found }] = [position, inquiry];
  /** A proved play stands, unless it risks more listed answers. @param {Outlook | "none" | null} next */
  const keep = (next, mayProve = true) => {
    if (!next || next === "none") return;
    const known = found.at(-1);
    const isProved = mayProve && next.isProved && !(strategy.safe && known && known.chance > next.chance);
    if (isProved || !known || compare(next, known) < 0) found.push({ ...next, isProved });
  };
  if (!found.length) keep(yield problemOf(position, fixed, "greedy"));
  if (!fixed.length && hasTooManyOpeners(position)) return;
  // Outside normal mode, no opener wins against every word of a large game.
  const isHopeless = strategy.safe && strategy.mode !== "normal" && hasTooManyOpeners(position);
  const valid = found.at(-1)?.lost && guessesLeft > 1 && !isHopeless ? yield problemOf(position, fixed, "valid") : null;
  keep(valid);
  // Where some word must be lost, a safe game still does its best for the listed answers.
  if (strategy.safe && !isWidened && found.at(-1)?.lost) {
    const plain = yield { ...problemOf(position, fixed, "best"), safe: false, others: [] };
    if (plain && plain !== "none") found.push({ ...plain, isProved: false });
  }
  inquiry.mustRisk = valid === "none";
  if (isHopeless) return;
  // The fewest losses can take long to prove, and the best play after the guess in hand saves many at once.
  const inHand = found.at(-1);
  const mayImprove = inHand?.lost && guessesLeft > 2 && !fixed.length && !strategy.safe;
  if (mayImprove) keep(yield problemOf(position, [inHand.guess], "best"), false);
  const best = yield problemOf(position, fixed, "best");
  const goesByStakes = best !== "none" && Boolean(best?.lost) && isWidened && guessesLeft > 1 && !strategy.safe;
  keep(best, !goesByStakes);
  if (goesByStakes) keep(yield problemOf(position, fixed, "best", true));
}

/** @param {Position} position @param {string[]} fixed */
function newInquiry(position, fixed) {
  const free = fixed.length === 1 ? inquiries.get(position)?.get("")?.found : undefined;
  const known = [
    ...[fromTrees, fromRanking, fromEarlierPlans, obvious].flatMap((source) => source(position, fixed)),
    ...(free ?? []).filter(({ guess }) => guess === fixed[0]),
  ];
  const exact = known.find((each) => isExact(each, position));
  const outlook = exact ?? known.find(({ isProved }) => isProved) ?? known.sort(compare).at(0);
  /** @type {Inquiry} */
  const inquiry = { fixed, found: outlook ? [outlook] : [], search: null, seconds: 0, mustRisk: false };
  const steps = searches(position, inquiry);
  /** @param {Outlook | "none" | null} result */
  const advance = (result) => {
    const { value: problem } = steps.next(result);
    inquiry.seconds += inquiry.search?.seconds ?? 0;
    inquiry.search = null;
    if (!problem) return;
    inquiry.search = {
      ...{ job: () => ({ problem }), limit: SECONDS_FOR_A_SEARCH, seconds: 0, isUrgent: problem.effort !== "best" },
      onReply: (reply) => {
        // In a safe game the solver counts the words outside the vocabulary as tried in turn, and so may lose more.
        const lost = problem.safe && reply?.measure === "misses" ? reply.cost : undefined;
        const played = reply?.plan && position.outlookOf(position.completed(reply.plan), lost);
        // A search for the fewest losses does not compare early wins, and one by stakes has other weights.
        const isByStakes = problem.answers.some((word, at) => problem.weights[at] !== position.weightOf(word));
        const isSettled = reply?.settled && !isByStakes && !(position.within && reply.measure === "misses");
        advance(
          played ? { ...played, isProved: Boolean(reply.proved), isSettled } : reply && !reply.plan ? "none" : null,
        );
      },
    };
  };
  if (position.moves.length ? !exact : !outlook?.isProved) advance(null);
  return inquiry;
}

/**
 * The best play known that starts with the `fixed` words. Until that is settled the solver is asked for more, if it
 * `maySearch`, and the answer `isPending`. It `isReady` once its word is good enough to show.
 * @param {Position} position @param {string[]} fixed
 */
export function ask(position, fixed = [], maySearch = true) {
  const [known, key] = [inquiries.get(position) ?? new Map(), fixed.join(" ")];
  if (!known.has(key)) inquiries.set(position, known.set(key, newInquiry(position, fixed)));
  const inquiry = /** @type {Inquiry} */ (known.get(key));
  const [outlook, search] = [inquiry.found.at(-1) ?? null, inquiry.search];
  const mustRisk = inquiry.mustRisk || Boolean(outlook?.isProved && outlook.lost);
  const isOverdue = inquiry.seconds + (search?.seconds ?? 0) >= SECONDS_OF_PATIENCE;
  const isPending = Boolean(maySearch && search && request(search));
  const isReady = !search || (maySearch && !isPending) || (isOverdue && (mustRisk || outlook?.lost === 0));
  return { outlook, mustRisk, isPending, isReady };
}

/**
 * The play of the strategy's tree, if that is to be followed here. A tree that was named at export is, unless it is
 * a best tree for weights that have since changed.
 * @param {Position} position
 */
function playOfTree(position) {
  const { tree } = position.strategy;
  const outlook = fromTrees(position, []).find((each) => each.tree === tree);
  if (!tree || !outlook) return null;
  const isBestTree = tree.isOptimal && ["expected", "within"].includes(tree.objective);
  return outlook.isProved || (ARE_TREES_NAMED && (!isBestTree || hasSameWeights(tree, position))) ? outlook : null;
}

/** @type {WeakMap<Position, Outlook | null>} */
const playsOfTrees = new WeakMap();

/** The move that the strategy plays. @param {Position} position @returns {Advice} */
export function advise(position, maySearch = true) {
  const { strategy } = position;
  const own = position.restOf(strategy.opening);
  if (own.length) return { ...ask(position, own, maySearch), word: own[0], source: "own opening" };

  if (!playsOfTrees.has(position)) playsOfTrees.set(position, playOfTree(position));
  const outlook = playsOfTrees.get(position);
  if (outlook) {
    const mustRisk = outlook.isProved && outlook.lost > 0;
    return { outlook, mustRisk, isPending: false, isReady: true, word: outlook.guess, source: "tree" };
  }
  const opening = ARE_TREES_NAMED && strategy.tree ? position.restOf(openingOf(strategy.tree)) : [];
  const openers = hasTooManyOpeners(position) ? [strategy.tree?.root[0], strategy.usualOpener] : [];
  const opener = [opening[0], ...openers].find((word) => word && !strategy.rejected.includes(word));
  // Better figures for a word that is played anyway are not worth a phone's battery.
  if (opener) return { ...ask(position, opening.length ? opening : [opener], false), word: opener, source: "opener" };

  const answer = ask(position, [], maySearch);
  return { ...answer, word: (answer.isReady && answer.outlook?.guess) || null, source: "search" };
}
