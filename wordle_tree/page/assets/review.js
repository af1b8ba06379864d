// A review on the screen: what was skill and what was luck, for the game and for each guess.

import { h, tileRow } from "./dom.js";
import { TOP_SCORE, totalsOf } from "./grades.js";
import { gradedSettings, isWon, playedInTime, reviewed } from "./records.js";
import { answerOf, isWin } from "./rules.js";
import { strategyName } from "./screen.js";
import { counted, decimal, display, joined, percent } from "./text.js";
import { skillName } from "./wording.js";

// In guesses: less than the first rounds to nothing, and more than the second is worth calling luck.
const [NOTHING, NOTABLE] = [0.05, 0.2];
const KEY_TO_FIGURES =
  "It is 50 where the colours left as many words as usual, and up to 99 where they left fewer, whether or not that " +
  "saved a guess. Cost is the guesses lost on average against the best word.";

/** @param {KeptGame} game */
export function resultName(game) {
  const answer = answerOf(game.moves);
  return isWon(game) ? `Solved in ${game.moves.length}` : answer ? `Lost to ${display(answer)}` : "Out of guesses";
}

/** @param {number} figure */
const guesses = (figure) => `${decimal(Math.abs(figure), 1)} ${Math.abs(figure) < 0.95 ? "of a guess" : "guesses"}`;

/**
 * A score is the mean of the best play, plus what the choices cost, less what luck saved.
 * @param {{optimalMean: number, cost: number, luck: number, skill: number, isProved: boolean}} totals
 * @param {string} each Such as " a game", if these are means.
 */
export function summary({ optimalMean, cost, luck, skill, isProved }, each = "") {
  const about = isProved ? "" : "about ";
  const cheap = skill === TOP_SCORE ? "You chose perfectly" : "Your choices cost no guesses to speak of";
  const choices = cost < NOTHING ? cheap : `Your choices cost ${about}${guesses(cost)}${each}`;
  const swing = `${luck > 0 ? "good luck saved" : "bad luck cost"} ${about}${guesses(luck)}`;
  const fortune = Math.abs(luck) < NOTHING ? "luck played no part" : swing;
  return `A perfect player averages ${about}${decimal(optimalMean, 1)}. ${choices}, and ${fortune}.`;
}

/** @param {Grade} grade */
function remarksOn(grade) {
  const { guess, tiles, remaining, remainingAfter, best, skill, luck, chance, bestChance, isBestExact } = grade;
  const fortune = luck > NOTABLE ? "lucky" : luck < -NOTABLE ? "unlucky" : "";
  const outcome = isWin(tiles)
    ? remaining > 1 && `A ${fortune === "lucky" ? "lucky " : ""}hit among ${counted(remaining, "word")}.`
    : `It left ${counted(remainingAfter, "word")}${fortune && `, which was ${fortune}`}.`;
  const fall = `Your chance of winning fell from ${percent(bestChance)} to ${percent(chance)}.`;
  const gain = skill >= 90 ? "a little better" : "better";
  return joined(
    outcome || "It was the one likely word left.",
    best !== guess && `${display(best)} ${isBestExact ? "was" : "looks"} ${gain}.`,
    grade.givesUpWords && (chance < bestChance ? fall : "It risked losing to some rare words."),
  );
}

/** @param {Review} review */
function figuresOf(review) {
  const { skill, luckScore, isProved } = totalsOf(review);
  const names = ["Guess", "Skill", "Luck", "Cost"].map((name) => h("th", { scope: "col" }, name));
  const rows = review.grades.map((grade) => {
    const mark = grade.isProved ? "" : "*";
    const cells = [display(grade.guess), grade.skill + mark, grade.luckScore, decimal(grade.cost) + mark];
    return h("tr", ...cells.map((cell) => h("td", cell)));
  });
  const lines = review.grades.flatMap(({ guess, best, bestLine }, row) => {
    const end = bestLine.at(-1) === review.answer ? `wins in ${row + bestLine.length}` : "loses too";
    const line = `From guess ${row + 1}, the best play ${end}: ${bestLine.map(display).join(", ")}.`;
    return guess !== best && bestLine.length ? [h("p", line)] : [];
  });
  return h(
    "details",
    h("summary", `The figures: skill ${skill} of ${TOP_SCORE}`),
    h("table", h("thead", h("tr", names)), h("tbody", rows)),
    h("p.quiet", `Luck averages ${luckScore}. ${KEY_TO_FIGURES}`),
    !isProved && h("p.quiet", "* An estimate, since the best play here was not proved."),
    lines,
  );
}

/** @param {KeptGame} game */
export function reviewView(game) {
  const { review, problem } = reviewed(game);
  const rows = playedInTime(game).map((move, row) => {
    const grade = review?.grades[row];
    const name = grade && skillName(grade.skill);
    const badge = h("b.badge", { "data-skill": name }, grade?.isEstimate ? `Looks ${name?.toLowerCase()}` : name);
    return h("li", tileRow(move), grade && [badge, h("p.quiet", remarksOn(grade))]);
  });
  const waiting = problem ? `This game is not graded. ${problem}` : "Grading each guess…";
  return h(
    "div.review",
    { "aria-busy": String(!review && !problem) },
    h("p.summary", { role: "status" }, review ? summary(totalsOf(review)) : waiting),
    h("ol", rows),
    review && figuresOf(review),
    h("p.quiet.rules", strategyName(gradedSettings(game), game.settings.game)),
  );
}
