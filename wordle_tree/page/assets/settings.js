// The welcome and Settings: the strategy, the coach, the player's own opening, past answers and the colours.

import { advise } from "./advice.js";
import { startOfBoard } from "./board.js";
import { choice, ruleChoices } from "./choices.js";
import { ARE_TREES_NAMED, exportedDay, trees } from "./data.js";
import { dayName } from "./dates.js";
import { byId, control, h, onClicks, onSubmit, render, wordList } from "./dom.js";
import { readPasted } from "./pasted.js";
import { redraw } from "./screen.js";
import { saveContrast, saveState, state, wantsContrast } from "./state.js";
import { FIRST_SETTINGS, gameOf, settingsFor, treeOf } from "./strategy.js";
import { counted, decimal, display, joined, typedWords } from "./text.js";
import { historyNote } from "./wording.js";

const ANSWERS_PREVIEWED = 60;
const HELP = [
  { name: "Tell me the word", about: "You are shown the word to play at each turn." },
  { name: "Coach me", about: "You choose the words, and get a hint or a check only when you ask." },
];

let openingProblem = "";
/** The opening that the field was last filled with. @type {string | null} */
let openingShown = null;

/** @param {Partial<State>} changes */
function change(changes) {
  saveState(changes);
  redraw();
}

/** @param {Partial<Settings>} changes */
const changeSettings = (changes) => change({ settings: { ...state.settings, ...changes } });

/** @param {string} id */
function helpChoice(id) {
  const options = [false, true].map((coach) => {
    return { ...HELP[Number(coach)], isChosen: coach === state.coach, choose: () => change({ coach }) };
  });
  return choice(`${id}-help`, "Help", options);
}

export function showWelcome() {
  const [mode, words] = ruleChoices("welcome", state.settings, changeSettings);
  render("welcome-choices", helpChoice("welcome"), mode, words);
}

/** What the strategy promises from the first guess on, as far as that is known. */
function promise() {
  const start = startOfBoard();
  const { outlook, isPending, mustRisk, source } = advise(start);
  const { safe } = start.strategy;
  const [kind, count] = [safe ? "word that the game accepts" : "likely answer", start.targets.length];
  if (outlook?.lost === 0) {
    const mean = `${outlook.isProved || source === "tree" ? "" : "At most "}${decimal(outlook.expected)} guesses on average`;
    return { text: `${mean}, and a sure win for every ${kind}.` };
  }
  if (isPending) return { text: "Checking whether a win is certain…", isPending };
  if (!outlook || !(mustRisk || outlook.tree)) return { text: `This is not known to win against every ${kind}.` };
  const lost = outlook.isProved || outlook.tree ? `${outlook.lost} of ${counted(count, "word")}` : "some words";
  return { text: `A win is not certain: this loses to ${lost}.`, isRisk: true };
}

/** @param {string[]} words */
function whyNoOpening(words) {
  const { usage, maxGuesses } = gameOf(state.settings);
  const unknown = words.find((word) => !usage.has(word));
  if (unknown) return `${display(unknown)} is not on the word list.`;
  if (new Set(words).size < words.length) return "Give each word once.";
  return words.length > maxGuesses ? `The game allows ${maxGuesses} guesses: give fewer words.` : "";
}

function saveOpening() {
  const opening = typedWords(control("opening").value);
  openingProblem = whyNoOpening(opening);
  changeSettings(openingProblem ? {} : { opening });
}

function showOpening() {
  const { opening, mode } = state.settings;
  const text = opening.map(display).join(" ");
  if (text !== openingShown) control("opening").value = openingShown = text;
  const said = joined(
    opening.length > 0 && `Games start with ${opening.map(display).join(", then ")}.`,
    opening.length > 1 && mode !== "normal" && `The opening ends where ${mode} mode forbids its next word.`,
  );
  render("opening-status", openingProblem || said);
}

/** The player sees what will be taken from the pasted text before it is. */
function showPasted() {
  const text = control("pasted").value;
  const { fresh, known, notPast } = readPasted(text);
  const names = fresh.map(({ word, date }) => `${display(word)}${date ? ` (${dayName(date)})` : ""}`);
  const notes = joined(
    known > 0 && `${counted(known, "answer is", "answers are")} known already.`,
    notPast > 0 && `Left out ${counted(notPast, "answer")} of today or later.`,
    text.trim() && !fresh.length && !known && !notPast && "That text holds no answer.",
  );
  const list = fresh.length > 0 && wordList(names.slice(0, ANSWERS_PREVIEWED), fresh.length);
  render("pasted-preview", list, h("p.quiet", notes));
  render("paste", `Add ${counted(fresh.length, "answer")}`);
  byId("paste").hidden = !fresh.length;
  render("unpaste", `Forget the ${counted(state.pasted.length, "pasted answer")}`);
  byId("unpaste").hidden = !state.pasted.length;
}

function takePasted() {
  const { fresh } = readPasted(control("pasted").value);
  control("pasted").value = "";
  change({ pasted: [...state.pasted, ...fresh] });
}

export function showSettings() {
  const { settings } = state;
  const { text, isRisk, isPending } = promise();
  const offered = trees.map((tree) => {
    const radio = { type: "radio", name: "tree", checked: tree === treeOf(settings) };
    const own = settingsFor(tree);
    return h("label.tick", h("input", { ...radio, onchange: () => changeSettings(own) }), own.tree);
  });
  render("choices", helpChoice("settings"), ruleChoices("settings", settings, changeSettings));
  render("trees", offered);
  render("promise", h("span", { class: isRisk && "risk", "aria-busy": String(isPending) }, text));
  byId("named").hidden = !ARE_TREES_NAMED;
  control("history").checked = settings.history;
  control("contrast").checked = wantsContrast();
  byId("past").hidden = !exportedDay;
  const isEarly = settings.history && exportedDay && !startOfBoard().strategy.history;
  const use = isEarly ? `They count from ${dayName(exportedDay?.date)} on.` : "Each finished game adds one.";
  render("history-status", `${historyNote()} ${use}`);
  showOpening();
  showPasted();
}

export function setUpSettings() {
  onClicks({
    start: () => change({ isWelcomed: true }),
    skip: () => change({ isWelcomed: true, coach: false, settings: FIRST_SETTINGS }),
    history: () => changeSettings({ history: control("history").checked }),
    paste: takePasted,
    unpaste: () => change({ pasted: [] }),
    contrast: () => saveContrast(control("contrast").checked),
  });
  byId("contrast").addEventListener("change", redraw);
  byId("pasted").addEventListener("input", showPasted);
  onSubmit("opening-form", saveOpening);
}
