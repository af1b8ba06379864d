// Play: the buttons and keys that change the board, and the advice around it.

import { showBoard, tilesOfRow } from "./board.js";
import { LENGTH } from "./data.js";
import {
  byId,
  control,
  display,
  figureList,
  onSubmit,
  showNotes,
  showOutcome,
  showText,
  typedWord,
  wordList,
} from "./elements.js";
import { gameOnBoard, logBoard, reviewed } from "./log.js";
import { showReview } from "./recap.js";
import { moveAgainst, wrongTiles } from "./rules.js";
import { redraw } from "./screen.js";
import { NEW_ROW, changeBoard, clearBoard, isBoardEmpty, isWord, state, undoChange } from "./state.js";
import { LAST_HINT, presentTurn } from "./turn.js";
import { notesOn, statusOf } from "./wording.js";
/** @import { Board } from "./state.js" */
/** @import { Turn } from "./turn.js" */

/** @type {Record<string, string>} */
const KEY_COLOURS = { g: "G", 2: "G", y: "Y", 1: "Y", b: "B", x: "B", 0: "B", ".": "B", "-": "B" };
/** @type {Record<string, number[]>} */
const KEY_STEPS = { ArrowLeft: [0, -1], Backspace: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** @type {Record<string, string>} */
const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
// An all-grey row needs no taps, so a press this soon after a new word appears is taken for a slip.
const DOUBLE_TAP_MILLISECONDS = 600;
const CANDIDATES_SHOWN = 40;

const field = control("own-guess");
/** The turn on the screen. @type {Turn} */
let turn;
let newWordTime = -Infinity;
/** The finished row whose word is being retyped. @type {number | null} */
let editedRow = null;
/** The word that the coach was asked about. @type {string | null} */
let checkedWord = null;
let complaint = "";

/** @template Item @param {Iterable<Item>} items @param {number} place @param {Item} item */
const replaced = (items, place, item) => [...items].map((each, index) => (index === place ? item : each));

/** @param {Partial<Board>} changes */
function change(changes) {
  complaint = "";
  changeBoard(changes);
  logBoard();
  redraw();
}

/** @param {number} row @param {{guess?: string, tiles?: string}} changes */
const changeMove = (row, changes) => change({ moves: replaced(turn.moves, row, { ...turn.moves[row], ...changes }) });

/** @param {number} row @param {number} place @param {(colour: string) => string} colourAfter */
function paint(row, place, colourAfter) {
  const tiles = turn.moves[row]?.tiles ?? turn.tiles;
  if (!tiles) return field.focus();
  const painted = replaced(tiles, place, colourAfter(tiles[place])).join("");
  // Once it is coloured, a word has been played, and stays whatever the advice becomes.
  if (row === turn.moves.length) change({ word: turn.word, tiles: painted });
  else changeMove(row, { tiles: painted });
}

/** A word goes onto the board as soon as it is whole, and the row keeps its colours. */
function takeTypedWord() {
  const word = typedWord(field.value);
  if (!isWord(word)) return;
  if (editedRow === null) change({ word });
  else changeMove(editedRow, { guess: word });
}

/** Returns whether the field was empty or held a whole word. */
function finishTyping() {
  const isWhole = !field.value.trim() || isWord(typedWord(field.value));
  takeTypedWord();
  complaint = isWhole ? "" : `Type a word of ${LENGTH} letters.`;
  if (isWhole) [field.value, editedRow] = ["", null];
  redraw();
  return isWhole;
}

function useTypedWord() {
  const row = editedRow ?? turn.moves.length;
  if (finishTyping() && (turn.word || row < turn.moves.length)) tilesOfRow(row)[0].focus();
}

/** @param {() => void} act */
function startRow(act) {
  const hadFocus = byId("board").contains(document.activeElement);
  [field.value, editedRow, checkedWord, complaint] = ["", null, null, ""];
  act();
  logBoard();
  redraw();
  newWordTime = performance.now();
  if (hadFocus) focusTile(turn.moves.length, 0);
}

/**
 * The event's own time counts, since a slow phone may handle a second tap much later.
 * @param {Event} event
 */
const isDoubleTap = ({ timeStamp }) => state.board.word === null && timeStamp < newWordTime + DOUBLE_TAP_MILLISECONDS;

/** Whether the main button starts another game. A lost one can be played on by colouring its next row. */
const offersNewGame = () => turn.isOver && state.board.word === null;

/** @param {Event} event */
function submit(event) {
  const wasCorrecting = editedRow !== null;
  if (isDoubleTap(event) || ((field.value || wasCorrecting) && !finishTyping())) return;
  // The row below a corrected one has new advice, which nobody has played yet.
  if (wasCorrecting && state.board.word === null) return;
  if (offersNewGame()) return startRow(clearBoard);
  const { word, tiles, advice, isCoached } = turn;
  if (!word || !tiles) return;
  const move = { guess: word, tiles, advised: isCoached ? undefined : advice?.guess };
  startRow(() => changeBoard({ moves: [...turn.moves, move], ...NEW_ROW }));
}

function rejectGuess() {
  startRow(() => changeBoard({ rejected: [...state.board.rejected, turn.word ?? ""], ...NEW_ROW }));
  scrollTo(0, 0);
}

/** @param {number} row */
function editWord(row) {
  editedRow = row === editedRow ? null : row;
  field.value = editedRow === null ? "" : display(turn.moves[row].guess);
  redraw();
  if (editedRow === null) return;
  field.focus();
  field.select();
}

function checkWord() {
  if (!finishTyping()) return;
  checkedWord = turn.word;
  redraw();
}

function giveHint() {
  const hints = state.board.hints + 1;
  checkedWord = null;
  const showsWord = hints === LAST_HINT && state.board.tiles === null;
  if (showsWord) field.value = "";
  change(showsWord ? { hints, word: null } : { hints });
}

function takeAnswer() {
  const word = typedWord(control("answer").value);
  const isPossible = isWord(word) && !wrongTiles(word, turn.moves).length;
  showOutcome("answer-status", isPossible ? "" : "That word would not give these colours.");
  if (!isPossible) return;
  control("answer").value = "";
  startRow(() => changeBoard({ moves: [...turn.moves, moveAgainst(word, word)], ...NEW_ROW }));
}

function showPosition() {
  const { position, standing, word, isOwn, moves } = turn;
  const left = position.candidates.length;
  /** @type {[string, number, number?][]} */
  const figures = [[left === 1 ? "candidate" : "candidates", left]];
  if (standing) figures.push(["guesses to go", standing.expected, 2], ["at worst", standing.worst]);
  byId("position-figures").replaceChildren(figureList(figures));
  showNotes("notes", notesOn(turn));
  const words = wordList(position.nameable(position.candidates), CANDIDATES_SHOWN, left);
  byId("candidates").replaceChildren(moves.length ? words : "");
  showText("reject", word && !isOwn ? `The game refuses ${display(word)}` : "");
  const earlier = turn.replaced.findLast((each) => each !== word);
  showText("earlier", earlier && !isOwn ? `I already played ${display(earlier)}` : "");
  control("earlier").value = earlier ?? "";
}

function showControls() {
  const { stage, word, isCoached, isOver } = turn;
  const isCoaching = isCoached && !isOver && editedRow === null;
  const prompt =
    editedRow !== null ? `The word of row ${editedRow + 1}` : isCoaching ? "Your word" : "Played another word?";
  field.placeholder = prompt;
  field.setAttribute("aria-label", prompt);
  byId("own-form").hidden = stage === "won" && editedRow === null;
  field.disabled = control("use").disabled = stage !== "playing" && editedRow === null;
  byId("use").hidden = isCoaching;
  byId("check").hidden = byId("more").hidden = !isCoaching;
  control("check").disabled = !word;
  showText("more", state.board.hints + 1 < LAST_HINT ? "Hint" : "Show");
  showText("submit", offersNewGame() ? "New game" : "Next guess");
  control("submit").disabled = !offersNewGame() && !word && editedRow === null;
  control("undo").disabled = !state.earlier.length;
  control("restart").disabled = isBoardEmpty();
  byId("restart").hidden = offersNewGame();
}

export function showPlay() {
  const shownBefore = turn?.word;
  turn = presentTurn();
  if (editedRow !== null && editedRow >= turn.moves.length) [field.value, editedRow] = ["", null];
  if (shownBefore !== undefined && shownBefore !== turn.word) newWordTime = performance.now();
  const status = statusOf(turn, checkedWord === turn.word);
  const { headline, source = "", warning = "", hint = "", slips = [], isPending = false } = status;
  const lines = { advice: headline, source, warning: complaint || warning, hint };
  for (const [id, text] of Object.entries(lines)) showText(id, text);
  Object.assign(byId("game").dataset, {
    stage: turn.stage,
    searching: turn.isSearching || isPending,
  });
  byId("game").setAttribute("aria-busy", String(turn.isBusy || isPending));
  showBoard(turn, slips, editedRow, {
    onTile: (row, place) => paint(row, place, (colour) => NEXT_COLOUR[colour]),
    onEdit: editWord,
  });
  showControls();
  byId("recap").hidden = !turn.isOver;
  byId("answer-form").hidden = turn.stage === "won";
  if (turn.isOver) showReview(byId("review"), reviewed(gameOnBoard()), turn.moves);
  byId("position").hidden = turn.stage !== "playing" || (turn.isCoached && !turn.isOver);
  if (!byId("position").hidden) showPosition();
  else for (const id of ["notes", "candidates", "reject", "earlier"]) byId(id).replaceChildren();
}

const lastRow = () => turn.moves.length - Number(turn.stage !== "playing");

/** @param {number} row @param {number} place */
function focusTile(row, place) {
  /** @param {number} value @param {number} most */
  const within = (value, most) => Math.max(0, Math.min(most, value));
  if (row === turn.moves.length && turn.isCoached && !turn.word) field.focus();
  else tilesOfRow(within(row, lastRow()))[within(place, LENGTH - 1)].focus();
}

/**
 * Keys act on the tile that has the focus, or else on the first of the last row. Returns whether the key was ours.
 * @param {KeyboardEvent} event
 */
function pressKey(event) {
  const { key, repeat } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  const isTile = "place" in target.dataset;
  const [row, place] = isTile ? [Number(target.dataset.row), Number(target.dataset.place)] : [lastRow(), 0];
  const colour = KEY_COLOURS[key.toLowerCase()];
  if (key === "Enter" && repeat) return true;
  if (key.toLowerCase() === "u") startRow(undoChange);
  else if (colour) {
    paint(row, place, () => colour);
    focusTile(row, place + 1);
  } else if (!isTile && target !== document.body) return false;
  else if (key === "Enter") submit(event);
  else if (isTile && key in KEY_STEPS) focusTile(row + KEY_STEPS[key][0], place + KEY_STEPS[key][1]);
  else return false;
  return true;
}

export function setUpPlay() {
  const clicks = {
    submit,
    undo: () => startRow(undoChange),
    restart: () => startRow(clearBoard),
    reject: rejectGuess,
    earlier: () => change({ word: control("earlier").value }),
    check: checkWord,
    more: giveHint,
  };
  for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
  field.addEventListener("input", takeTypedWord);
  onSubmit("own-form", useTypedWord);
  onSubmit("answer-form", takeAnswer);
  document.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (byId("play").hidden || modified || event.target instanceof HTMLInputElement) return;
    if (pressKey(event)) event.preventDefault();
  });
}
