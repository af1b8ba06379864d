// Games: the last month, a game that was played elsewhere, and all of them as a file.

import { isWeighed, startOfBoard, today } from "./days.js";
import {
  button,
  byId,
  control,
  counted,
  decimal,
  display,
  element,
  figureList,
  onSubmit,
  showOutcome,
  showText,
  typedWords,
} from "./elements.js";
import { meansOf, totalsOf } from "./grades.js";
import { habitsOf } from "./habits.js";
import { dropGame, isRecent, keepGame, logText, playedInTime, reviewed } from "./log.js";
import { NOT_PROVED, showReview, sumLine, table } from "./recap.js";
import { answerOf, moveAgainst } from "./rules.js";
import { redraw } from "./screen.js";
import { chosenTree, newId, state, treeCalled } from "./state.js";
/** @import { Review } from "./grades.js" */
/** @import { Played } from "./state.js" */

const HABITS_SHOWN = 5;
const GAMES_FOR_A_TREND = 4;

/** The game whose review is shown. @type {number | null} */
let openId = null;

/** @param {Played} game */
const isWon = (game) => answerOf(playedInTime(game)) !== null;

/** @param {number} id */
function open(id) {
  openId = id;
  redraw();
  byId("opened").focus();
}

/** @param {Review[]} reviews */
function trendOf(reviews) {
  if (reviews.length < GAMES_FOR_A_TREND) return "";
  const half = Math.floor(reviews.length / 2);
  const [earlier, later] = [reviews.slice(0, half), reviews.slice(half)].map((each) => decimal(meansOf(each).cost));
  return `From the earlier half of the games to the later, your choices went from costing ${earlier} to ${later} guesses a game.`;
}

/** @param {Review[]} reviews */
function monthParts(reviews) {
  const means = meansOf(reviews);
  const habits = habitsOf(reviews).slice(0, HABITS_SHOWN);
  const rows = habits.map(({ name, times, cost }) =>
    element("tr", "", ...[name, String(times), decimal(cost)].map((text) => element("td", "", text))),
  );
  return [
    figureList([
      ["guesses a game", means.score, 2],
      ["skill, of 99", means.skill],
      ["luck, of 99", means.luckScore],
    ]),
    element("p", "sum", sumLine(`Mean ${decimal(means.score)}`, means)),
    element("p", "sum", trendOf(reviews)),
    rows.length ? table(["Costliest habits", "Times", "Cost"], rows) : "",
    element("p", "quiet", means.isProved ? "" : NOT_PROVED),
  ];
}

/** @param {Played} game */
function gameRow(game) {
  const { id, date, moves, review } = game;
  const totals = review && totalsOf(review);
  const name = button("link", () => open(id), `${date.slice(5)} ${display(answerOf(moves) ?? "?")}`);
  const figures = [isWon(game) ? moves.length : "X", totals?.skill ?? "–", totals?.luckScore ?? "–"];
  return element("tr", "", element("td", "", name), ...figures.map((figure) => element("td", "", String(figure))));
}

function showOpenGame() {
  const game = state.games.find(({ id }) => id === openId);
  byId("opened").hidden = !game;
  if (!game) return;
  const { title, game: rules } = treeCalled(game.tree);
  const isPlain = rules.day && !isWeighed(game.date) && game.id !== state.board.id;
  showText("opened-title", `The game of ${game.date}`);
  showText("opened-rules", `${title.split(" · ").at(-2)}${isPlain ? ", without the history" : ""}`);
  showReview(byId("opened-review"), reviewed(game), []);
}

export function showGames() {
  showOpenGame();
  // One game is graded at a time, the latest first.
  const waiting = state.games.filter(isRecent).findLast((game) => {
    const { review, problem } = reviewed(game);
    return !review && !problem;
  });
  const games = state.games.filter(isRecent);
  const reviews = games.flatMap(({ review }) => review ?? []);
  const lost = games.filter((game) => !isWon(game)).length;
  const tally = `${counted(games.length, "game")}, ${lost || "none"} lost.${waiting ? " Grading…" : ""}`;
  showText("tally", games.length ? tally : "Each game that you finish is kept here, with its skill and luck.");
  byId("month").setAttribute("aria-busy", String(Boolean(waiting)));
  byId("month").replaceChildren(...(reviews.length ? monthParts(reviews) : []));
  byId("kept").replaceChildren(
    games.length ? table(["Game", "Score", "Skill", "Luck"], games.map(gameRow).reverse()) : "",
  );
  byId("download").hidden = !state.games.length;
  control("played-date").max = today();
  control("played-date").value ||= today();
}

/** @param {string[]} words */
function whyNotAGame(words) {
  const { game } = chosenTree();
  const unknown = words.find((word) => !game.usage.has(word));
  if (!words.length) return "Type your guesses, ending with the answer.";
  if (unknown) return `${display(unknown)} is not on the word list.`;
  if (words.length > game.maxGuesses + 1) return `Give at most ${game.maxGuesses} guesses, and then the answer.`;
  if (words.indexOf(words[words.length - 1]) < words.length - 1) return "The answer ends the game, so give it once.";
  const positions = startOfBoard().along(words.map((word) => moveAgainst(word, words[words.length - 1])));
  const illegal = words.find((word, row) => positions[row].rowForbidding(word) >= 0);
  return illegal ? `${display(illegal)} breaks ${game.mode} mode: choose another strategy in Settings.` : "";
}

function addGame() {
  const words = typedWords(control("played").value);
  const problem = whyNotAGame(words);
  showOutcome("played-status", problem);
  if (problem) return;
  const [date, moves] = [
    control("played-date").value || today(),
    words.map((word) => moveAgainst(word, words[words.length - 1])),
  ];
  const twin = state.games.find((game) => game.date === date && JSON.stringify(game.moves) === JSON.stringify(moves));
  const id = twin?.id ?? newId();
  keepGame({ id, date, tree: state.tree, moves });
  control("played").value = "";
  open(id);
}

function download() {
  const href = URL.createObjectURL(new Blob([logText()], { type: "text/plain" }));
  Object.assign(element("a", ""), { href, download: "wordle-games.txt" }).click();
}

export function setUpGames() {
  onSubmit("played-form", addGame);
  byId("download").addEventListener("click", download);
  byId("forget").addEventListener("click", () => {
    if (openId !== null) dropGame(openId);
    redraw();
  });
}
