// The games and trees that page/data.py put into the page.

/**
 * @typedef {Map<string, number>} Weights
 *
 * @typedef {object} Game The word lists and the limit. The mode, the words to advise and the aim are the player's.
 * @property {string} id Its name, with a number if an earlier game has the same.
 * @property {string} name
 * @property {number} maxGuesses
 * @property {string[]} answers
 * @property {string[]} guesses
 * @property {Map<string, Set<string>>} vocabularies The words that may be advised although they cannot be the answer.
 * @property {Set<string>} offensive
 * @property {Weights} weights Of each answer, without a history.
 * @property {Weights} usage How common each legal word is.
 * @property {Record<string, string | null>} openers A good first word for each kind of strategy.
 * @property {Record<string, number[] | null>} rankings The least total after each guess as the opener, or 0 if unknown.
 * @property {{weights: Weights, weightOfUsed: number, used: Set<string>} | null} day The weights by the history, the
 *   weight of an answer that was just used, and the answers that the history holds.
 * @property {[string, string][]} spellings The accented form of each word that is held without its accents.
 * @property {boolean} hasAccents
 *
 * @typedef {object} Tree
 * @property {Game} game
 * @property {Mode} mode
 * @property {string} words The key of its vocabulary.
 * @property {boolean} safe
 * @property {number | null} within
 * @property {string} objective
 * @property {boolean} isOptimal
 * @property {string[]} opening The words that were fixed, and so were not proved best.
 * @property {Plan} root
 * @property {Weights} weights Those that it was built for.
 * @property {Tree} [ofTheDay] The same tree, built again for the weights of the history.
 */

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {string[]} words @param {number[] | null} numbers @returns {Weights} */
const byWord = (words, numbers) => new Map(words.map((word, index) => [word, numbers?.[index] ?? 1]));

/** Adds a number to each name that came before. @param {string[]} names */
export const numbered = (names) =>
  names.map((name, index) => {
    const copies = names.slice(0, index).filter((each) => each === name).length;
    return copies ? `${name} (${copies + 1})` : name;
  });

const ids = numbered(data.games.map((/** @type {Game} */ game) => game.name));

/** @param {any} game @param {number} index @returns {Game} */
function readGame(game, index) {
  /** @type {(bits: string, wanted?: string) => string[]} */
  const wordsOf = (bits, wanted = "1") =>
    /** @type {string[]} */ (game.guesses).filter((_, place) => bits[place] === wanted);
  const [answers, day] = [wordsOf(game.answers), game.day];
  return {
    ...game,
    id: ids[index],
    answers,
    vocabularies: new Map(Object.entries(game.vocabularies).map(([key, bits]) => [key, new Set(wordsOf(bits))])),
    offensive: new Set(wordsOf(game.vocabularies.clean, "0")),
    weights: byWord(answers, game.weights),
    usage: byWord(game.guesses, game.usage),
    day: day && { ...day, weights: byWord(answers, day.weights), used: new Set(wordsOf(day.used)) },
  };
}

/** @type {Game[]} */
export const games = data.games.map(readGame);

/** @type {Tree[]} */
export const trees = data.trees.map((/** @type {any} */ tree) => {
  return { ...tree, game: games[tree.game], weights: games[tree.game].weights };
});
if (data.day) trees[0].ofTheDay = { ...trees[0], ...data.day.tree, weights: trees[0].game.day?.weights };

/** The day that the history weighed, and the earlier days that it held. @type {{date: string, known: Set<string>}?} */
export const exportedDay = data.day && { date: data.day.date, known: new Set(data.day.known) };

/** Whether the person who exported the page chose its trees. @type {boolean} */
export const ARE_TREES_NAMED = data.areTreesNamed;
/** @type {boolean} */
export const USES_CAPITALS = data.usesCapitals;
export const LENGTH = [...games[0].answers[0]].length;
