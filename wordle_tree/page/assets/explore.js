// Explore: the histogram, the search for an answer's path, and the tree opened branch by branch.

import { LENGTH } from "./data.js";
import {
  allIn,
  button,
  byId,
  control,
  counted,
  display,
  element,
  figureList,
  isSame,
  number,
  onSubmit,
  tileRow,
  typedWord,
  wordList,
} from "./elements.js";
import { childOf, isWin, moveAgainst, split } from "./rules.js";
import { chosenTree } from "./state.js";
/** @import { Game, Tree } from "./data.js" */
/** @import { Move, Plan } from "./rules.js" */

const SUGGESTIONS_SHOWN = 12;

/** @param {Game} game */
const targetsOf = (game) => (game.safe ? game.guesses : game.answers);
/** @param {string} word */
const masked = (word) => (chosenTree().game.offensive.has(word) ? "•".repeat(LENGTH) : word);
/** @param {string[]} words */
function answersAmong(words) {
  const { weights } = chosenTree().game;
  return words.filter((word) => weights.has(word)).length;
}

/** @param {Tree} tree */
function showHistogram({ game, histogram }) {
  const length = Math.max(...Object.keys(histogram).map(Number));
  const counts = Array.from({ length }, (_, index) => histogram[index + 1] ?? 0);
  const items = counts.map((count, index) => {
    const bar = element("span", "bar");
    bar.style.setProperty("--share", String(count / Math.max(...counts)));
    const item = element(
      "li",
      index >= game.maxGuesses ? "late" : "",
      element("b", "", String(index + 1)),
      bar,
      number(count),
    );
    item.setAttribute("aria-label", `${counted(count, "answer")} in ${index + 1}`);
    return item;
  });
  byId("histogram").replaceChildren(...items);
}

/**
 * The moves that a plan plays for one of the targets that reach it.
 * @param {Plan | undefined} plan @param {string} answer @returns {Move[]}
 */
function pathFrom(plan, answer) {
  if (!plan) return [];
  const move = moveAgainst(plan[0], answer);
  return [move, ...pathFrom(childOf(plan, move), answer)];
}

function goToFound() {
  showPath();
  allIn(byId("tree"), ".found")[0]?.focus();
}

/** @param {string} word */
function suggestion(word) {
  const choose = () => {
    control("search").value = display(word);
    showPath();
    allIn(byId("tree"), ".found")[0]?.focus({ preventScroll: true });
  };
  return button("", choose, display(word));
}

function showPath() {
  const { game, root } = chosenTree();
  const word = typedWord(control("search").value);
  if (!word) return byId("path").replaceChildren();
  if (targetsOf(game).includes(word)) {
    const path = pathFrom(root, word);
    byId("path").replaceChildren(
      ...path.map(({ guess, tiles }) => tileRow({ guess: guess === word ? word : masked(guess), tiles })),
    );
    return showTree(path.slice(0, -1));
  }
  const matches = game.answers.filter(
    (answer) => isSame(answer.slice(0, word.length), word) && !game.offensive.has(answer),
  );
  const kind = game.usage.has(word) ? "a legal guess, but not" : "not";
  byId("path").replaceChildren(
    matches.length
      ? wordList(matches, SUGGESTIONS_SHOWN, matches.length, suggestion)
      : element("p", "quiet", `${display(word)} is ${kind} one of this tree's answers.`),
  );
}

/**
 * The line for a node, whose own branches are made when it is first opened.
 * @param {Plan} plan @param {string[]} targets @param {string} tiles
 * @param {Move[] | null} route The moves from this node to the one that was searched for, if that is below.
 * @returns {HTMLElement}
 */
function branch(plan, targets, tiles, route) {
  const answers = answersAmong(targets);
  const others = targets.length > answers ? ` + ${number(targets.length - answers)}` : "";
  const isFound = route?.length === 0;
  const line = element(
    plan[1] ? "summary" : "div",
    isFound ? "line found" : "line",
    tiles ? tileRow({ tiles }) : "",
    element("b", "", display(masked(plan[0]))),
    element("span", "quiet", number(answers) + others),
  );
  if (!plan[1]) return Object.assign(line, { tabIndex: isFound ? 0 : -1 });
  const details = element("details", "", line);
  const fill = () => details.append(element("div", "", ...branchesOf(plan, targets, route)));
  details.open = !tiles || Boolean(route?.length);
  if (details.open) fill();
  else details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {Plan} plan @param {string[]} targets @param {Move[] | null} route */
function branchesOf([guess, next = {}], targets, route) {
  const parts = [...split(guess, targets)].filter(([tiles]) => !isWin(tiles));
  parts.sort(([, one], [, other]) => answersAmong(other) - answersAmong(one) || other.length - one.length);
  return parts.map(([tiles, part]) =>
    branch(next[tiles], part, tiles, route?.[0]?.tiles === tiles ? route.slice(1) : null),
  );
}

/** @param {Move[] | null} route */
function showTree(route = null) {
  const { game, root } = chosenTree();
  const box = byId("tree");
  box.replaceChildren(branch(root, targetsOf(game), "", route));
  // Only the box scrolls: the page stays where the search field is.
  const [found] = allIn(box, ".found");
  box.scrollTop = found ? found.offsetTop - box.clientHeight / 2 : 0;
}

/**
 * What holds the line's own node.
 * @param {HTMLElement} line
 */
const outside = (line) => (line.matches("summary") ? line.parentElement : line)?.parentElement;

/**
 * Up and down go through the lines in view. Right opens a line, and left closes it or goes to its parent.
 * @param {KeyboardEvent} event
 */
function moveInTree(event) {
  const line = /** @type {HTMLElement} */ (event.target);
  const lines = allIn(byId("tree"), ".line").filter((each) => !outside(each)?.closest("details:not([open])"));
  const details = line.matches("summary") ? line.closest("details") : null;
  /** @param {number} by */
  const step = (by) => lines[lines.indexOf(line) + by]?.focus();
  const action = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    ArrowRight: () => (details?.open ? step(1) : details && (details.open = true)),
    ArrowLeft: () =>
      details?.open ? (details.open = false) : outside(line)?.closest("details")?.querySelector("summary")?.focus(),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function showExplore() {
  const tree = chosenTree();
  const { game, mean, total, worst } = tree;
  const meanName = game.isWeighted ? "weighted mean" : "on average";
  byId("tree-figures").replaceChildren(
    figureList([
      [meanName, mean, 4],
      ["in total", total],
      ["at worst", worst],
    ]),
  );
  const others = game.safe ? ", plus the other legal words" : "";
  const history = game.day ? " This is the tree without the history." : "";
  byId("tree-key").textContent =
    `Each line is a feedback, the guess to play next and the answers left${others}.${history}`;
  showHistogram(tree);
  showTree();
  showPath();
}

export function setUpExplore() {
  byId("search").addEventListener("input", showPath);
  byId("tree").addEventListener("keydown", moveInTree);
  onSubmit("search-form", goToFound);
}
