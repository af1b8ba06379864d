// The rules of the game, and the shape of a plan.

/**
 * @typedef {"normal" | "hard" | "strict"} Mode
 * @typedef {{guess: string, tiles: string}} Move Tiles are written as in "BYBBG".
 * @typedef {[string, {[tiles: string]: Plan}?]} Plan A guess, and what follows each feedback.
 * @typedef {{row: number, place: number, colour: string}} Slip A tile, and the colour it should have.
 */

/** @type {Mode[]} */
export const MODES = ["normal", "hard", "strict"];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} numbers */
export const mean = (numbers) => sum(numbers) / numbers.length;

/** @param {string} tiles */
export const isWin = (tiles) => !/[BY]/.test(tiles);

/** @param {Move[]} moves */
export const answerOf = (moves) => moves.find(({ tiles }) => isWin(tiles))?.guess ?? null;

const WIDE_LETTER = /[\ud800-\udbff]/;

/** A word to index by its letters, some of which may take two UTF-16 units. @param {string} word */
const lettersOf = (word) => (WIDE_LETTER.test(word) ? [...word] : word);

/** @param {string} guess @param {string} answer */
export function feedback(guess, answer) {
  const played = lettersOf(guess);
  const hidden = lettersOf(answer);
  let [tiles, claimed] = ["", 0];
  for (let place = 0; place < played.length; place++) {
    let tile = played[place] === hidden[place] ? "G" : "B";
    for (let other = 0; tile === "B" && other < hidden.length; other++) {
      if (hidden[other] !== played[place] || hidden[other] === played[other] || claimed & (1 << other)) continue;
      claimed |= 1 << other;
      tile = "Y";
    }
    tiles += tile;
  }
  return tiles;
}

/** @param {string} guess @param {string} answer @returns {Move} */
export const moveAgainst = (guess, answer) => ({ guess, tiles: feedback(guess, answer) });

/** Whether the word, as the answer, gives the move's tiles. @param {string} word @param {Move} move */
export const fits = (word, { guess, tiles }) => feedback(guess, word) === tiles;

/** Whether the mode allows the word after the move. @param {string} word @param {Move} move @param {Mode} mode */
export function isLegal(word, move, mode) {
  if (mode !== "hard") return mode === "normal" || fits(word, move);
  const [letters, played] = [[...word], [...move.guess]];
  const revealed = played.filter((_, place) => move.tiles[place] !== "B");
  /** @param {string[]} among @param {string} letter */
  const copies = (among, letter) => among.filter((each) => each === letter).length;
  return (
    played.every((letter, place) => move.tiles[place] !== "G" || letters[place] === letter) &&
    revealed.every((letter) => copies(letters, letter) >= copies(revealed, letter))
  );
}

/** @template Item @param {Item[]} items @param {(item: Item) => string} keyOf */
export function groupBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * The parts that a guess cuts the words into, the winning one included.
 * @param {string} guess @param {string[]} words
 */
export const split = (guess, words) => groupBy(words, (word) => feedback(guess, word));

/** @param {Plan | undefined} plan @param {Move} move */
export const childOf = (plan, { guess, tiles }) => (plan?.[0] === guess ? plan[1]?.[tiles] : undefined);

/**
 * The tiles that would be another colour if `word` were the answer.
 * @param {string} word @param {Move[]} moves @returns {Slip[]}
 */
export function wrongTiles(word, moves) {
  return moves.flatMap(({ guess, tiles }, row) =>
    [...feedback(guess, word)].flatMap((colour, place) => (colour === tiles[place] ? [] : [{ row, place, colour }])),
  );
}

/**
 * The single tiles that, in another colour, would let some of the words fit: the most words first.
 * @param {string[]} words @param {Move[]} moves
 */
export function likelySlips(words, moves) {
  const slips = words.map((word) => wrongTiles(word, moves)).filter((wrong) => wrong.length === 1);
  const alike = [...groupBy(slips.flat(), (slip) => JSON.stringify(slip)).values()];
  return alike.sort((one, other) => other.length - one.length).map(([slip]) => slip);
}
