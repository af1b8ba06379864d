// Where a game stands, and what a plan promises from there. Nothing here touches the screen.

import { childOf, fits, isLegal, isWin, split, sum } from "./rules.js";
/** @import { Move, Plan } from "./rules.js" */
/** @import { Game, Tree, Weights } from "./data.js" */

/**
 * @typedef {object} Setup
 * @property {Game} game
 * @property {Tree[]} trees The game's, the one whose opener is advised first.
 * @property {Weights} weights
 * @property {number | null} within The guesses within which to win the most.
 * @property {string[]} rejected Words that are neither a guess nor the answer.
 *
 * @typedef {object} Outlook A guess, and the figures of the plan that goes on from it. They count the guess too.
 * @property {Plan} plan
 * @property {string} guess
 * @property {number} expected The mean guesses until the answer is found.
 * @property {number} counted The same, with a lost game as one guess more than the limit.
 * @property {number} worst
 * @property {number} chance Of winning in time.
 * @property {number} early The chance of winning `within`, or 0.
 * @property {number} lost How many targets would be found too late.
 * @property {number} risk What those losses cost.
 * @property {boolean} isClean Whether it never plays an offensive probe.
 * @property {boolean} isProved Whether no other play is better; for fixed words, none that starts with them.
 * @property {Tree} [tree]
 */

// Added to each usage weight (1 to 1000) when choosing which unlisted words to risk losing.
const STAKE_OF_ANY_WORD = 1000;

export class Position {
  /** @param {Setup} setup */
  static start(setup) {
    const { game, rejected, trees } = setup;
    const branches = trees.map((tree) => ({ tree, plan: tree.root }));
    return new Position(
      setup,
      [],
      game.guesses.filter((word) => !rejected.includes(word)),
      branches,
      null,
    );
  }

  /**
   * @param {Setup} setup
   * @param {Move[]} moves
   * @param {string[]} fitting The legal words that fit the moves.
   * @param {{tree: Tree, plan: Plan}[]} branches The trees that the moves have followed, and where to.
   * @param {Position | null} before
   */
  constructor(setup, moves, fitting, branches, before) {
    const { game, weights, within } = setup;
    this.setup = setup;
    this.game = game;
    this.moves = moves;
    this.fitting = fitting;
    this.branches = branches;
    this.before = before;
    this.guessesLeft = Math.max(0, game.maxGuesses - moves.length);
    this.within = within && within > moves.length ? within - moves.length : null;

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
    this.targets = game.safe ? fitting : words;
    /** @type {Map<string, Position>} */
    this.following = new Map();
  }

  /** @param {Move} move @returns {Position} */
  after({ guess, tiles }) {
    const [move, key] = [{ guess, tiles }, `${guess} ${tiles}`];
    let position = this.following.get(key);
    if (!position) {
      const branches = this.branches.flatMap(({ tree, plan }) => {
        const child = childOf(plan, move);
        return child ? [{ tree, plan: child }] : [];
      });
      const fitting = this.fitting.filter((word) => fits(word, move));
      position = new Position(this.setup, [...this.moves, move], fitting, branches, this);
      this.following.set(key, position);
    }
    return position;
  }

  /**
   * This position, and the one after each of the moves.
   * @param {Move[]} moves
   */
  along(moves) {
    /** @type {Position[]} */
    const positions = [this];
    moves.forEach((move, row) => positions.push(positions[row].after(move)));
    return positions;
  }

  /** @param {string} word */
  weightOf(word) {
    return this.weights.get(word) ?? 0;
  }

  /**
   * What losing to the word costs. The commonest unlisted word is worth two of the rarest.
   * @param {string} word
   */
  stakeOf(word) {
    return this.weightOf(word) + (this.isWidened ? STAKE_OF_ANY_WORD : 0);
  }

  /**
   * The words that are not offensive, or all of them if there is no other.
   * @param {string[]} words
   */
  nameable(words) {
    const clean = words.filter((word) => !this.game.offensive.has(word));
    return clean.length ? clean : words;
  }

  /** @param {string} word */
  mayAdvise(word) {
    return !this.game.offensive.has(word) || this.nameable(this.candidates).includes(word);
  }

  /**
   * The first row, counted from 0, after which the mode forbids the word, or -1.
   * @param {string} word
   */
  rowForbidding(word) {
    return this.moves.findIndex((move) => !isLegal(word, move, this.game.mode));
  }

  /**
   * What is left of an opening, if the game has followed it so far.
   * @param {string[]} opening
   */
  restOf(opening) {
    return this.moves.every(({ guess }, row) => guess === opening[row]) ? opening.slice(this.moves.length) : [];
  }

  /**
   * Null if the plan misses a target or plays a rejected word.
   * @param {Plan} root @returns {Outlook | null}
   */
  outlookOf(root) {
    const { game, guessesLeft, candidates, targets, within } = this;
    /** @type {Map<string, number>} */
    const needed = new Map();
    let isClean = true;
    /** @param {Plan | undefined} plan @param {string[]} words @param {number} count */
    const visit = (plan, words, count) => {
      if (!plan || this.setup.rejected.includes(plan[0])) return;
      if (game.offensive.has(plan[0]) && !words.includes(plan[0])) isClean = false;
      for (const [tiles, part] of split(plan[0], words)) {
        if (isWin(tiles)) needed.set(plan[0], count);
        else visit(plan[1]?.[tiles], part, count + 1);
      }
    };
    visit(root, targets, 1);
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
      lost: lost.length,
      risk: game.safe ? lost.length : sum(lost.map((word) => this.stakeOf(word))),
      isClean,
      isProved: false,
    };
  }
}

/**
 * Negative if `one` is better: winning comes first, and then winning soon.
 * @param {Outlook} one @param {Outlook} other
 */
export const compare = (one, other) =>
  one.risk - other.risk ||
  Math.sign(one.lost) - Math.sign(other.lost) ||
  other.early - one.early ||
  one.expected - other.expected;
