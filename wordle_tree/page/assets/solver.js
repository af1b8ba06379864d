// The exact solver: copies a problem into the WebAssembly module, and a plan out.

import { feedback, isLegal, isWin, split, sum } from "./rules.js";

/**
 * @typedef {import("./rules.js").Plan} Plan
 * @typedef {import("./rules.js").Move} Move
 * @typedef {"total" | "misses" | "late"} Measure The weighted guesses from here; the weight (in a safe game, the
 *   number of words) found too late; or the weight found after `within` guesses.
 *
 * @typedef {object} Problem
 * @property {string[]} guesses Every legal word.
 * @property {string[]} vocabulary The words that may be played as probes. Any other answer is played only
 *   while it is a candidate.
 * @property {string[]} answers The candidates, which all fit the moves.
 * @property {number[]} weights A whole number for each answer.
 * @property {string[]} others In a safe game, the other legal words that fit.
 * @property {boolean} safe
 * @property {import("./rules.js").Mode} mode
 * @property {Move[]} moves
 * @property {number} guessesLeft There is no limit if it is 0 or less.
 * @property {string[]} opening Fixed words. On each branch they end at the limit, or at the first that is illegal.
 * @property {number | null} within The guesses from here in which to win the most.
 * @property {"greedy" | "valid" | "best"} effort Any plan; one that always wins in time; or the best.
 *
 * @typedef {{plan: Plan, measure: Measure, cost: number, bound: number, proved: boolean, settled: boolean}} Solution
 *   It is `settled` if no plan of the same cost has a lower mean, with a loss as one guess over the limit.
 * @typedef {{words: string[], moves: Move[], plan: Plan}} Branch What an opening leaves, and the plan to fill in.
 * @typedef {{[field: string]: number | boolean | ArrayLike<number>}} Fields
 *
 * @typedef {object} Description What `search/wasm.py` says of the module.
 * @property {{[name: string]: {words: number, fields: {[name: string]: [number, [string, boolean]]}}}} structs
 * @property {{[name: string]: string}} entries
 * @property {Fields} tuning
 * @property {number} rules
 * @property {string[]} modes
 * @property {{[measure in Measure]: number}} measures
 * @property {{RECORD: number, DEPTH: number, GUESS: number, WITNESS: number}} record
 * @property {number} mostGuesses
 * @property {{[status: number]: string}} failures
 */

const TABLE_WORDS = 2 ** 21;

/** The module's structs and kernels. Its memory is one arena, which both sides allocate from. */
class Kernels {
  /** @param {WebAssembly.Exports} exports @param {Description} described */
  constructor(exports, described) {
    this.exports = exports;
    this.described = described;
    this.buffer = /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
    this.words = new BigInt64Array(this.buffer);
    this.result = Math.ceil(/** @type {WebAssembly.Global} */ (exports.__heap_base).value / 64) * 64;
    this.arena = this.result + 16;
    this.space = this.result + 64;
    this.set("Arena", this.arena, "space", this.space, this.buffer.byteLength - this.space);
  }

  /** @param {string} struct @param {number} address @param {string} field */
  get(struct, address, field) {
    return Number(this.words[address / 8 + this.described.structs[struct].fields[field][0]]);
  }

  /** @param {string} struct @param {number} address @param {string} field @param {number[]} values */
  set(struct, address, field, ...values) {
    this.words.set(values.map(BigInt), address / 8 + this.described.structs[struct].fields[field][0]);
  }

  /** The address of the first free byte. */
  get top() {
    return this.space + this.get("Arena", this.arena, "top");
  }

  set top(address) {
    this.set("Arena", this.arena, "top", address - this.space);
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const address = Math.ceil(this.top / 8) * 8;
    this.top = address + bytes;
    return address;
  }

  /** Copy numbers in, and return their address. @param {ArrayLike<number>} items @param {boolean} [areLong] */
  store(items, areLong) {
    const start = this.allocate(items.length * (areLong ? 8 : 4));
    if (areLong) this.words.set(Array.from(items, BigInt), start / 8);
    else new Int32Array(this.buffer).set(items, start / 4);
    return start;
  }

  /** The two arguments that stand for a span of these numbers. @param {ArrayLike<number>} items */
  span(items) {
    return [this.store(items), BigInt(items.length)];
  }

  /** A new struct's address. @param {string} struct @param {Fields} values */
  make(struct, values) {
    const { words, fields } = this.described.structs[struct];
    const address = this.allocate(8 * words);
    this.words.fill(0n, address / 8, address / 8 + words);
    for (const [field, value] of Object.entries(values)) {
      if (typeof value !== "object") this.set(struct, address, field, Number(value));
      else this.set(struct, address, field, this.store(value, fields[field][1][0] === "int64"), value.length);
    }
    return address;
  }

