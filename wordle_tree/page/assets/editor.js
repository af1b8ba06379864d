// The form that adds a game that was played elsewhere, or corrects a kept one.

import { ruleChoices } from "./choices.js";
import { isDay, today } from "./dates.js";
import { byId, control, dialog, h, onSubmit, render, tileRow } from "./dom.js";
import { keepGames, newId, playedInTime, twinOf, whyNoReview } from "./records.js";
import { answerOf, moveAgainst } from "./rules.js";
import { state } from "./state.js";
import { gameOf } from "./strategy.js";
import { display, joined, typedWord, typedWords } from "./text.js";

/** The game as it was when the form opened, with the settings chosen since. @type {KeptGame} */
let draft;

/** @param {string[]} guesses @param {string} answer @param {string} date */
function whyNotAGame(guesses, answer, date) {
  const [{ settings, maxGuesses, moves }, words] = [draft, [...guesses, answer].filter(Boolean)];
  const unknown = words.find((word) => !gameOf(settings).usage.has(word) && !moves.some(({ guess }) => guess === word));
  if (!guesses.length) return "Type your guesses in the order in which you played them.";
  if (unknown) return `${display(unknown)} is not on the word list.`;
  if (guesses.length > maxGuesses) return `A game has at most ${maxGuesses} guesses.`;
  if (guesses.slice(0, -1).includes(answer)) return `${display(answer)} is the answer, so no guess can follow it.`;
  if (guesses.length < maxGuesses && guesses.at(-1) !== answer) return "Give every guess, up to the one that won.";
  return (isDay(date) && date <= today()) || (!date && !draft.date) ? "" : "Choose today or an earlier day.";
}

/** The game that the form describes. A lost game without its answer keeps the tiles that were entered. */
function readForm() {
  const [guesses, date] = [typedWords(control("editor-guesses").value), control("editor-date").value];
  const typedAnswer = typedWord(control("editor-answer").value);
  const keepsTiles = !typedAnswer && !answerOf(draft.moves) && guesses.length === playedInTime(draft).length;
  const answer = keepsTiles ? "" : typedAnswer || (guesses.at(-1) ?? "");
  const problem = whyNotAGame(guesses, answer, date);
  if (problem) return { problem, game: null };
  const rows = !answer || guesses.includes(answer) ? guesses : [...guesses, answer];
  const moves = rows.map((guess, row) => (answer ? moveAgainst(guess, answer) : { ...draft.moves[row], guess }));
  return { problem, game: { ...draft, date: date || null, moves } };
}

function showEditor() {
  const { game, problem } = readForm();
  const rows = game ? playedInTime(game) : [];
  const isRecoloured = rows.some((row) =>
    draft.moves.some((old) => old.guess === row.guess && old.tiles !== row.tiles),
  );
  const flaw = game && whyNoReview(game);
  const notes = [isRecoloured && "This changes the colours that were kept.", flaw && `${flaw} It will not be graded.`];
  render("editor-preview", rows.map(tileRow), h("p.quiet", { role: "status" }, problem || joined(...notes)));
  const choices = ruleChoices("editor", draft.settings, (changes) => {
    draft = { ...draft, settings: { ...draft.settings, ...changes } };
    showEditor();
  });
  render("editor-rules", choices);
  control("editor-save").disabled = !game;
}

/** @param {KeptGame | null} game Null for a new one. */
export function openEditor(game) {
  const { settings } = state;
  draft = game ?? { id: newId(), date: today(), settings, maxGuesses: gameOf(settings).maxGuesses, moves: [] };
  const [words, answer] = [playedInTime(draft).map(({ guess }) => guess), answerOf(draft.moves)];
  render("editor-title", game ? "Correct this game" : "Add a game");
  control("editor-guesses").value = words.map(display).join(" ");
  control("editor-answer").value = answer && !words.includes(answer) ? display(answer) : "";
  Object.assign(control("editor-date"), { value: draft.date ?? "", max: today() });
  showEditor();
  dialog("editor").showModal();
  byId(game && !answer ? "editor-answer" : "editor-guesses").focus();
}

/** @param {(id: string) => void} onSaved */
export function setUpEditor(onSaved) {
  for (const name of ["guesses", "answer", "date"]) byId(`editor-${name}`).addEventListener("input", showEditor);
  onSubmit("editor-form", () => {
    const { game } = readForm();
    if (!game) return;
    // A game that is added twice is kept once, with the settings given last.
    const id = (!draft.moves.length && twinOf(game)?.id) || game.id;
    keepGames([{ ...game, id }]);
    dialog("editor").close();
    onSaved(id);
  });
}
