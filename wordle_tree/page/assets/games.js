// Games: the player's figures, the last month, each kept game, and saving and loading them all.

import { backupText, loadBackup } from "./backup.js";
import { dayAfter, dayName, today } from "./dates.js";
import { byId, control, dialog, distribution, figureList, h, onClicks, render } from "./dom.js";
import { openEditor } from "./editor.js";
import { habitsOf, totalsOf } from "./grades.js";
import { cachedReview, forgetGame, isWon, reviewed, scoreOf, streaks } from "./records.js";
import { resultName, reviewView, summary } from "./review.js";
import { answerOf, mean } from "./rules.js";
import { redraw, showTab } from "./screen.js";
import { state, storage } from "./state.js";
import { gameOf } from "./strategy.js";
import { counted, decimal, display, percent } from "./text.js";

const [DAYS_IN_A_MONTH, HABITS_SHOWN, GAMES_FOR_A_TREND] = [30, 3, 4];
const FILE_NAME = "wordle-games.json";
/** @type {Record<string, (word: string) => string>} */
const HABITS = {
  opener: (word) => `Starting with ${word}`,
  "second word": (word) => `Playing ${word} second, whatever the colours`,
  "no probe": () => "Going for the answer when testing letters was better",
  "weak candidate": () => "Choosing a weaker one of the possible answers",
  "unlisted word": () => "Trying a rare word that is unlikely to be the answer",
  "weak probe": () => "Testing letters with a word that tells less",
  "needless probe": () => "Testing letters when going for the answer was better",
};

/** The game whose review is shown. @type {string | null} */
let openId = null;
let gamesListed = DAYS_IN_A_MONTH;
let isStorageLasting = false;

/** @param {string} id */
export function showKeptGame(id) {
  openId = id;
  gamesListed = Math.max(gamesListed, state.games.length - state.games.findIndex((game) => game.id === id));
  redraw();
  byId("kept").querySelector("[aria-expanded=true]")?.parentElement?.scrollIntoView({ block: "nearest" });
}

/** @param {KeptGame} game */
const mark = (game) => (isWon(game) ? scoreOf(game) : "X");

/** One day of the month's chart. @param {KeptGame | undefined} game @param {number} tallest */
function column(game, tallest) {
  if (!game) return h("li");
  const label = `${dayName(game.date)}: ${resultName(game)}`;
  const props = { class: !isWon(game) && "lost", "--share": scoreOf(game) / tallest, "aria-label": label };
  return h("li", props, mark(game));
}

/** @param {Review[]} reviews */
function habitsView(reviews) {
  const habits = habitsOf(reviews).filter(({ cost }) => cost >= 0.005);
  const items = habits.slice(0, HABITS_SHOWN).map(({ kind, word, times, cost }) => {
    const figures = `${counted(times, "time")}, costing ${decimal(cost)} guesses a game`;
    return h("p", HABITS[kind](display(word)), h("br"), h("span.quiet", figures));
  });
  const half = Math.floor(reviews.length / 2);
  const halves = reviews.length < GAMES_FOR_A_TREND ? [] : [reviews.slice(0, half), reviews.slice(half)];
  const [earlier, later] = halves.map((each) => totalsOf(...each).skill);
  const trend = h("p", `Your skill was ${earlier} in the earlier games and ${later} in the later.`);
  return items.length > 0 && h("details", h("summary", "What cost you most"), items, halves.length > 0 && trend);
}

function showMonth() {
  const days = Array.from({ length: DAYS_IN_A_MONTH }, (_, day) => dayAfter(today(), day + 1 - DAYS_IN_A_MONTH));
  const games = state.games.filter(({ date }) => days.includes(date ?? ""));
  // One game is graded at a time, the latest first.
  const isGrading = [...games].reverse().some((game) => {
    const { review, problem } = reviewed(game);
    return !review && !problem;
  });
  const reviews = games.flatMap((game) => cachedReview(game) ?? []);
  byId("month").hidden = !games.length;
  byId("month").setAttribute("aria-busy", String(isGrading));
  if (!games.length) return;
  const graded = reviews.length < games.length ? ` That is for the ${counted(reviews.length, "graded game")}.` : "";
  const firsts = days.map((day) => games.find(({ date }) => date === day));
  const tallest = Math.max(...games.map(scoreOf));
  render("chart", ...firsts.map((game) => column(game, tallest)));
  render("chart-start", dayName(days[0]));
  render("average", `${counted(games.length, "game")}, ${decimal(mean(games.map(scoreOf)))} guesses a game.`);
  const skillAndLuck = reviews.length > 0 && summary(totalsOf(...reviews), " a game") + graded;
  render("month-summary", isGrading ? "Grading…" : skillAndLuck);
  render("habits", !isGrading && habitsView(reviews));
}

