// The choices of mode, words and aim, which the welcome, Settings and the form for a game share.

import { trees } from "./data.js";
import { h } from "./dom.js";
import { MODES } from "./rules.js";
import { gameOf } from "./strategy.js";
import { number } from "./text.js";

/** @typedef {{name: string, about: string, isChosen: boolean, choose: () => void}} Option */

const USUAL_AIMS = [
  { safe: false, within: null },
  { safe: false, within: 3 },
  { safe: true, within: null },
];
const MODE_TEXTS = {
  normal: ["Normal", "Any word may be played at any time."],
  hard: ["Hard", "Every guess must use the green and yellow letters found so far."],
  strict: ["Strict", "Every guess must fit all the colours so far."],
};

/** A line below explains the chosen option. @param {string} id @param {string} title @param {Option[]} options */
export function choice(id, title, options) {
  const buttons = options.map(({ name, isChosen, choose }) =>
    h("label", h("input", { type: "radio", name: id, checked: isChosen, onchange: choose }), h("span", name)),
  );
  const about = h("p.quiet", options.find(({ isChosen }) => isChosen)?.about);
  return options.length > 1 && h("fieldset", h("legend", title), h("div.segments", buttons), about);
}

/** @param {boolean} safe @param {number | null} within */
function aimText(safe, within) {
  if (within) {
    const about = `The most wins within ${within} guesses. It is as sure to win, and a little slower on average.`;
    return { name: `Win within ${within}${safe ? ", never lose" : ""}`, about };
  }
  return safe
    ? { name: "Never lose", about: "Guards against every word that the game accepts, however rare." }
    : { name: "Fewest guesses", about: "The fewest guesses on average, while guarding against every likely answer." };
}

/**
 * The choices of mode, words and aim, in that order.
 * @param {string} id @param {Settings} settings @param {(changes: Partial<Settings>) => void} change
 */
export function ruleChoices(id, settings, change) {
  const game = gameOf(settings);
  const others = [...trees.filter((tree) => tree.game === game), settings];
  const modes = MODES.filter((mode) => mode !== "strict" || others.some((each) => each.mode === mode)).map((mode) => {
    const [name, about] = MODE_TEXTS[mode];
    return { name, about, isChosen: mode === settings.mode, choose: () => change({ mode }) };
  });
  const words = [...game.vocabularies].map(([key, vocabulary]) => {
    const [name, about] = {
      clean: ["Any word", "The strongest advice, with some words that few people know."],
      familiar: ["Familiar words", "Words that most people know, or a rarer one if it could be the answer."],
    }[key] ?? [`Own ${number(vocabulary.size)} words`, "The words that this page was made with."];
    return { name, about, isChosen: key === settings.words, choose: () => change({ words: key }) };
  });
  const usualAims = USUAL_AIMS.filter(({ within }) => (within ?? 0) < game.maxGuesses);
  const byName = new Map([...usualAims, ...others].map((aim) => [aimText(aim.safe, aim.within).name, aim]));
  const aims = [...byName.values()].map(({ safe, within }) => {
    const isChosen = safe === settings.safe && within === settings.within;
    return { ...aimText(safe, within), isChosen, choose: () => change({ safe, within }) };
  });
  return [choice(`${id}-mode`, "Mode", modes), choice(`${id}-words`, "Words", words), choice(`${id}-aim`, "Aim", aims)];
}
