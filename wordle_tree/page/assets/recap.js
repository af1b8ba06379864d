// A review on the screen: skill and luck, each guess beside the best one, and the best line.

import { counted, decimal, display, element, figureList, number, percent, tileRow } from "./elements.js";
import { totalsOf } from "./grades.js";
import { isWin } from "./rules.js";
/** @import { Grade, Review } from "./grades.js" */
/** @import { Row } from "./state.js" */

/** @param {boolean} isProved */
const mark = (isProved) => (isProved ? "" : "*");

/** @param {number} figure */
const term = (figure) => `${decimal(figure).startsWith("-") ? "−" : "+"} ${decimal(Math.abs(figure))}`;

/**
 * A score as the sum of the best play, choices and luck.
 * @param {string} score @param {{optimalMean: number, cost: number, luck: number, isProved: boolean}} totals
 */
export function sumLine(score, { optimalMean, cost, luck, isProved }) {
  const kind = decimal(luck).startsWith("-") ? "bad" : "good";
  return `${score} = ${decimal(optimalMean)} with the best play ${term(cost)} for your choices ${term(-luck)} for ${kind} luck${mark(isProved)}`;
}

export const NOT_PROVED =
  "* Not proved: the best opener is not known for these weights and rules, the time ran out, or a win was no longer certain.";

/** @param {Grade} grade @param {number} row @param {string | null} answer @param {string | undefined} advised */
function remarksOn(
  { guess, tiles, remaining, remainingAfter, best, bestLine, chance, bestChance },
  row,
  answer,
  advised,
) {
  const end = bestLine.at(-1) === answer ? `won in ${row + bestLine.length}` : "lost";
  return [
    !isWin(tiles) && `${number(remaining)} → ${counted(remainingAfter, "word")}.`,
    advised && advised !== guess && `Advised: ${display(advised)}.`,
    best !== guess && answer && `Best line: ${bestLine.map(display).join(" ")} (${end}).`,
    chance < bestChance && `It cut the chance of winning from ${percent(bestChance)} to ${percent(chance)}.`,
  ].filter(Boolean);
}

/** @param {Grade} grade @param {string} remarks */
function gradeRows(grade, remarks) {
  const { guess, best, skill, luckScore, isProved } = grade;
  const cells = [
    element("td", "", tileRow(grade)),
    element("td", best === guess ? "same" : "", display(best)),
    element("td", "", skill + mark(isProved)),
    element("td", "", String(luckScore)),
  ];
  const under = Object.assign(element("td", "quiet", remarks), { colSpan: cells.length });
  return [element("tr", "", ...cells), ...(remarks ? [element("tr", "remarks", under)] : [])];
}

/** @param {string[]} names @param {HTMLElement[]} rows */
export function table(names, rows) {
  const headings = names.map((name) => Object.assign(element("th", "", name), { scope: "col" }));
  return element("table", "", element("thead", "", element("tr", "", ...headings)), element("tbody", "", ...rows));
}

/** @param {Review} review @param {Row[]} moves Those of the board, which know what was advised. */
function reviewParts(review, moves) {
  const totals = totalsOf(review);
  const score = totals.isLost ? `Lost, counted as ${totals.score}` : counted(totals.score, "guess", "guesses");
  const rows = review.grades.flatMap((grade, row) =>
    gradeRows(grade, remarksOn(grade, row, review.answer, moves[row]?.advised).join(" ")),
  );
  return [
    figureList([
      ["skill, of 99", totals.skill],
      ["luck, of 99", totals.luckScore],
    ]),
    element("p", "sum", sumLine(score, totals)),
    table(["You played", "Best", "Skill", "Luck"], rows),
    element("p", "quiet", totals.isProved ? "" : NOT_PROVED),
  ];
}

/** @param {HTMLElement} box @param {{review: Review | null, problem: string}} outcome @param {Row[]} moves */
export function showReview(box, { review, problem }, moves) {
  box.setAttribute("aria-busy", String(!review && !problem));
  box.replaceChildren(
    ...(review ? reviewParts(review, moves) : [element("p", "quiet", problem || "Grading each guess…")]),
  );
}