/** @param {KeptGame} game */
function askToForget(game) {
  render("forget-text", `${dayName(game.date)}: ${resultName(game)}. It cannot be brought back.`);
  byId("forget").onclick = () => {
    forgetGame(game.id);
    redraw();
  };
  dialog("confirm").showModal();
}

/** @param {KeptGame} game */
function gameItem(game) {
  const [isOpen, answer, review] = [game.id === openId, answerOf(game.moves), cachedReview(game)];
  /** Closing another review moves the list, so the tapped line is put back under the finger. @param {Event} event */
  const toggle = ({ currentTarget }) => {
    const line = /** @type {HTMLElement} */ (currentTarget);
    const top = line.getBoundingClientRect().top;
    openId = isOpen ? null : game.id;
    redraw();
    scrollBy(0, line.getBoundingClientRect().top - top);
  };
  const line = h(
    "button.line",
    { "aria-expanded": String(isOpen), onclick: toggle },
    h("span.score", { class: !isWon(game) && "lost" }, mark(game)),
    h("span.name", h("b", answer ? display(answer) : "No answer"), h("span.quiet", dayName(game.date))),
    h("span.quiet", review ? `skill ${totalsOf(review).skill}` : ""),
  );
  const correct = h("button", { onclick: () => openEditor(game) }, answer ? "Correct" : "Add the answer");
  const buttons = h("div.buttons", correct, h("button", { onclick: () => askToForget(game) }, "Forget"));
  return h("li", line, isOpen && h("div.opened", h("h3", resultName(game)), reviewView(game), buttons));
}

export function showGames() {
  const { games } = state;
  // The solver grades an opened game before the month's others.
  games.filter(({ id }) => id === openId).forEach(reviewed);
  showMonth();
  render("kept", games.slice(-gamesListed).reverse().map(gameItem));
  const { current: streak, longest } = streaks();
  const won = games.filter(isWon);
  const limit = Math.max(gameOf(state.settings).maxGuesses, ...won.map(scoreOf));
  const scores = games.map((game) => (isWon(game) ? scoreOf(game) : Infinity));
  const figures = { played: games.length, won: percent(won.length / games.length), streak, "best streak": longest };
  const promise = h("p", "Each game that you finish is kept here, with what was skill and what was luck.");
  render("totals", games.length ? [figureList(figures), distribution(scores, limit)] : promise);
  byId("older").hidden = games.length <= gamesListed;
  control("save").disabled = !games.length;
  byId("fragile").hidden = isStorageLasting || !games.length;
}

function download() {
  const href = URL.createObjectURL(new Blob([backupText()], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
}

/** A download may do nothing in an app on an iPhone's home screen, so the share sheet comes first. */
function save() {
  const files = [new File([backupText()], FILE_NAME, { type: "application/json" })];
  if (!navigator.canShare?.({ files })) return download();
  byId("download").hidden = false;
  navigator.share({ files }).catch((error) => error.name === "AbortError" || download());
}

async function load() {
  const file = control("file").files?.[0];
  const text = await file?.text().catch(() => "");
  control("file").value = "";
  render("file-status", text === undefined ? "" : loadBackup(text));
  redraw();
}

export function setUpGames() {
  onClicks({
    save,
    download,
    load: () => control("file").click(),
    add: () => openEditor(null),
    older: () => {
      gamesListed += DAYS_IN_A_MONTH;
      redraw();
    },
    "banner-button": () => {
      storage.wasDamaged = false;
      showTab("games");
      byId("save").scrollIntoView({ block: "center" });
    },
  });
  byId("file").addEventListener("change", load);
  navigator.storage?.persisted?.().then((isLasting) => (isStorageLasting = isLasting), Boolean);
}