  /** Give the worker so many random keys. @param {number} worker @param {number} count */
  makeKeys(worker, count) {
    const start = this.allocate(8 * count);
    const keys = this.words.subarray(start / 8, start / 8 + count);
    for (let at = 0; at < count; at += 8192) crypto.getRandomValues(keys.subarray(at, at + 8192));
    this.set("Worker", worker, "keys", start, count);
  }

  /** Call a kernel, and return its truth. @param {string} name @param {(number | bigint)[]} values */
  call(name, ...values) {
    const kernel = /** @type {(...values: (number | bigint)[]) => number} */ (
      this.exports[this.described.entries[name]]
    );
    const status = kernel(this.result, this.result + 8, ...values);
    if (status > 0) throw new Error(`The position is too large: ${this.described.failures[status]}.`);
    return (this.words[this.result / 8] & 1n) === 1n;
  }
}

/** One game's words, numbered as in `search/encoding.py`, and the worker that searches them. */
class Game {
  /** @param {Kernels} kernels @param {Problem} problem @param {string[]} unknown */
  constructor(kernels, { guesses, vocabulary, answers, weights, others, safe, mode }, unknown) {
    this.kernels = kernels;
    this.weights = new Map(answers.map((word, index) => [word, weights[index]]));
    const ordered = new Set([...answers].sort((one, other) => this.weigh([other]) - this.weigh([one])));
    const probes = new Set(vocabulary);
    const candidatesOnly = [...ordered].flatMap((word, number) => (probes.has(word) ? [] : [number]));
    for (const word of vocabulary) ordered.add(word);
    const advisable = ordered.size;
    for (const word of [...others, ...guesses, ...unknown]) ordered.add(word);
    this.words = [...ordered];
    this.numbers = new Map(this.words.map((word, number) => [word, number]));

    /** @type {Map<string, number>} */
    const alphabet = new Map();
    const letters = [];
    for (const letter of this.words.join("")) {
      if (!alphabet.has(letter)) alphabet.set(letter, alphabet.size);
      letters.push(Number(alphabet.get(letter)));
    }
    const length = [...answers[0]].length;
    if (letters.length !== length * this.words.length) throw new Error("The words differ in length.");
    kernels.top = kernels.space;
    const worker = (this.worker = kernels.make("Worker", {
      arena: kernels.arena,
      shared_memory: kernels.arena,
      own_memory: kernels.arena,
      tuning: kernels.make("Tuning", kernels.described.tuning),
      rules: kernels.described.rules,
      mode: kernels.described.modes.indexOf(mode),
      weights: this.words.map((word) => this.weights.get(word) ?? 0),
      length,
      safe,
      advisable,
      inoffensive: advisable,
    }));
    kernels.makeKeys(worker, 2 * this.words.length + 8 * length * alphabet.size);
    const lists = [...kernels.span(this.numbered([...answers, ...others])), ...kernels.span(candidatesOnly)];
    kernels.call("set_up_game", worker, ...kernels.span(letters), BigInt(alphabet.size), ...lists);
    const start = (kernels.top = Math.ceil(kernels.top / 64) * 64);
    kernels.set("Worker", worker, "table", kernels.allocate(8 * TABLE_WORDS), TABLE_WORDS);
    kernels.call("set_up_thread", worker);
    new Uint8Array(kernels.buffer).fill(0, start, kernels.top);
    this.top = kernels.top;
  }

  /** @param {string[]} words */
  weigh(words) {
    return sum(words.map((word) => this.weights.get(word) ?? 0));
  }

  /** @param {string[]} words */
  numbered(words) {
    return Int32Array.from(words, (word) => Number(this.numbers.get(word)));
  }

  /** Fill in the branch's plan, and return its cost and bound; or null. @param {Branch} branch @param {Fields} fields */
  plan({ words, moves, plan }, fields) {
    const { kernels, worker } = this;
    kernels.top = this.top;
    const played = this.numbered(moves.map((move) => move.guess));
    const request = kernels.make("Request", { members: this.numbered(words).sort(), played, ...fields });
    if (!kernels.call("make_plan", worker, request)) return null;
    const [start, size] = ["plan", "plan_size"].map((field) => kernels.get("Worker", worker, field));
    const records = new Int32Array(kernels.buffer, start, size);
    const { RECORD, DEPTH, GUESS, WITNESS } = kernels.described.record;
    const path = [plan];
    plan.splice(0, 2, this.words[records[GUESS]]);
    for (let at = RECORD; at < size; at += RECORD) {
      const parent = path[records[at + DEPTH] - 2];
      const tiles = feedback(parent[0], this.words[records[at + WITNESS]]);
      path[records[at + DEPTH] - 1] = (parent[1] ??= {})[tiles] = [this.words[records[at + GUESS]]];
    }
    const [cost, bound, skipped] = ["cost", "bound", "skipped_ties"].map((name) =>
      kernels.get("Request", request, name),
    );
    return { cost, bound, skipped };
  }
}

