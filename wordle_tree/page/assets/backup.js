// The games as a file, which another copy of the page can load and `wordle-tree review --file` can grade.

import { gradedSettings, keepGames, newId, playedInTime, twinOf } from "./records.js";
import { answerOf, moveAgainst } from "./rules.js";
import { isKeptGame, orNull, state } from "./state.js";
import { counted, joined } from "./text.js";

const FORMAT = "wordle-tree-games";
const VERSION = 1;

/** @param {KeptGame} game */
function entryOf(game) {
  const { date, maxGuesses, moves } = game;
  const { game: id, mode, words, safe, within, history } = gradedSettings(game);
  const rows = playedInTime(game);
  return {
    date,
    guesses: rows.map(({ guess }) => guess),
    feedback: rows.map(({ tiles }) => tiles),
    answer: answerOf(moves),
    ...{ game: id, max_guesses: maxGuesses, mode, vocabulary: words, safe, within, history },
  };
}

export function backupText() {
  const lines = state.games.map((game) => JSON.stringify(entryOf(game)));
  return `{"format":"${FORMAT}","version":${VERSION},"games":[\n${lines.join(",\n")}\n]}\n`;
}

/** @param {ReturnType<typeof entryOf>} entry @returns {KeptGame} */
function gameIn({ date, guesses, feedback, answer, game, max_guesses, mode, vocabulary, safe, within, history }) {
  const moves = guesses.map((guess, row) => ({ guess, tiles: feedback[row] }));
  if (answer && !answerOf(moves)) moves.push(moveAgainst(answer, answer));
  const settings = { game, mode, words: vocabulary, safe, within, tree: null, opening: [], history };
  return { id: newId(), date, settings, maxGuesses: max_guesses, moves };
}

/** Adds the games of a file that are not kept yet, and changes no other. Returns what to tell. @param {string} text */
export function loadBackup(text) {
  const saved = orNull(() => JSON.parse(text));
  if (saved?.format !== FORMAT || !Array.isArray(saved.games)) return "Choose a file that “Save a copy” made.";
  if (saved.version > VERSION) return "That file is from a newer page. Export this one again to load it.";
  const found = /** @type {any[]} */ (saved.games).map((entry) => orNull(() => gameIn(entry)));
  const sound = found.flatMap((game) => (game && isKeptGame(game) ? [game] : []));
  const added = sound.filter((game) => !twinOf(game));
  keepGames(added);
  return joined(
    `Loaded ${counted(added.length, "game")}.`,
    added.length < sound.length && `${counted(sound.length - added.length, "game was", "games were")} already here.`,
    sound.length < found.length && `${counted(found.length - sound.length, "game")} could not be read.`,
  );
}
