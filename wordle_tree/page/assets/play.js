// Play: the board, the buttons and keys that change it, and the advice around it.

import { changeBoard, isBoardEmpty, reopen, restart, shownResult, startOfBoard, undoChange } from "./board.js";
import { LENGTH } from "./data.js";
import { dayName, today } from "./dates.js";
import { DIRECTION, byId, control, dialog, h, onClicks, onSubmit, render, wordList } from "./dom.js";
import { openEditor } from "./editor.js";
import { resultName, reviewView } from "./review.js";
import { answerOf } from "./rules.js";
import { redraw } from "./screen.js";
import { NEW_ROW, state } from "./state.js";
import { capitals, counted, display, isWord, number, typedWord } from "./text.js";
import { presentTurn } from "./turn.js";
import { HINTS, colourName, detailsOf, statusOf } from "./wording.js";

/** @type {Record<string, string>} */
const KEY_COLOURS = { g: "G", 2: "G", y: "Y", 1: "Y", b: "B", x: "B", 0: "B", ".": "B", "-": "B" };
/** @type {Record<string, number[]>} */
const KEY_STEPS = { ArrowLeft: [0, -1], Backspace: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** @type {Record<string, string>} */
const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
// An all-grey row needs no taps, so a press this soon after the screen has changed is taken for a slip.
const DOUBLE_TAP_MILLISECONDS = 600;
const [FEWEST_ROWS_SHOWN, WORDS_SHOWN] = [6, 24];

const field = control("own-guess");
/** The turn on the screen, or null while a result is shown. @type {Turn | null} */
let turn = null;
let changeTime = -Infinity;
/** The finished row whose word is being retyped. @type {number | null} */
let editedRow = null;
/** The word that the coach was asked about. @type {string | null} */
let checkedWord = null;
let complaint = "";

/** @template Item @param {Iterable<Item>} items @param {number} place @param {Item} item */
const replaced = (items, place, item) => [...items].map((each, index) => (index === place ? item : each));

/** The event's own time counts, since a slow phone may handle a second tap much later. @param {Event} event */
const isDoubleTap = ({ timeStamp }) => timeStamp < changeTime + DOUBLE_TAP_MILLISECONDS;

/** @param {Partial<Board>} changes */
function change(changes) {
  complaint = "";
  changeBoard(changes);
  redraw();
}

/** The best move is then another, so the coach's hints start again. @param {number} row @param {object} changes */
function changeMove(row, changes) {
  const { moves } = state.board;
  checkedWord = null;
  change({ moves: replaced(moves, row, { ...moves[row], ...changes }), hints: 0 });
}

/** @param {number} row @param {number} place @param {(colour: string) => string} colourAfter */
function paint(row, place, colourAfter) {
  const tiles = turn?.moves[row]?.tiles ?? turn?.tiles;
  if (!turn || !tiles) return field.focus();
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
  const row = editedRow ?? state.board.moves.length;
  if (finishTyping()) focusTile(row, 0);
}

/** @param {() => void} act */
function startRow(act) {
  const hadFocus = byId("board").contains(document.activeElement);
  [field.value, editedRow, checkedWord, complaint] = ["", null, null, ""];
  act();
  dialog("why").close();
  redraw();
  changeTime = performance.now();
  if (hadFocus) focusTile(state.board.moves.length, 0);
}

/** @param {Event} event */
function submit(event) {
  const wasEditing = editedRow !== null;
  if ((state.board.word === null && isDoubleTap(event)) || ((field.value || wasEditing) && !finishTyping())) return;
  // The row below a corrected one has new advice, which nobody has played yet.
  if (!turn?.word || !turn.tiles || (wasEditing && state.board.word === null)) return;
  const moves = [...turn.moves, { guess: turn.word, tiles: turn.tiles }];
  startRow(() => changeBoard({ moves, ...NEW_ROW }));
}

/** @param {number} row */
function editWord(row) {
  editedRow = row === editedRow ? null : row;
  field.value = editedRow === null ? "" : display(state.board.moves[row].guess);
  redraw();
  if (editedRow === null) return;
  field.focus();
  field.select();
}

function checkWord() {
  if (finishTyping()) checkedWord = turn?.word ?? null;
  redraw();
}

/** @param {Event} event */
function giveHint(event) {
  if (state.board.hints && isDoubleTap(event)) return;
  checkedWord = null;
  change({ hints: state.board.hints + 1 });
  changeTime = performance.now();
}

/** The word goes onto the board as if it had been typed, so no later advice shows unasked. @param {string} word */
function takeWord(word) {
  startRow(() => changeBoard({ word, tiles: word === state.board.word ? state.board.tiles : null }));
  checkedWord = word;
  redraw();
}

/** @param {Turn} turn @param {number} row @param {Slip[]} slips */
function boardLine({ moves, word, tiles: entered, advice }, row, slips) {
  const move = moves.at(row);
  const isCurrent = row === moves.length && advice !== null;
  const [letters, tiles] = move ? [[...move.guess], move.tiles] : isCurrent ? [[...(word ?? "")], entered] : [[], ""];
  const buttons = Array.from({ length: LENGTH }, (_, place) => {
    const [letter = "", colour] = [letters[place], tiles?.[place]];
    const props = {
      ...{ "data-row": row, "data-place": place, "data-colour": colour, disabled: !move && !isCurrent },
      class: slips.some((slip) => slip.row === row && slip.place === place) && "suspect",
      "aria-label": `Row ${row + 1}, tile ${place + 1}${colour ? `, ${letter}, ${colourName(colour)}` : ""}`,
      onclick: () => paint(row, place, (now) => NEXT_COLOUR[now]),
    };
    return h("button.tile", props, capitals(letter));
  });
  const left = move && startOfBoard().reach(moves.slice(0, row + 1)).candidates.length;
  const edit = { "aria-label": `Change the word of row ${row + 1}`, "aria-pressed": String(row === editedRow) };
  return h(
    "div.board-line",
    { class: isCurrent ? "current" : !move && "unused" },
    h("span.left", left ? [number(left), h("small", "left")] : ""),
    h("span.row", { dir: DIRECTION }, buttons),
    h("button.edit", { ...edit, disabled: !move, onclick: () => editWord(row) }, "✎"),
  );
}

/** @param {Turn} turn */
function showDetails(turn) {
  const { advice, position, better, moves } = turn;
  const word = advice?.word;
  if (!advice || !word || state.coach) return dialog("why").close();
  const [count, likeliest] = [position.candidates.length, position.nameable(position.candidates).slice(0, WORDS_SHOWN)];
  const left = moves.length ? [h("h3", `${counted(count, "word")} left`), wordList(likeliest.map(display), count)] : [];
  render("why-title", `Why ${display(word)}?`);
  render("why-body", ...detailsOf(turn, advice).map((sentence) => h("p", sentence)), left);
  render("better", better && `A longer search prefers ${display(better)}: play that`);
  byId("better").hidden = !better;
}

/** @param {Turn} turn */
function showControls({ word, advice, moves }) {
  const isCoaching = state.coach && editedRow === null;
  field.placeholder =
    editedRow !== null ? `Word of row ${editedRow + 1}` : isCoaching ? "Your word" : "Played another word?";
  field.setAttribute("aria-label", field.placeholder);
  field.disabled = control("use").disabled = !advice && editedRow === null;
  byId("use").hidden = isCoaching;
  byId("check").hidden = byId("hint").hidden = !isCoaching;
  control("check").disabled = !word;
  control("hint").disabled = !advice || state.board.hints >= HINTS;
  control("submit").disabled = !word && editedRow === null;
  control("undo").disabled = !state.earlier.length;
  control("restart").disabled = isBoardEmpty();
  render("more", state.coach ? "Show me the word" : word === advice?.word ? "Why this word?" : "See the advice");
  control("more").disabled = !advice?.word || (state.coach && word === advice.word && checkedWord === word);
  const { date } = state.board;
  render("board-day", moves.length && date && date !== today() ? `Game of ${dayName(date)}` : "");
}

/** @param {KeptGame} game */
function showResult(game) {
  render("result-title", resultName(game));
  render("result-day", `Kept in Games under ${dayName(game.date)}.`);
  render("result-review", reviewView(game));
  byId("unanswered").hidden = answerOf(game.moves) !== null;
}

/** @param {Turn} turn */
function showTurn(turn) {
  const status = statusOf(turn, checkedWord === turn.word);
  render("advice", status.headline);
  render("sentence", complaint || status.sentence);
  render("risk", status.risk);
  byId("game").dataset.thinking = String(turn.word ? status.isPending : !state.coach && turn.isBusy);
  byId("game").setAttribute("aria-busy", String(status.isPending || turn.isBusy));
  const used = turn.moves.length + Number(turn.advice !== null);
  const count = Math.max(used, Math.min(turn.position.game.maxGuesses, FEWEST_ROWS_SHOWN));
  const before = byId("board").querySelector(".current");
  render("board", ...Array.from({ length: count }, (_, row) => boardLine(turn, row, status.slips ?? [])));
  const current = byId("board").querySelector(".current");
  if (current !== before) current?.scrollIntoView({ block: "nearest" });
  showControls(turn);
  showDetails(turn);
}

export function showPlay() {
  const [before, result] = [turn, shownResult()];
  turn = result ? null : presentTurn();
  if (before && before.word !== turn?.word) changeTime = performance.now();
  if (result || (editedRow !== null && editedRow >= state.board.moves.length)) [field.value, editedRow] = ["", null];
  [byId("game").hidden, byId("result").hidden] = [!turn, !result];
  if (turn) showTurn(turn);
  if (result) showResult(result);
  if (result && before) byId("result-title").focus();
}

const lastRow = () => state.board.moves.length - Number(!turn?.advice);

/** @param {number} row @param {number} place */
function focusTile(row, place) {
  /** @param {number} value @param {number} most */
  const clamped = (value, most) => Math.max(0, Math.min(most, value));
  const selector = `[data-row="${clamped(row, lastRow())}"][data-place="${clamped(place, LENGTH - 1)}"]`;
  if (row === turn?.moves.length && state.coach && turn.advice && !turn.word) field.focus();
  else if (turn) /** @type {HTMLElement} */ (byId("board").querySelector(selector)).focus();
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
  /** The result appears under a finger that was tapping tiles. @param {() => void} act */
  const unlessSlip = (act) => (/** @type {Event} */ event) => isDoubleTap(event) || startRow(act);
  onClicks({
    submit,
    undo: () => startRow(undoChange),
    restart: () => startRow(restart),
    check: checkWord,
    hint: giveHint,
    better: () => turn?.better && takeWord(turn.better),
    reject: () =>
      startRow(() => changeBoard({ rejected: [...state.board.rejected, turn?.advice?.word ?? ""], ...NEW_ROW })),
    "add-answer": unlessSlip(() => openEditor(shownResult() ?? null)),
    "play-on": unlessSlip(() => reopen("playing on")),
    reopen: unlessSlip(() => reopen("correcting")),
    "new-game": unlessSlip(restart),
    more: () => (state.coach ? turn?.advice?.word && takeWord(turn.advice.word) : dialog("why").showModal()),
  });
  field.addEventListener("input", takeTypedWord);
  onSubmit("own-form", useTypedWord);
  document.addEventListener("keydown", (event) => {
    const isElsewhere = !turn || byId("play").hidden || document.querySelector("dialog[open]");
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (!isElsewhere && !isModified && event.target !== field && pressKey(event)) event.preventDefault();
  });
}
