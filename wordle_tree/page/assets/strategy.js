// A strategy is the one value that Play, Explore, the coach, a review and the header all go by.

import { exportedDay, games, numbered, trees } from "./data.js";
import { Position } from "./position.js";
import { display } from "./text.js";

/**
 * @typedef {object} Settings What the player chose. They are stored, and each kept game has its own.
 * @property {string} game The game's id.
 * @property {Mode} mode
 * @property {string} words The key of the vocabulary.
 * @property {boolean} safe Whether every legal word must be won in time, and not only the answers.
 * @property {number | null} within The guess by which to win the most games.
 * @property {string | null} tree The title of the tree to prefer, where several have these rules.
 * @property {string[]} opening
 * @property {boolean} history
 *
 * @typedef {ReturnType<typeof strategyOf>} Strategy
 */

const STARTS_KEPT = 4;

/** @param {{mode: Mode, words: string, safe: boolean, within: number | null}} rules */
export function rulesName({ mode, words, safe, within }) {
  const parts = [
    `${mode[0].toUpperCase()}${mode.slice(1)} mode`,
    words !== "clean" && (words === "familiar" ? "familiar words" : "own words"),
    safe && "never lose",
    within && `win within ${within}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The words with which a tree starts every game. @param {Tree} tree */
export const openingOf = ({ opening, root }) => (opening.length ? opening : [root[0]]);

const TITLES = numbered(
  trees.map((tree) => {
    const opening = openingOf(tree).map(display).join(" ");
    const aim = { worst: "least worst case", points: "most points" }[tree.objective];
    return [games.length > 1 && tree.game.id, rulesName(tree), aim, opening].filter(Boolean).join(" · ");
  }),
);

/** The settings that play by a tree. @param {Tree} tree */
export function settingsFor(tree) {
  const { game, mode, words, safe, within } = tree;
  return { game: game.id, mode, words, safe, within, tree: TITLES[trees.indexOf(tree)] };
}

/** @type {Settings} */
export const FIRST_SETTINGS = { ...settingsFor(trees[0]), opening: [], history: true };

/** @param {Settings} settings */
export const gameOf = (settings) => games.find(({ id }) => id === settings.game) ?? games[0];

/** Whether the page has the word lists of the settings, which may come from another page. @param {Settings} settings */
export const isOffered = (settings) =>
  gameOf(settings).id === settings.game && gameOf(settings).vocabularies.has(settings.words);

/** @param {Settings} settings */
export function treesWithRules(settings) {
  const [game, { mode, words, safe }] = [gameOf(settings), settings];
  return trees.filter((tree) => tree.game === game && tree.mode === mode && tree.words === words && tree.safe === safe);
}

/** The tree for these rules and this aim, if the page has one. @param {Settings} settings */
export function treeOf(settings) {
  const fitting = treesWithRules(settings).filter(({ within }) => within === settings.within);
  return fitting.find((tree) => settingsFor(tree).tree === settings.tree) ?? fitting.at(0) ?? null;
}

/**
 * The history's weights take every answer before their day as used, so they would misjudge an earlier game.
 * @param {Settings} settings @param {string | null} date
 */
export const usesHistory = (settings, date) =>
  settings.history && exportedDay !== null && date !== null && date >= exportedDay.date;

/**
 * The settings, with all that they stand for on one day.
 * @param {Settings} settings
 * @param {string[] | null} used The answers used since the history ended, or null to play without the history.
 * @param {string[]} rejected Words that the game refused, which are neither a guess nor the answer.
 */
function strategyOf(settings, used, rejected) {
  const { mode, words, safe, within } = settings;
  const game = gameOf(settings);
  const day = used && game.day;
  const weights = new Map(day?.weights ?? game.weights);
  for (const word of used ?? []) {
    if (day && (weights.get(word) ?? 0) > day.weightOfUsed) weights.set(word, day.weightOfUsed);
  }
  const plain = treeOf(settings);
  const tree = (day && plain?.ofTheDay) || plain;
  const kind = `${mode} ${words} ${safe ? "safe" : "listed"}`;
  return {
    ...settings,
    game,
    weights,
    tree,
    rejected,
    history: Boolean(day),
    vocabulary: game.vocabularies.get(words) ?? new Set(),
    // Any tree with these rules may save a search.
    trees: [...new Set([...(tree ? [tree] : []), ...treesWithRules(settings)])],
    usualOpener: game.openers[kind] ?? treesWithRules(settings).at(0)?.root[0],
    ranking: day || within || rejected.length ? null : game.rankings[kind],
  };
}

/** Each holds all that has been worked out below it, so the latest few are cached. @type {Map<string, Position>} */
const starts = new Map();

/** The position before the first guess. @type {(...given: Parameters<typeof strategyOf>) => Position} */
export function startOf(settings, used, rejected) {
  const key = JSON.stringify([{ ...settings, history: null }, used, rejected]);
  const legalWords = () => gameOf(settings).guesses.filter((word) => !rejected.includes(word));
  const start = starts.get(key) ?? new Position(strategyOf(settings, used, rejected), [], null, legalWords());
  starts.delete(key);
  starts.set(key, start);
  if (starts.size > STARTS_KEPT) starts.delete([...starts.keys()][0]);
  return start;
}
