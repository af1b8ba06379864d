// What the page says about a turn. Nothing here may claim more than a tree's file or the solver does.

import { hints, verdictOn } from "./coach.js";
import { knownUpTo } from "./days.js";
import { capitals, colourName, counted, decimal, display, number, percent } from "./elements.js";
import { isWin, likelySlips, wrongTiles } from "./rules.js";
import { state } from "./state.js";
import { attempt, whyNoAnswer, whyNoSolver } from "./thinker.js";
/** @import { Outlook, Position } from "./position.js" */
/** @import { Move, Slip } from "./rules.js" */
/** @import { Turn } from "./turn.js" */

/**
 * @typedef {object} Status The lines above the board.
 * @property {string} headline
 * @property {string} [source]
 * @property {string} [warning]
 * @property {string} [hint]
 * @property {Slip[]} [slips] The tiles to mark as perhaps mistaken.
 * @property {boolean} [isPending]
 */

/** @param {Slip} slip @param {Move[]} moves */
const tileName = ({ row, place }, moves) =>
  `row ${row + 1}, tile ${place + 1} (${capitals([...moves[row].guess][place])})`;

/** @param {(string | false | null | undefined)[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {Outlook} advice @param {Turn} turn */
function adviceSource({ tree, isProved, lost }, { game, position, isFixed, isSearching }) {
  if (isFixed)
    return (tree?.opening.length ?? 0) > 1 ? "A fixed opening, not proved best." : "A good opener, not proved best.";
  if (isSearching) return "A valid move. Searching for the best…";
  if (!isProved) return "Not proved best.";
  if (lost) return "Proved to lose least.";
  if (position.within) return `Proved to win most within ${position.setup.within}.`;
  if (game.safe) return "Proved best of the play that never loses.";
  return game.isNarrow ? "Proved best in its vocabulary." : "Proved best.";
}

/** @param {Turn} turn */
function ownSource({ standing, advice, position, isSearching }) {
  if (!standing || !advice) return "";
  /** @param {Outlook} outlook */
  const figure = (outlook) => (position.within ? percent(outlook.early) : decimal(outlook.expected));
  const unit = position.within ? `within ${position.setup.within}` : "guesses";
  const start = isSearching ? "So far: " : standing.isProved ? "" : "Not proved: ";
  return `${start}${figure(standing)} ${unit}. ${display(advice.guess)}: ${figure(advice)}.`;
}

/** @param {Outlook} outlook @param {Position} position */
function riskOf({ lost, chance, isProved }, { game, isWidened }) {
  if (chance === 1) return lost ? `This risks ${counted(lost, game.safe ? "unlisted word" : "unlikely word")}.` : "";
  const assumption = game.isRated ? " if common words are likelier" : " if all are equally likely";
  return `No sure win${isProved ? "" : " found"}: ${percent(chance)} chance${isWidened ? assumption : ""}.`;
}

/**
 * The player knows best what the game took, so a doubtful word is queried but not refused.
 * @param {string} word @param {Position} position
 */
function doubtAbout(word, position) {
  const { game } = position;
  const row = position.rowForbidding(word);
  if (row >= 0) return `In ${game.mode} mode, ${display(word)} cannot follow row ${row + 1}.`;
  return game.usage.has(word) ? "" : `${display(word)} is not on the word list. Is it a typo?`;
}

/** @param {Position} position */
function endOfOpening(position) {
  const [word] = position.restOf(state.opening);
  const isForbidden = word && position.rowForbidding(word) >= 0;
  return isForbidden ? `Your opening ends: ${position.game.mode} mode forbids ${display(word)}.` : "";
}

/**
 * When the listed answers have just run out, a tile is more likely wrong.
 * @param {Turn} turn
 */
function widening({ game, moves, position }) {
  if (!position.isWidened) return { slips: [], text: "" };
  const slips = position.before?.isWidened ? [] : likelySlips(game.answers, moves).slice(0, 1);
  const checks = slips.map((slip) => `Is ${tileName(slip, moves)} ${colourName(slip.colour)}?`);
  return { slips, text: joined("No listed answer fits.", ...checks) };
}

/** @param {Turn} turn @param {boolean} isChecked @returns {Status} */
function coachedStatus(turn, isChecked) {
  const { word, position, trap } = turn;
  const { slips, text } = widening(turn);
  const doubt = word && doubtAbout(word, position);
  const wantsVerdict = isChecked && word !== null && position.rowForbidding(word) < 0;
  const { value: verdict, problem } = wantsVerdict
    ? attempt(() => verdictOn(position, word))
    : { value: null, problem: "" };
  const isPending = wantsVerdict && !verdict && !problem;
  const hinted = turn.isSearching && state.board.hints ? "Searching…" : hints(turn, state.board.hints);
  const said = wantsVerdict ? (verdict?.text ?? (problem || "Checking…")) : hinted;
  return {
    headline: word ? `Your word: ${display(word)}` : "Your move",
    source: said,
    warning: doubt || verdict?.risk || text || (trap ? "A trap: some possible answers would risk the game." : ""),
    hint: said
      ? ""
      : endOfOpening(position) ||
        (word ? "Check it, or tap the tiles to match the game." : "Type the word that you have in mind."),
    slips,
    isPending,
  };
}

