// The kept games: keeping and forgetting them, their scores and their reviews.

import { exportedDay } from "./data.js";
import { dayAfter, today } from "./dates.js";
import { reviewOf } from "./grades.js";
import { answerOf, fits, isLegal } from "./rules.js";
import { REVIEWS_KEY, orNull, readText, saveState, state, writeText } from "./state.js";
import { gameOf, isOffered, startOf, usesHistory } from "./strategy.js";
import { display } from "./text.js";
import { attempt } from "./thinker.js";

const REVIEWS_CACHED = 200;

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

/** @param {string | null | undefined} id */
export const keptGame = (id) => state.games.find((game) => game.id === id);

/** @param {KeptGame} game */
export const playedInTime = ({ moves, maxGuesses }) => moves.slice(0, maxGuesses);

/** @param {KeptGame} game */
export const isWon = (game) => answerOf(playedInTime(game)) !== null;

/** A lost game counts as one guess more than the limit. @param {KeptGame} game */
export const scoreOf = (game) => (isWon(game) ? game.moves.length : game.maxGuesses + 1);

/** The kept game with the same day, rows and answer. @param {KeptGame} game */
export function twinOf(game) {
  /** @param {KeptGame} each */
  const identity = (each) => JSON.stringify([playedInTime(each), answerOf(each.moves)]);
  return state.games.find((each) => each.date === game.date && identity(each) === identity(game));
}

/**
 * Adds the games, or corrects those with their ids.
 * @param {KeptGame[]} kept @param {Partial<State>} alsoChanged Stored in the same write.
 */
export function keepGames(kept, alsoChanged = {}) {
  saveState(({ games }) => {
    const byId = new Map([...games, ...kept].map((game) => [game.id, game]));
    return { ...alsoChanged, games: [...byId.values()].sort((a, b) => (a.date ?? "").localeCompare(b.date ?? "")) };
  });
  // Without this, a browser may clear the store when it is short of room or the page has not been opened lately.
  navigator.storage?.persist?.().catch(() => false);
}

/** Nothing else removes a kept game. @param {string} id */
export const forgetGame = (id) => saveState(({ games }) => ({ games: games.filter((game) => game.id !== id) }));

/** How many days in a row have a win: up to today or yesterday, and at most. */
export function streaks() {
  /** @type {Map<string, number>} */
  const upTo = new Map();
  for (const { date } of state.games.filter(isWon)) {
    if (date) upTo.set(date, 1 + (upTo.get(dayAfter(date, -1)) ?? 0));
  }
  const lastDay = state.games.some(({ date }) => date === today()) ? today() : dayAfter(today(), -1);
  return { current: upTo.get(lastDay) ?? 0, longest: Math.max(0, ...upTo.values()) };
}

/** Whether the exported weights already take this answer into account. @param {State["pasted"][0]} answer */
export const isInHistory = ({ word, date }) =>
  date ? Boolean(exportedDay?.known.has(date)) : Boolean(gameOf(state.settings).day?.used.has(word));

/** The answers that the player has finished with or pasted in, and that the exported history lacks. */
export function newAnswers() {
  const played = state.games.flatMap(({ date, moves }) => {
    const word = answerOf(moves);
    return word && date ? [{ word, date }] : [];
  });
  return [...played, ...state.pasted].filter((answer) => !isInHistory(answer));
}

/**
 * Where a game on that day starts.
 * @param {Settings} settings @param {string | null} date @param {string[]} rejected
 */
export function startOn(settings, date, rejected = []) {
  if (!date || !usesHistory(settings, date)) return startOf(settings, null, rejected);
  const used = newAnswers().filter((answer) => (answer.date ?? "") < date);
  return startOf(settings, [...new Set(used.map(({ word }) => word))].sort(), rejected);
}

/** Why a game cannot be graded, or "". @param {KeptGame} game */
export function whyNoReview(game) {
  const { settings, maxGuesses, moves } = game;
  const [lists, answer] = [gameOf(settings), answerOf(moves)];
  if (!isOffered(settings) || lists.maxGuesses !== maxGuesses) return "It was played with other word lists or rules.";
  const illegal = playedInTime(game).find(({ guess }, row) =>
    moves.slice(0, row).some((move) => !isLegal(guess, move, settings.mode)),
  );
  if (illegal) return `${display(illegal.guess)} is not allowed there in ${settings.mode} mode.`;
  if (answer && !lists.usage.has(answer)) return `${display(answer)} is not on the word list.`;
  return lists.guesses.some((word) => moves.every((move) => fits(word, move))) ? "" : "No word gives these colours.";
}

/** Reviews take seconds, so they are cached by all that they depend on. @type {Map<string, Review>} */
const reviews = orNull(() => new Map(JSON.parse(readText(REVIEWS_KEY) ?? ""))) ?? new Map();

/** @param {KeptGame} game */
const reviewKey = ({ date, settings, moves }) =>
  JSON.stringify([date, Object.values(settings), moves.map(({ guess, tiles }) => guess + tiles)]);

/** @param {KeptGame} game */
export const cachedReview = (game) => reviews.get(reviewKey(game));

/**
 * While there is neither a review nor a `problem`, the solver is at work.
 * @param {KeptGame} game @returns {{review: Review | null, problem: string}}
 */
export function reviewed(game) {
  const cached = cachedReview(game);
  const flaw = cached ? "" : whyNoReview(game);
  if (cached || flaw) return { review: cached ?? null, problem: flaw };
  const { value: review, problem } = attempt(() => reviewOf(startOn(game.settings, game.date), game.moves));
  if (review) {
    reviews.set(reviewKey(game), review);
    writeText(REVIEWS_KEY, JSON.stringify([...reviews].slice(-REVIEWS_CACHED)));
  }
  return { review, problem };
}

/** The settings that a game's grades go by. @param {KeptGame} game @returns {Settings} */
export function gradedSettings(game) {
  return { ...game.settings, history: cachedReview(game)?.history ?? usesHistory(game.settings, game.date) };
}
