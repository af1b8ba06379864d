// Explore: what the strategy plays after each set of colours, and its path to any word. It asks what Play asks.

import { advise } from "./advice.js";
import { startOfBoard } from "./board.js";
import { LENGTH } from "./data.js";
import { byId, control, distribution, figureList, h, onSubmit, render, tileRow } from "./dom.js";
import { isWin, moveAgainst, split } from "./rules.js";
import { redraw } from "./screen.js";
import { counted, decimal, display, number, startsWith, typedWord } from "./text.js";
import { whyNoAnswer } from "./thinker.js";

const SUGGESTIONS_SHOWN = 12;

/** The position whose branches are shown. @type {Position | null} */
let shown = null;

/** @param {string} word @param {Position} position */
const masked = (word, { game }) => (game.offensive.has(word) ? "•".repeat(LENGTH) : word);

/** @param {Position} position */
function goTo(position) {
  shown = position;
  redraw();
  byId("next-word").focus({ preventScroll: true });
  if (byId("branches").getBoundingClientRect().top < 0) byId("branches").scrollIntoView();
}

/** @param {Position} start */
function showFigures(start) {
  const { outlook, source } = advise(start, false);
  const isWhole = outlook?.plan && (outlook.isProved || source === "tree");
  byId("plan").hidden = !isWhole;
  if (!isWhole || !outlook.plan) return;
  const needed = start.guessesNeeded(outlook.plan);
  const figures = { answers: number(start.candidates.length), average: decimal(outlook.expected), most: outlook.worst };
  const scores = start.candidates.map((word) => needed.get(word) ?? 0);
  render("plan-figures", figureList(figures), distribution(scores, start.game.maxGuesses));
}

/** The moves against the word, as far as they are known yet. @param {Position} start @param {string} answer */
function pathTo(start, answer) {
  /** @type {Move[]} */
  const moves = [];
  for (let position = start; moves.at(-1)?.guess !== answer; position = start.reach(moves)) {
    const { word, isPending } = advise(position);
    if (!word) return { moves, note: isPending ? "Thinking…" : whyNoAnswer(), isPending };
    moves.push(moveAgainst(word, answer));
  }
  const note = moves.length > start.game.maxGuesses ? `That takes ${moves.length} guesses, so the game is lost.` : "";
  return { moves, note, isPending: false };
}

/** @param {Position} start */
function showPath(start) {
  const word = typedWord(control("search").value);
  const isKnown = start.fitting.includes(word);
  const { moves = [], note = "", isPending = false } = isKnown ? pathTo(start, word) : {};
  byId("path").setAttribute("aria-busy", String(isPending));
  const rows = moves.map(({ guess, tiles }) => tileRow({ guess: guess === word ? word : masked(guess, start), tiles }));
  const matches = word && !isKnown ? start.nameable(start.game.answers).filter((each) => startsWith(each, word)) : [];
  render("suggestions", ...matches.slice(0, SUGGESTIONS_SHOWN).map((match) => h("option", display(match))));
  render("path", rows, h("p.quiet", word && !isKnown && !matches.length ? "No answer starts like that." : note));
}

/** @param {Position} position @param {string} guess */
function branchesOf(position, guess) {
  const parts = [...split(guess, position.fitting)].filter(([tiles]) => !isWin(tiles));
  const following = parts.map(([tiles, part]) => position.after({ guess, tiles }, part));
  /** @param {Position} next */
  const size = (next) => (next.isWidened && !position.isWidened ? 0 : next.candidates.length);
  const listed = following.filter((next) => size(next) || position.strategy.safe);
  listed.sort((one, other) => size(other) - size(one));
  return listed.map((next) => {
    const { word } = advise(next, false);
    const row = tileRow({ guess: masked(guess, position), tiles: next.moves[position.moves.length].tiles });
    const parts = [row, h("b", word ? display(masked(word, next)) : "…"), h("span.quiet", size(next) || "rare")];
    return h("li", h("button.line", { onclick: () => goTo(next) }, parts));
  });
}

/** @param {Position} position */
function showBranches(position) {
  const { word, isPending } = advise(position);
  const { before, moves, candidates } = position;
  const branches = word ? branchesOf(position, word) : [];
  const next = word ? `${before ? "Then play" : "Start with"} ${display(masked(word, position))}` : "";
  const key = "Tap the colours that it gets. Each line has the next word and the number left.";
  byId("branches").setAttribute("aria-busy", String(isPending));
  render("route", ...moves.map(({ guess, tiles }) => tileRow({ guess: masked(guess, position), tiles })));
  render("next-word", next || (isPending ? "Thinking…" : whyNoAnswer()));
  render("branch-key", `${counted(candidates.length, "word")} could be the answer. ${branches.length ? key : ""}`);
  render("branch-list", branches);
  byId("back").hidden = !before;
}

export function showExplore() {
  const start = startOfBoard();
  if (shown?.strategy !== start.strategy) shown = start;
  showPath(start);
  showBranches(shown);
  showFigures(start);
}

export function setUpExplore() {
  byId("search").addEventListener("input", redraw);
  byId("back").addEventListener("click", () => shown?.before && goTo(shown.before));
  onSubmit("search-form", () => byId("search").blur());
}