/** @param {Turn} turn @returns {Status} */
function advisedStatus(turn) {
  const { game, moves, position, word, isOwn, advice, standing, trap, isSearching } = turn;
  if (!word && isSearching) return { headline: "Searching…" };
  if (!word)
    return {
      headline: "No advice",
      warning: whyNoAnswer(),
      hint: "Off the trees, type your own word.",
    };
  const { slips, text } = widening(turn);
  const warning = joined((isOwn && doubtAbout(word, position)) || text, standing && riskOf(standing, position));
  const trapped = trap && `A trap: ${capitals(trap)}. Some of these would risk the game.`;
  const covered = game.safe || position.isWidened ? "every word that fits" : "every listed answer";
  const promise = standing && !warning && `A sure win for ${covered}.`;
  return {
    headline: `${isOwn ? "Your word:" : "Play"} ${display(word)}`,
    source: isOwn ? ownSource(turn) : advice && !slips.length ? adviceSource(advice, turn) : "",
    warning: warning || trapped || "",
    hint: endOfOpening(position) || (moves.length ? promise || "" : warning ? "" : "Tap the tiles to match the game."),
    slips,
  };
}

/** @param {Turn} turn @returns {Status} */
function conflictStatus({ game, moves, position }) {
  const headline = "Check the colours";
  const winningRow = moves.findIndex(({ tiles }) => isWin(tiles));
  if (winningRow >= 0 && winningRow < moves.length - 1) {
    return { headline, warning: `Row ${winningRow + 1} is all green, but more rows follow it.` };
  }
  if (winningRow >= 0) {
    const { guess } = moves[winningRow];
    const slips = wrongTiles(guess, moves);
    const change = `${tileName(slips[0], moves)} would be ${colourName(slips[0].colour)}`;
    return { headline, warning: `If ${display(guess)} were the answer, ${change}.`, slips };
  }
  /** @param {string[]} words */
  const among = (words) =>
    likelySlips(
      words.filter((word) => !position.setup.rejected.includes(word)),
      moves,
    );
  const ofAnswers = among(game.answers);
  const slips = (ofAnswers.length ? ofAnswers : among(game.guesses)).slice(0, 2);
  const changes = slips.map((slip) => `${tileName(slip, moves)} ${colourName(slip.colour)}`);
  const question = slips.length ? `Is ${changes.join(", or ")}?` : "Check the word and the colours of each row.";
  return { headline, warning: `No word fits. ${question}`, slips };
}

/** @param {Turn} turn @returns {Status} */
function endStatus({ game, moves, stage, word, isOwn }) {
  if (stage === "won" && moves.length <= game.maxGuesses)
    return { headline: `Solved in ${moves.length}`, hint: "Well played." };
  const warning = `The ${game.maxGuesses} guesses are used up.`;
  if (stage === "won")
    return { headline: "Game lost", warning, hint: `The answer was ${display(moves[moves.length - 1].guess)}.` };
  return {
    headline: "Game lost",
    warning,
    hint: word ? `To play on, ${isOwn ? "colour" : "try"} ${display(word)}.` : "",
  };
}

/**
 * `isChecked` says that the player has asked the coach about the word.
 * @param {Turn} turn @param {boolean} isChecked
 */
export function statusOf(turn, isChecked) {
  if (turn.stage === "conflict") return conflictStatus(turn);
  if (turn.isOver) return endStatus(turn);
  return turn.isCoached ? coachedStatus(turn, isChecked) : advisedStatus(turn);
}

/** @param {Outlook} standing @param {Turn} turn */
function proofNote({ isProved, lost }, { game, position, isOwn, isFixed, isSearching }) {
  if (isSearching) return "";
  if (!isProved)
    return joined("These figures are exact for the plan in hand, but a better one may exist.", whyNoSolver());
  const play = `play ${isOwn || isFixed ? "that starts so" : "from here"}`;
  const words = game.isNarrow ? ` and keeps to ${number(game.vocabulary.size)} words` : "";
  if (lost) return `No ${play} loses less.`;
  const aim = position.within ? `wins more within ${position.setup.within}` : "needs fewer guesses on average";
  return `No ${play} ${aim}, if it always wins in time${words}.`;
}

/** Which past answers the weights allow for. */
export function historyNote() {
  const last = knownUpTo();
  return last ? `Past answers known up to ${last}.` : "No past answer is known yet.";
}

/**
 * The sentences under the figures.
 * @param {Turn} turn
 */
export function notesOn(turn) {
  const { game, position, word, standing, isOwn, isFixed } = turn;
  const { candidates, fitting, isWidened } = position;
  const others = fitting.length - candidates.length;
  const likelihood = game.isRated ? "A common word is taken to be up to 1,000 times as likely as a rare one." : "";
  return [
    isWidened && joined("No listed answer fits, so the figures are for the legal words that do.", likelihood),
    !isWidened &&
      candidates.length === 1 &&
      others > 0 &&
      `Only one listed answer is left, but ${counted(others, "other legal word fits", "other legal words fit")} too.`,
    word &&
      !isOwn &&
      !isFixed &&
      !position.targets.includes(word) &&
      `${display(word)} is a probe: not a candidate, but it splits them well.`,
    standing &&
      position.within !== null &&
      `${percent(standing.early)} of games are won within ${position.setup.within}.`,
    standing && proofNote(standing, turn),
    game.day && state.history && historyNote(),
  ];
}
