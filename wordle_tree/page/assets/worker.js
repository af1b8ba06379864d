// The solver's thread. Its first message is the WebAssembly module, in base64, and the others are jobs.

import { isWin, split } from "./rules.js";
import { loadSolver } from "./solver.js";

/**
 * @typedef {{problem: Problem, suspects?: string[]}} Job With `suspects`, it asks for one of them after which a win is
 *   not certain.
 * @typedef {{plan?: Plan, proved?: boolean, settled?: boolean, measure?: string, cost?: number, loser?: string}} Reply
 * @typedef {(problem: Problem) => Reply | null} Solve
 */

/**
 * Those that leave the largest parts are tried first.
 * @param {Solve} solve @param {Problem} problem @param {string[]} suspects
 */
function loserAmong(solve, problem, suspects) {
  // With a guess to waste, any word can go first.
  const { mode, safe, guessesLeft } = problem;
  if (mode === "normal" && !safe && guessesLeft > 2 && solve({ ...problem, guessesLeft: guessesLeft - 1 })) return;
  const targets = [...problem.answers, ...problem.others];
  const sizes = suspects.map((word) => {
    const parts = [...split(word, targets)].filter(([tiles]) => !isWin(tiles));
    return { word, size: Math.max(0, ...parts.map(([, part]) => part.length)) };
  });
  const doubtful = sizes.filter(({ size }) => size >= guessesLeft).sort((one, other) => other.size - one.size);
  return doubtful.find(({ word }) => !solve({ ...problem, opening: [word] }))?.word;
}

/** @param {Solve} solve @param {Job} job @returns {Reply | null} */
function reply(solve, { problem, suspects }) {
  try {
    return suspects ? { loser: loserAmong(solve, problem, suspects) } : (solve(problem) ?? {});
  } catch {
    return null; // The position is too large for the device's memory.
  }
}

/** @type {Promise<Solve | null> | null} */
let loading = null;

onmessage = async ({ data }) => {
  if (!loading) {
    loading = loadSolver(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))).catch(() => null);
    return;
  }
  const solve = await loading;
  postMessage(solve ? reply(solve, data) : "unable");
};
