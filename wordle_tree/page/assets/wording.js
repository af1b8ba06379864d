// What Play says about a turn. It uses a player's words, and claims no more than a tree or the solver has shown.

import { ask } from "./advice.js";
import { ARE_TREES_NAMED, exportedDay } from "./data.js";
import { dayAfter, dayName } from "./dates.js";
import { TOP_SCORE, weighGuess } from "./grades.js";
import { hintedLetters } from "./hints.js";
import { newAnswers } from "./records.js";
import { isWin, likelySlips, wrongTiles } from "./rules.js";
import { state, wantsContrast } from "./state.js";
import { capitals, counted, decimal, display, joined, number, percent, percentAtLeast } from "./text.js";
import { attempt, whyNoAnswer } from "./thinker.js";

/**
 * @typedef {object} Status The lines above the board.
 * @property {string} headline
 * @property {string} [sentence]
 * @property {string} [risk] Shown in red, and only where the game may really be lost.
 * @property {Slip[]} [slips] The tiles to mark as perhaps mistaken.
 * @property {boolean} [isPending]
 */

export const HINTS = 3;

/** @param {string} colour */
export const colourName = (colour) =>
  (wantsContrast() ? ["grey", "blue", "orange"] : ["grey", "yellow", "green"])["BYG".indexOf(colour)];

/** @param {number} skill */
export const skillName = (skill) =>
  skill === TOP_SCORE ? "Best" : skill >= 90 ? "Great" : skill >= 75 ? "Good" : skill >= 50 ? "Fair" : "Weak";

/** @param {Slip} slip @param {Move[]} moves */
const tileName = ({ row, place }, moves) => `the ${capitals([...moves[row].guess][place])} in row ${row + 1}`;

/** @param {Slip[]} slips @param {Move[]} moves */
function question(slips, moves) {
  const changes = slips.map((slip) => `${tileName(slip, moves)} be ${colourName(slip.colour)}`);
  return slips.length ? `Should ${changes.join(", or ")}?` : "";
}

/**
 * The chance of a plan that is not proved best is only a floor, and the words that it loses may not need to be lost.
 * @param {Answer} answer @param {Position} position @param {string} [word] The player's own, if the play starts so.
 */
function riskOf({ outlook, mustRisk, isPending }, { strategy }, word) {
  if (!outlook?.lost || (isPending && !mustRisk)) return "";
  const start = word ? `With ${display(word)} a win` : "A win";
  const chance = outlook.isProved ? percent(outlook.chance) : percentAtLeast(outlook.chance);
  if (outlook.chance < 1) return `${start} ${mustRisk ? "is not" : "may not be"} certain: the chance is ${chance}.`;
  if (!strategy.safe) return "";
  const words = outlook.isProved ? counted(outlook.lost, "rare word") : "some rare words";
  return `${word ? display(word) : mustRisk ? "Even the best play" : "This play"} ${mustRisk ? "can lose to" : "might lose to"} ${words}.`;
}

/** The player knows best what the game took, so a doubtful word is queried but not refused. @param {Turn} turn */
function doubtAbout({ word, position }) {
  const row = word ? position.rowForbidding(word) : -1;
  if (word && !position.game.usage.has(word)) return "That is not on the word list. Is it a typo?";
  return row < 0 ? "" : `It does not use what row ${row + 1} showed, so ${position.strategy.mode} mode forbids it.`;
}

/** When the listed answers have just run out, a wrong tile is the likelier cause. @param {Turn} turn */
function widening({ moves, position }) {
  const isNew = position.isWidened && !position.before?.isWidened;
  const slips = isNew ? likelySlips(position.game.answers, moves).slice(0, 1) : [];
  return { slips, text: isNew ? joined("Only rare words fit.", question(slips, moves)) : "" };
}

