// The board on the screen. Its elements are kept and updated, so that advice which arrives in the
// middle of a tap cannot swallow the tap or move the focus.

import { LENGTH } from "./data.js";
import { allIn, button, byId, capitals, colourName, element, number } from "./elements.js";
import { isWin } from "./rules.js";
/** @import { Slip } from "./rules.js" */
/** @import { Turn } from "./turn.js" */

/** @typedef {{onTile: (row: number, place: number) => void, onEdit: (row: number) => void}} Handlers */

const FEWEST_ROWS_SHOWN = 6;

const boardLines = () => allIn(byId("board"), ".board-line");

/** @param {number} row */
export const tilesOfRow = (row) => allIn(boardLines()[row], ".tile");

/** @param {number} row @param {Handlers} handlers */
function emptyLine(row, { onTile, onEdit }) {
  const tiles = Array.from({ length: LENGTH }, (_, place) => button("tile", () => onTile(row, place)));
  tiles.forEach((each, place) => Object.assign(each.dataset, { row, place }));
  const letters = element("span", "row", ...tiles);
  letters.dir = "auto";
  const edit = button("edit", () => onEdit(row), "✎");
  edit.setAttribute("aria-label", `Change the word of row ${row + 1}`);
  const left = element("span", "left quiet");
  left.title = "Words left";
  return element("div", "board-line", left, letters, edit);
}

/** @param {HTMLElement} line @param {number} row @param {Turn} turn @param {Slip[]} slips */
function showLine(line, row, turn, slips) {
  const move = turn.moves.at(row);
  const isCurrent = row === turn.moves.length && turn.stage === "playing";
  const letters = [...(move?.guess ?? (isCurrent ? turn.word : null) ?? "")];
  const tiles = move?.tiles ?? (isCurrent ? turn.tiles : null) ?? "";
  line.classList.toggle("current", isCurrent);
  line.classList.toggle("unused", !move && !isCurrent);
  tilesOfRow(row).forEach((tile, place) => {
    const [letter, name] = [letters[place], `Row ${row + 1}, tile ${place + 1}`];
    tile.textContent = capitals(letter ?? "");
    tile.dataset.colour = tiles[place] ?? "";
    tile.classList.toggle(
      "suspect",
      slips.some((slip) => slip.row === row && slip.place === place),
    );
    tile.setAttribute("aria-label", letter ? `${name}, ${letter}, ${colourName(tiles[place])}` : name);
    tile.toggleAttribute("disabled", !move && !isCurrent);
  });
  const [left, edit] = allIn(line, ".left, .edit");
  left.textContent = move && !isWin(tiles) ? number(turn.positions[row + 1].candidates.length) : "";
  edit.toggleAttribute("disabled", !move);
}

/** @param {Turn} turn @param {Slip[]} slips @param {number | null} editedRow @param {Handlers} handlers */
export function showBoard(turn, slips, editedRow, handlers) {
  const used = turn.moves.length + Number(turn.stage === "playing");
  const count = turn.stage === "won" ? used : Math.max(used, Math.min(turn.game.maxGuesses, FEWEST_ROWS_SHOWN));
  const board = byId("board");
  const isLonger = count > board.children.length;
  while (board.children.length > count) board.lastChild?.remove();
  while (board.children.length < count) board.append(emptyLine(board.children.length, handlers));
  boardLines().forEach((line, row) => showLine(line, row, turn, slips));
  allIn(board, ".edit").forEach((edit, row) => edit.setAttribute("aria-pressed", String(row === editedRow)));
  if (isLonger && used === count) board.scrollTop = board.scrollHeight;
}
