// The games and trees that views/page_data.py put into the page.

/** @import { Mode, Plan } from "./rules.js" */

/**
 * @typedef {Map<string, number>} Weights
 *
 * @typedef {object} Game Trees for the same game share one object.
 * @property {string} name
 * @property {Mode} mode
 * @property {number} maxGuesses
 * @property {boolean} safe Whether every legal word must be won in time.
 * @property {string[]} answers
 * @property {string[]} guesses
 * @property {Set<string>} vocabulary The words that may be advised as probes.
 * @property {Set<string>} offensive
 * @property {Map<string, string>} spellings The accented form of words that are held bare.
 * @property {Weights} weights Of each answer, without a history.
 * @property {Weights} usage How common each legal word is.
 * @property {{weights: Weights, ofUsed: number} | null} day The weights by the history, and that of an answer just
 *   used.
 * @property {boolean} isNarrow Whether the vocabulary leaves out more than offensive words.
 * @property {boolean} isWeighted
 * @property {boolean} isRated Whether `usage` tells the words apart.
 *
 * @typedef {object} Tree
 * @property {string} title
 * @property {Game} game
 * @property {Plan} root
 * @property {Weights} weights Those that it was built for.
 * @property {boolean} isOptimal
 * @property {string} objective
 * @property {number | null} within
 * @property {string[]} opening The words that were fixed, and so not proved best.
 * @property {boolean} isOfTheDay
 * @property {number} total
 * @property {number} mean
 * @property {number} worst Over every word that it must win.
 * @property {number} lost
 * @property {Record<number, number>} histogram
 */

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {string[]} words @param {number[] | null | undefined} numbers @returns {Weights} */
const byWord = (words, numbers) => new Map(words.map((word, index) => [word, numbers?.[index] ?? 1]));

/** @param {any} game @returns {Game} */
function readGame(game) {
  const [answers, guesses] = [data.lists[game.answers], data.lists[game.guesses]];
  const [usage, day] = [data.usage[game.guesses], data.day?.weights[game.answers]];
  return {
    ...game,
    answers,
    guesses,
    vocabulary: new Set(data.lists[game.vocabulary]),
    offensive: new Set(data.lists[game.offensive]),
    spellings: new Map(game.spellings),
    weights: byWord(answers, game.weights),
    usage: byWord(guesses, usage),
    day: day ? { weights: byWord(answers, day.weights), ofUsed: day.ofUsed } : null,
    isWeighted: game.weights !== null,
    isRated: Boolean(usage),
  };
}

/** @type {Game[]} */
const games = data.games.map(readGame);

/** @type {Tree[]} */
export const trees = data.trees.map((/** @type {any} */ tree) => {
  const game = games[tree.game];
  return { ...tree, game, weights: (tree.isOfTheDay && game.day?.weights) || game.weights };
});

/** The trees to choose from. The others serve one of these, on its day or for wins within three. */
export const strategies = trees.filter(
  (tree) => !tree.isOfTheDay && !(tree.within && trees.some(({ game, within }) => game === tree.game && !within)),
);

/**
 * The day that the history weighed, and the last day before it that it knew.
 * @type {{date: string, lastKnown: string | null} | null}
 */
export const exportedDay = data.day;

/** @type {string} */
export const pageName = data.name;

export const LENGTH = [...games[0].answers[0]].length;