/** How good the player's own word is. The coach does not name a better one. @param {Turn} turn @param {string} word */
function verdictOn({ position, isTrap }, word) {
  const own = ask(position, [word]);
  const { value: weighed, problem } = attempt(() => weighGuess(position, word));
  const risk = riskOf(own, position, word);
  const isSure = own.outlook?.lost === 0;
  const promise = isSure && position.moves.length > 0 && (isTrap || position.strategy.safe || !weighed);
  const kept = promise ? "It keeps the sure win." : "";
  if (!weighed) return { sentence: joined(kept, problem || "Checking…"), risk, isPending: !problem };
  const { played, best, skill } = weighed;
  const name = skillName(skill);
  const estimate = skill === TOP_SCORE ? "No better word is known." : `It looks like a ${name.toLowerCase()} choice.`;
  const quality = played.isProved && (best.isProved || skill < TOP_SCORE) ? `${name} choice.` : estimate;
  const rival = state.coach ? "Another word" : display(best.guess);
  const gain = best.lost < played.lost ? "is safer" : skill >= 90 ? "is a little better" : "is better";
  return { sentence: joined(quality, kept, skill < TOP_SCORE && played.isProved && `${rival} ${gain}.`), risk };
}

/** @param {Turn} turn @param {Advice} advice */
function hintsOn({ position }, { word }) {
  const left = `${counted(position.candidates.length, "word is", "words are")} left`;
  if (!word) return `${left}. Thinking…`;
  const { letters, first } = hintedLetters(position, word);
  const all = [
    `${left}, and the advised word is ${position.weights.has(word) ? "" : "not "}among them.`,
    letters.length ? `Try a word with ${letters.map(capitals).join(", ")}.` : first && "It tests no new letter.",
    first ? `It starts with ${capitals(first)}.` : "More would give it away.",
  ];
  return joined(...all.filter(Boolean).slice(0, state.board.hints));
}

/** @param {Turn} turn @param {Advice} advice @returns {Status} */
function coachedStatus(turn, advice) {
  const { word, position, isTrap } = turn;
  const { slips, text } = widening(turn);
  const prompt = word ? "Check it, or tap the tiles to match your game." : "Type the word that you have in mind.";
  const careful = isTrap && "Careful: trying the words that fit one by one could lose.";
  const best = advice.outlook?.lost && position.moves.length ? ask(position) : advice;
  const risk = best.mustRisk ? riskOf(best, position) : "";
  const said = doubtAbout(turn) || (state.board.hints && hintsOn(turn, advice)) || text || careful;
  const headline = word ? `Your word: ${display(word)}` : "Your turn";
  return { headline, sentence: said || (risk ? "" : prompt), risk, slips, isPending: best.isPending };
}

/** Why to play the advised word. @param {Turn} turn @param {Advice} advice @param {string} word */
function reasonFor({ position, moves, isTrap }, { source, outlook }, word) {
  const left = position.candidates.length;
  const isUnusual = position.game.vocabularies.get("familiar")?.has(word) === false;
  const isStrong = source !== "own opening" && (!ARE_TREES_NAMED || outlook?.isProved);
  const praise = isUnusual && isStrong && "An unusual word, but a strong start.";
  if (!moves.length) return joined(praise, "Play it in your game, then tap the tiles to match.");
  if (source === "own opening") return "It is the next word of your own opening.";
  if (isTrap && outlook?.lost === 0) return "Many of the words left are alike, and this one keeps the sure win.";
  if (position.weights.has(word) && left === 1) return "It is the one likely word left.";
  if (position.weights.has(word)) return `It is one of ${number(left)} words that could be the answer.`;
  if (left === 1) return "It tests the rare words that also fit, so that you cannot lose to one.";
  const doubt = position.fitting.includes(word) ? "It is unlikely to be the answer" : "It is not the answer";
  return `${isUnusual ? "An unusual word" : doubt}, but it narrows down the ${number(left)} words left.`;
}

/** @param {Turn} turn @returns {Status} */
function conflictStatus({ moves, position }) {
  const headline = "Check the colours";
  const winningRow = moves.findIndex(({ tiles }) => isWin(tiles));
  if (winningRow >= 0 && winningRow < moves.length - 1) {
    return { headline, sentence: `Row ${winningRow + 1} is all green, but more rows follow it.` };
  }
  if (winningRow >= 0) {
    const { guess } = moves[winningRow];
    const slips = wrongTiles(guess, moves);
    const change = `${tileName(slips[0], moves)} would be ${colourName(slips[0].colour)}`;
    return { headline, sentence: `If ${display(guess)} were the answer, ${change}.`, slips };
  }
  const { answers, guesses } = position.game;
  const slips = [answers, guesses].map((words) => likelySlips(words, moves).slice(0, 2)).find(([slip]) => slip) ?? [];
  return { headline, sentence: joined("No word fits.", question(slips, moves) || "Check each row."), slips };
}