/** The opening's tree, the branches that it leaves, and its own wins. @param {Problem} problem @param {number} limit */
function open({ answers, others, moves, opening, mode }, limit) {
  /** @type {Branch[]} */
  const branches = [];
  /** @type {{word: string, needed: number}[]} */
  const wins = [];
  /** @param {string[]} words @param {Move[]} played @returns {Plan} */
  function follow(words, played) {
    const depth = played.length - moves.length;
    const guess = opening[depth];
    if (!guess || (depth > 0 && (depth >= limit || !played.every((move) => isLegal(guess, move, mode))))) {
      branches.push({ words, moves: played, plan: [""] });
      return branches[branches.length - 1].plan;
    }
    /** @type {Plan} */
    const plan = [guess];
    for (const [tiles, part] of split(guess, words)) {
      if (isWin(tiles)) wins.push({ word: guess, needed: depth + 1 });
      else (plan[1] ??= {})[tiles] = follow(part, [...played, { guess, tiles }]);
    }
    return plan;
  }
  return { plan: follow([...answers, ...others], moves), branches, wins };
}

/** @param {Game} game @param {Problem} problem @returns {Solution | null} */
function solveIn(game, problem) {
  const { measures, mostGuesses } = game.kernels.described;
  const { effort, guessesLeft, within } = problem;
  const limit = guessesLeft > 0 && effort !== "greedy" ? Math.min(guessesLeft, mostGuesses) : mostGuesses;
  const { plan, branches, wins } = open(problem, guessesLeft > 0 ? guessesLeft : mostGuesses);
  const growth = { lookahead: effort !== "best", ignores_limit: effort === "greedy" };

  /** @param {Measure} measure @param {number} deadline @returns {Solution | null} */
  function attempt(measure, deadline) {
    const price = (/** @type {number} */ needed) => (measure === "total" ? needed : Number(needed > deadline));
    let cost = measure === "misses" ? 0 : sum(wins.map(({ word, needed }) => game.weigh([word]) * price(needed)));
    let [bound, settled] = [cost, effort === "best"];
    for (const branch of branches) {
      const depth = branch.moves.length - problem.moves.length;
      const fields = { measure: measures[measure], left: deadline - depth, slack: limit - deadline, ...growth };
      const found = game.plan(branch, fields);
      if (!found) return null;
      const opened = measure === "total" ? depth * game.weigh(branch.words) : 0;
      [cost, bound] = [cost + opened + found.cost, bound + opened + found.bound];
      settled &&= !found.skipped;
    }
    return { plan, measure, cost, bound, proved: effort === "best", settled };
  }

  if (effort !== "best") return attempt("total", limit);
  const winning = within === null || within >= limit ? attempt("total", limit) : attempt("late", within);
  return winning ?? attempt("misses", limit);
}

/**
 * The solver in the module's bytes. It gives null where no play meets the effort, and throws if memory runs out.
 * Problems with the same words share what has been learned.
 * @param {BufferSource} bytes @returns {Promise<(problem: Problem) => Solution | null>}
 */
export async function loadSolver(bytes) {
  // The kernels call this now and then. WebKit does not stop a terminated worker inside WebAssembly, nor in an empty
  // function, but it does in a built-in one that may throw.
  const poll = () => JSON.parse("0");
  const { module, instance } = await WebAssembly.instantiate(bytes, { env: { poll } });
  const [section] = WebAssembly.Module.customSections(module, "wordle-tree");
  const kernels = new Kernels(instance.exports, JSON.parse(new TextDecoder().decode(section)));
  /** @type {{key: string, game: Game} | null} */
  let last = null;
  return (problem) => {
    const { guesses, vocabulary, answers, weights, others, safe, mode, moves, opening } = problem;
    const unknown = [...moves.map((move) => move.guess), ...opening].filter((word) => !guesses.includes(word));
    const key = [guesses, vocabulary, answers, weights, others, safe, mode, unknown].join(";");
    const game = last?.key === key ? last.game : null;
    last = null; // A search that fails leaves the worker in no known state.
    const current = { key, game: game ?? new Game(kernels, problem, unknown) };
    const solution = solveIn(current.game, problem);
    last = current;
    return solution;
  };
}
