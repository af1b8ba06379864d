// Runs the solver in a worker. Drawing the screen makes wishes, and the most urgent one is worked on.

/** @import { Job, Reply } from "./worker.js" */

/**
 * @typedef {object} Wish The same object stands for the same work.
 * @property {() => Job} job
 * @property {(reply: Reply | null) => void} onReply Gets null if the time or the memory ran out.
 * @property {number} seconds
 * @property {boolean} isUrgent
 */

const NO_SOLVER = "This browser cannot run the solver, which needs WebAssembly with SIMD.";

/** @type {Wish[]} */
let wishes = [];
/** @type {Worker | null} */
let worker = null;
/** @type {{wish: Wish, timer: number} | null} */
let running = null;
let isBroken = false;

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";
const WORKER_URL = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));

/** Why no wish can be granted, or "". */
export const whyNoSolver = () => (isBroken ? NO_SOLVER : "");
export const whyNoAnswer = () => whyNoSolver() || "The search ran out of time or memory.";

/**
 * Returns whether a reply will come.
 * @param {Wish} wish
 */
export function wishFor(wish) {
  if (!isBroken) wishes.push(wish);
  return !isBroken;
}

/**
 * What `work` gives, which is null while it waits for the solver. If that wait is in vain, `problem` says why.
 * @template Value @param {() => Value | null} work
 */
export function attempt(work) {
  const before = wishes.length;
  const value = work();
  return { value, problem: value || wishes.length > before ? "" : whyNoAnswer() };
}

/** The worker, or null if the browser has none. Started early, it has loaded the solver by the first question. */
export function startWorker() {
  try {
    if (!worker) {
      worker = new Worker(WORKER_URL);
      worker.onerror = () => (isBroken = true);
      worker.postMessage(textOf("solver"));
    }
  } catch {
    isBroken = true;
  }
  return worker;
}

function endWorker() {
  worker?.terminate();
  clearTimeout(running?.timer);
  worker = running = null;
}

/**
 * Draws the screen, now and after each reply, until it wishes for nothing more.
 * @param {() => void} draw
 */
export function drawAndThink(draw) {
  wishes = [];
  draw();
  const wish = wishes.find((each) => each.isUrgent) ?? wishes[0];
  if (running?.wish === wish) return;
  if (running) endWorker();
  if (!wish) return;

  /** @param {Reply | null} reply */
  const finish = (reply) => {
    clearTimeout(running?.timer);
    running = null;
    if (!reply) endWorker();
    if (!isBroken) wish.onReply(reply);
    drawAndThink(draw);
  };
  const giveUp = () => {
    isBroken = true;
    finish(null);
  };
  const thread = startWorker();
  if (!thread) return giveUp();
  thread.onerror = giveUp;
  thread.onmessage = ({ data }) => (data === "unable" ? giveUp() : finish(data));
  running = { wish, timer: setTimeout(() => finish(null), 1000 * wish.seconds) };
  thread.postMessage(wish.job());
}