/** @param {Turn} turn @param {boolean} isChecked Whether the coach was asked about the word. @returns {Status} */
export function statusOf(turn, isChecked) {
  const { advice, word, position } = turn;
  if (!advice) return conflictStatus(turn);
  if (state.coach && !(word && isChecked)) return coachedStatus(turn, advice);
  if (!word && advice.isPending) return { headline: "Thinking…", sentence: "You can also type a word of your own." };
  if (!word) return { headline: "No advice", sentence: `${whyNoAnswer()} Type a word of your own.` };
  if (state.coach || word !== advice.word) {
    const doubt = doubtAbout(turn);
    return { headline: `Your word: ${display(word)}`, ...(doubt ? { sentence: doubt } : verdictOn(turn, word)) };
  }
  const { slips, text } = widening(turn);
  const risk = position.guessesLeft ? riskOf(advice, position, advice.source === "own opening" ? word : undefined) : "";
  const sentence = text || (risk && turn.moves.length ? "" : reasonFor(turn, advice, word));
  return { headline: `Play ${display(word)}`, sentence, risk, slips };
}

/** @param {Advice} advice @param {Position} position */
function proofOf({ outlook, source, isPending }, { strategy, within }) {
  if (source === "own opening") return "It is from your own opening, which you can change in Settings.";
  if (source !== "search" && !outlook?.isProved) return "It came with this page, and is not proved to be the best.";
  if (source === "opener") return "The play after it is proved best, but other first words were not all compared.";
  if (!outlook?.isProved) return `It is not proved to be the best${isPending ? " yet" : ""}.`;
  const rival = strategy.words === "clean" ? "word" : "word of those that you allow";
  if (outlook.lost) return `Proved best: no other ${rival} loses less.`;
  const aim = within ? `wins more often within ${strategy.within} guesses` : "needs fewer guesses on average";
  return `Proved best: no other ${rival} ${aim} and keeps the sure win.`;
}

/** Up to which day the weights allow for every past answer. */
export function historyNote() {
  const known = new Set([...(exportedDay?.known ?? []), ...newAnswers().map(({ date }) => date)]);
  let last = [...(exportedDay?.known ?? [])].at(-1);
  while (last && known.has(dayAfter(last))) last = dayAfter(last);
  return last ? `Past answers are known up to ${dayName(last)}.` : "No past answer is known yet.";
}

/** The sentences behind "Why this word?". @param {Turn} turn @param {Advice} advice */
export function detailsOf({ position, isTrap }, advice) {
  const { strategy, candidates, fitting, isWidened, within, moves } = position;
  const { outlook, word } = advice;
  const [isSure, others] = [outlook?.lost === 0, fitting.length - candidates.length];
  const covered = strategy.safe || isWidened ? "every word that fits" : "every likely answer";
  const why = fitting.includes(word ?? "") ? "is too rare to be a likely" : "cannot be the";
  return [
    word && !position.weights.has(word) && `${display(word)} ${why} answer, but it tests useful letters.`,
    isTrap && "Guessing the words that fit one by one could use up your guesses.",
    outlook &&
      `Following the advice takes ${decimal(outlook.expected)} ${moves.length ? "more " : ""}guesses on average` +
        (isSure ? `, and at most ${outlook.worst}. That is a sure win for ${covered}.` : "."),
    outlook && within && `It wins ${percent(outlook.early)} of games within ${strategy.within} guesses.`,
    proofOf(advice, position),
    isWidened && "No likely answer fits, so these figures are for rare words, with commoner ones taken as likelier.",
    !isWidened && moves.length > 0 && others > 0 && `${counted(others, "rare word fits", "rare words fit")} too.`,
    strategy.history && historyNote(),
  ].filter((sentence) => typeof sentence === "string" && sentence);
}
