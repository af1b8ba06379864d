// Where a game stands, and what a plan promises from there. Nothing here touches the screen.

import { fits, isLegal, isWin, split, sum } from "./rules.js";

/**
 * @typedef {object} Outlook A guess, and the figures of the plan that goes on from it. They count the guess too.
 * @property {string} guess
 * @property {Plan} [plan] A ranking of openers gives figures without one.
 * @property {number} expected The mean guesses until the answer is found.
 * @property {number} counted The same, with a lost game as one guess more than the limit.
 * @property {number} worst
 * @property {number} chance Of winning in time.
 * @property {number} early The chance of winning `within`, or 0.
 * @property {number} lost How many targets would be found too late.
 * @property {number} risk What those losses cost. In a safe game that is the weight of the listed answers alone.
 * @property {number} lostToRank The losses that decide between equal risks: all in a safe game, and else one at most.
 * @property {boolean} isProved Whether no other play is better; for fixed words, none that starts with them.
 * @property {boolean} [isSettled] Whether a search has also proved `counted` least, among the plays that are as good.
 * @property {Tree} [tree]
 */

// Added to each usage weight (1 to 1000) when choosing which unlisted words to risk losing.
const STAKE_OF_ANY_WORD = 1000;

export class Position {
  /**
   * @param {Strategy} strategy @param {Move[]} moves @param {Position | null} before
   * @param {string[]} fitting The legal words that fit the moves.
   */
  constructor(strategy, moves, before, fitting) {
    const { game, weights, within, safe } = strategy;
    this.strategy = strategy;
    this.game = game;
    this.moves = moves;
    this.fitting = fitting;
    this.before = before;
    this.guessesLeft = Math.max(0, game.maxGuesses - moves.length);
    /** The guesses left for the early win that the player aims at, if that is still an aim. */
    this.within = within && within > moves.length && within < game.maxGuesses ? within - moves.length : null;

    const listed = fitting.filter((word) => weights.has(word));
    /** Whether the answer must lie outside the list. */
    this.isWidened = !listed.length;
    this.isWeightless = !listed.some((word) => weights.get(word));
    const source = this.isWidened ? game.usage : this.isWeightless ? null : weights;
    const words = this.isWidened ? this.nameable(fitting) : listed;
    /** The candidates in alphabetical order, and how likely each is. */
    this.weights = new Map(words.map((word) => [word, source?.get(word) ?? 1]));
    /** @param {string} word */
    const usage = (word) => game.usage.get(word) ?? 0;
    /** Likeliest first. */
    this.candidates = [...words].sort(
      (one, other) => this.weightOf(other) - this.weightOf(one) || usage(other) - usage(one),
    );
    /** The words that must be won in time. */
    this.targets = safe ? fitting : words;
    /** @type {Map<string, Position>} */
    this.following = new Map();
  }

  /** @param {Move} move @param {string[]} [fitting] The words that fit it, if they are known. @returns {Position} */
  after({ guess, tiles }, fitting) {
    const [move, key] = [{ guess, tiles }, `${guess} ${tiles}`];
    let position = this.following.get(key);
    if (!position) {
      fitting ??= this.fitting.filter((word) => fits(word, move));
      position = new Position(this.strategy, [...this.moves, move], this, fitting);
      this.following.set(key, position);
    }
    return position;
  }

  /** The position after all of the moves. @param {Move[]} moves @returns {Position} */
  reach(moves) {
    return moves.length ? this.after(moves[0]).reach(moves.slice(1)) : this;
  }

  /** @param {string} word */
  weightOf(word) {
    return this.weights.get(word) ?? 0;
  }

  /** What losing to the word costs. The commonest unlisted word is worth two of the rarest. @param {string} word */
  stakeOf(word) {
    return this.weightOf(word) + (this.isWidened ? STAKE_OF_ANY_WORD : 0);
  }

  /** The words that are not offensive, or all of them if there is no other. @param {string[]} words */
  nameable(words) {
    const clean = words.filter((word) => !this.game.offensive.has(word));
    return clean.length ? clean : words;
  }

