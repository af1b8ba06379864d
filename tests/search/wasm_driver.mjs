// Answers the problems on standard input with the module that is named, all in JSON.
import { readFileSync } from "node:fs";
import { loadSolver } from "../../wordle_tree/page/assets/solver.js";

const solve = await loadSolver(readFileSync(process.argv[2]));
const answer = (problem) => {
  try {
    return solve(problem);
  } catch (error) {
    return { error: String(error) };
  }
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
