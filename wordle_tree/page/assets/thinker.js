// Runs the solver in a worker. Drawing the screen asks for searches, and the most urgent one is worked on.

/**
 * @typedef {object} Search The same object stands for the same work.
 * @property {() => Job} job
 * @property {(reply: Reply | null) => void} onReply Gets null if the time or the memory ran out.
 * @property {number} limit In seconds.
 * @property {number} seconds How long it has run.
 * @property {boolean} [isUrgent]
 */

// Time is counted in ticks. They stop while a phone suspends the page, so a search then goes on afterwards.
const SECONDS_IN_A_TICK = 0.5;

/** @type {Search[]} */
let wanted = [];
/** @type {Worker | null} */
let worker = null;
/** @type {{search: Search, timer: number} | null} */
let running = null;
let isBroken = false;

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";
const WORKER_URL = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));

export const whyNoAnswer = () =>
  isBroken ? "This browser is too old to run the solver." : "The search ran out of time or memory.";

/** Returns whether a reply will come. @param {Search} search */
export function request(search) {
  if (!isBroken) wanted.push(search);
  return !isBroken;
}

/**
 * What `work` gives, which is null while it waits for the solver. If no reply will come, `problem` says why.
 * @template Value @param {() => Value | null} work
 */
export function attempt(work) {
  const before = wanted.length;
  const value = work();
  return { value, problem: value || wanted.length > before ? "" : whyNoAnswer() };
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
  if (worker) worker.onmessage = null;
  worker?.terminate();
  clearInterval(running?.timer);
  worker = running = null;
}

/** Draws the screen, now and after each tick or reply, until it asks for no more searches. @param {() => void} draw */
export function drawAndThink(draw) {
  wanted = [];
  draw();
  const search = wanted.find((each) => each.isUrgent) ?? wanted.at(0);
  if (running?.search === search) return;
  if (running) endWorker();
  if (!search) return;

  /** @param {Reply | null} reply */
  const finish = (reply) => {
    clearInterval(running?.timer);
    running = null;
    if (!reply) endWorker();
    if (!isBroken) search.onReply(reply);
    drawAndThink(draw);
  };
  const giveUp = () => {
    isBroken = true;
    finish(null);
  };
  const tick = () => {
    search.seconds += SECONDS_IN_A_TICK;
    if (search.seconds < search.limit) drawAndThink(draw);
    else finish(null);
  };
  const thread = startWorker();
  if (!thread) return giveUp();
  thread.onerror = giveUp;
  thread.onmessage = ({ data }) => (data === "unable" ? giveUp() : finish(data));
  search.seconds = 0;
  running = { search, timer: setInterval(tick, 1000 * SECONDS_IN_A_TICK) };
  thread.postMessage(search.job());
}