  /** The first row, counted from 0, after which the mode forbids the word, or -1. @param {string} word */
  rowForbidding(word) {
    return this.moves.findIndex((move) => !isLegal(word, move, this.strategy.mode));
  }

  /**
   * What is left of an opening that the game has followed so far, up to a word that the mode or the game refuses.
   * @param {string[]} opening
   */
  restOf(opening) {
    if (!this.moves.every(({ guess }, row) => guess === opening[row])) return [];
    const rest = opening.slice(this.moves.length, this.game.maxGuesses);
    const end = rest.findIndex((word) => this.rowForbidding(word) >= 0 || this.strategy.rejected.includes(word));
    return end < 0 ? rest : rest.slice(0, end);
  }

  /**
   * Null if the plan misses a target or plays a rejected word.
   * @param {Plan} root @param {number} [lostCount] If the solver has counted the losses. @returns {Outlook | null}
   */
  outlookOf(root, lostCount) {
    const { strategy, guessesLeft, candidates, targets, within } = this;
    const needed = this.guessesNeeded(root);
    if (needed.size < targets.length) return null;
    const whole = sum([...this.weights.values()]);
    /** @param {(count: number) => number} value */
    const meanOf = (value) => sum(candidates.map((word) => this.weightOf(word) * value(needed.get(word) ?? 0))) / whole;
    const lost = targets.filter((word) => (needed.get(word) ?? 0) > guessesLeft);
    return {
      plan: root,
      guess: root[0],
      expected: meanOf((count) => count),
      counted: meanOf((count) => Math.min(count, guessesLeft + 1)),
      worst: [...needed.values()].reduce((most, count) => Math.max(most, count)),
      chance: meanOf((count) => Number(count <= guessesLeft)),
      early: meanOf((count) => Number(count <= (within ?? 0))),
      lost: lostCount ?? lost.length,
      risk: strategy.safe && this.isWidened ? 0 : sum(lost.map((word) => this.stakeOf(word))),
      lostToRank: strategy.safe ? (lostCount ?? lost.length) : Math.sign(lost.length),
      isProved: false,
    };
  }

  /** The plan, with the words that it does not cover tried in turn. @param {Plan | undefined} plan @returns {Plan} */
  completed(plan, words = this.targets) {
    const guess = plan?.[0] ?? (words.length > 2 ? this.nameable(words) : words)[0];
    const parts = [...split(guess, words)].filter(([tiles]) => !isWin(tiles));
    return [guess, Object.fromEntries(parts.map(([tiles, part]) => [tiles, this.completed(plan?.[1]?.[tiles], part)]))];
  }

  /** How many guesses the plan takes for each target that it finds. @param {Plan} root */
  guessesNeeded(root) {
    /** @type {Map<string, number>} */
    const needed = new Map();
    /** @param {Plan | undefined} plan @param {string[]} words @param {number} count */
    const visit = (plan, words, count) => {
      if (!plan || this.strategy.rejected.includes(plan[0])) return;
      for (const [tiles, part] of split(plan[0], words)) {
        if (isWin(tiles)) needed.set(plan[0], count);
        else visit(plan[1]?.[tiles], part, count + 1);
      }
    };
    visit(root, this.targets, 1);
    return needed;
  }
}

/**
 * Negative if `one` is better: winning comes first, and then winning soon.
 * @param {Outlook} one @param {Outlook} other
 */
export const compare = (one, other) =>
  one.risk - other.risk || one.lostToRank - other.lostToRank || other.early - one.early || one.counted - other.counted;

/** Whether the play is proved best, and its mean too. @param {Outlook} outlook @param {Position} position */
export const isExact = ({ isProved, isSettled, lost }, { guessesLeft, candidates, within }) =>
  isProved && Boolean(isSettled || !((lost || within) && guessesLeft > 1 && candidates.length > 2));

/** Whether two plays differ at most in their means. @param {Outlook} one @param {Outlook} other */
export const isAsGoodByAim = (one, other) =>
  one.risk === other.risk && one.lostToRank === other.lostToRank && one.early === other.early;
