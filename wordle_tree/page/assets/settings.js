// Settings: the strategy, the way to play, the history, the player's own opening, and the colours.

import { ask } from "./advice.js";
import { exportedDay, strategies } from "./data.js";
import { dayAfter, startOfBoard, today } from "./days.js";
import {
  allIn,
  byId,
  control,
  counted,
  display,
  element,
  number,
  onSubmit,
  showOutcome,
  showText,
  tile,
  typedWords,
} from "./elements.js";
import { redraw } from "./screen.js";
import { chosenTree, saveContrast, saveState, state, wantsContrast } from "./state.js";
import { historyNote } from "./wording.js";
/** @import { Tree } from "./data.js" */
/** @import { State } from "./state.js" */

/** @type {("coach" | "within" | "history")[]} */
const SWITCHES = ["coach", "within", "history"];
const MEANINGS = { G: "right place", Y: "elsewhere", B: "absent" };
const DATE = /\d{4}-\d\d-\d\d/;

let openingProblem = "";
/** The opening that the field was last filled with. @type {string | null} */
let openingShown = null;

/** @param {Partial<State>} changes */
function choose(changes) {
  saveState(changes);
  redraw();
}

/** @param {Tree} tree */
function strategyChoice({ game, title, mean, worst, lost }) {
  const radio = Object.assign(element("input", ""), { type: "radio", name: "tree", value: title });
  radio.addEventListener("change", () => choose({ tree: title }));
  const words = game.safe ? counted(game.guesses.length, "legal word") : counted(game.answers.length, "listed answer");
  const promise = lost ? `Loses ${number(lost)} of ${words}` : `Wins all ${words} within ${worst}`;
  const figures = element(
    "span",
    "quiet",
    `${mean.toFixed(2)} guesses on average${game.day ? " without the history" : ""}. ${promise}.`,
  );
  return element("label", "choice", radio, element("span", "", element("b", "", title), figures));
}

/** @param {string[]} words */
function whyNoOpening(words) {
  const { usage, maxGuesses } = chosenTree().game;
  const unknown = words.find((word) => !usage.has(word));
  if (unknown) return `${display(unknown)} is not on the word list.`;
  if (new Set(words).size < words.length) return "Give each word once.";
  return words.length > maxGuesses ? `The game allows ${maxGuesses} guesses: give fewer words.` : "";
}

function saveOpening() {
  const opening = typedWords(control("opening").value);
  openingProblem = whyNoOpening(opening);
  choose(openingProblem ? {} : { opening });
}

/** Says what the opening does to the strategy's promise. */
function showOpening() {
  const { opening } = state;
  const text = opening.map(display).join(" ");
  if (text !== openingShown) control("opening").value = openingShown = text;
  const problem = openingProblem || whyNoOpening(opening);
  const start = startOfBoard();
  const { mode, safe } = start.game;
  const { outlook, isPending } = opening.length && !problem ? ask(start, opening) : { outlook: null, isPending: false };
  const isSure = outlook?.lost === 0;
  const losses = outlook && counted(outlook.lost, safe ? "legal word" : "listed answer");
  const broken = `${safe ? "This breaks “never lose”: it" : "It"} ${outlook?.isProved ? "loses" : "may lose"} ${losses}.`;
  const sentences = [
    `Games start with ${opening.map(display).join(", then ")}.`,
    mode !== "normal" && opening.length > 1 && `The opening ends where ${mode} mode forbids its next word.`,
    isSure
      ? "A win is still certain."
      : isPending
        ? "Checking that a win is still certain…"
        : outlook
          ? broken
          : "It is not known to win every game.",
  ];
  const said = opening.length ? sentences.filter(Boolean).join(" ") : "";
  showOutcome("opening-status", problem || (isSure || isPending ? "" : said), said);
}

/** Takes every answer of the game from the text, with the date on its line if there is one. */
function takePasted() {
  const { weights } = chosenTree().game;
  const found = control("pasted")
    .value.split("\n")
    .flatMap((line) => {
      const words = typedWords(line.replace(/\P{L}+/gu, " ")).filter((word) => weights.has(word));
      const [date = null] = (words.length === 1 && line.match(DATE)) || [];
      return words.map((word) => ({ word, date: date && Date.parse(date) ? dayAfter(date, 0) : null }));
    });
  const past = found.filter(({ date }) => !date || date < today());
  const skipped =
    past.length < found.length ? ` Left out ${counted(found.length - past.length, "answer")} of today or later.` : "";
  const taken = `Took ${counted(past.length, "answer")}${past.length && past.length <= 5 ? `: ${past.map(({ word }) => display(word)).join(", ")}` : ""}.`;
  showOutcome("pasted-status", found.length ? "" : "That text holds no listed answer.", taken + skipped);
  if (found.length) control("pasted").value = "";
  const all = new Map([...state.pasted, ...past].map((each) => [`${each.word} ${each.date}`, each]));
  choose({ pasted: [...all.values()] });
}

export function showSettings() {
  const tree = chosenTree();
  for (const radio of allIn(byId("strategies"), "input")) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === tree.title;
  }
  for (const name of SWITCHES) control(name).checked = state[name];
  control("within").checked ||= tree.within !== null;
  control("within").disabled = tree.within !== null;
  control("contrast").checked = wantsContrast();
  byId("pasted-form").hidden = !tree.game.day;
  showText(
    "history-status",
    `${historyNote()} The weights are those of ${exportedDay?.date}, and each answer that you finish with counts as used.`,
  );
  showText("unpaste", state.pasted.length ? `Forget the ${counted(state.pasted.length, "pasted answer")}` : "");
  showOpening();
}

export function setUpSettings() {
  byId("strategies").append(...strategies.map(strategyChoice));
  byId("legend").append(
    ...Object.entries(MEANINGS).map(([colour, meaning]) => element("li", "", tile("", colour), meaning)),
  );
  for (const name of SWITCHES) byId(name).addEventListener("change", () => choose({ [name]: control(name).checked }));
  byId("contrast").addEventListener("change", () => {
    saveContrast(control("contrast").checked);
    redraw();
  });
  byId("unpaste").addEventListener("click", () => {
    showText("pasted-status", "");
    choose({ pasted: [] });
  });
  onSubmit("opening-form", saveOpening);
  onSubmit("pasted-form", takePasted);
}
