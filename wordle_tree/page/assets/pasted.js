// Finds past answers, and their days, in text that the player pasted.

import { dayAfter, isDay, today } from "./dates.js";
import { isInHistory, newAnswers } from "./records.js";
import { state } from "./state.js";
import { gameOf } from "./strategy.js";
import { typedWord } from "./text.js";

const DAY_OF_PUZZLE_0 = "2021-06-19";
const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?<name>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)\\b\\.?`;
const [DAY, YEAR] = ["(?<day>\\d\\d?)(?:st|nd|rd|th)?\\b", "(?:,? (?<year>\\d{4}))?"];
const DATE_FORMS = [
  /(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /\b(?<month>\d\d?)(?<mark>[-/.])(?<day>\d\d?)(?:\k<mark>(?<year>\d{4}|\d\d))?\b/,
  new RegExp(`\\b${MONTH} ${DAY}${YEAR}`, "i"),
  new RegExp(`\\b${DAY} ${MONTH}${YEAR}`, "i"),
  /(?:#|wordle )(?<puzzle>\d,\d{3}|\d{1,4})\b/i,
  /\b(?<today>today)\b(?=.*\p{L}{2})/iu,
];

/** Without a year, it is the latest such day up to tomorrow. @param {string | undefined} year @param {string[]} rest */
function dayFrom(year, ...rest) {
  const thisYear = Number(today().slice(0, 4));
  const years = year ? [year.padStart(4, "20")] : [thisYear + 1, thisYear, thisYear - 1];
  const days = years.map((each) => [each, ...rest.map((part) => part.padStart(2, "0"))].join("-")).filter(isDay);
  return days.find((day) => year || day <= dayAfter(today()));
}

/** @param {Record<string, string>} parts @param {boolean} isDayFirst How to read 3/5, which may be either. */
function dayIn({ year, month, day, name, mark, puzzle, today: isToday }, isDayFirst) {
  if (isToday) return today();
  if (puzzle) return dayAfter(DAY_OF_PUZZLE_0, Number(puzzle.replace(",", "")));
  if (name) return dayFrom(year, String(1 + MONTHS.findIndex((each) => each.startsWith(name.toLowerCase()))), day);
  if (!mark) return dayFrom(year, month, day);
  const readings = [dayFrom(year, month, day), dayFrom(year, day, month)];
  return readings.includes(today()) ? today() : readings[Number(isDayFirst)];
}

/** A line with a date has one answer. Words in capitals are preferred to the prose around them. @param {string} text */
function answersIn(text) {
  const { weights } = gameOf(state.settings);
  const lines = text.split("\n").map((line) => {
    return { line, date: DATE_FORMS.map((form) => line.match(form)).find(Boolean) };
  });
  const isDayFirst = lines.some(({ date }) => date?.groups?.mark && Number(date.groups.month) > 12);
  return lines.flatMap(({ line, date }) => {
    const pieces = line.replace(date?.[0] ?? "", " ").match(/[\p{L}\p{M}]+/gu) ?? [];
    const listed = pieces.filter((piece) => weights.has(typedWord(piece)));
    const inCapitals = listed.filter((piece) => piece === piece.toUpperCase());
    const words = (inCapitals.length ? inCapitals : listed).map(typedWord);
    const day = (date?.groups && dayIn(date.groups, isDayFirst)) || null;
    return (day ? words.slice(-1) : words).map((word) => ({ word, date: day }));
  });
}

/** The answers to add, and how many others are known already or are not past yet. @param {string} text */
export function readPasted(text) {
  const found = [...new Map(answersIn(text).map((each) => [`${each.word} ${each.date}`, each])).values()];
  const [past, added] = [found.filter(({ date }) => !date || date < today()), newAnswers()];
  const fresh = past.filter(
    (answer) =>
      !isInHistory(answer) &&
      !added.some(({ word, date }) => word === answer.word && (!answer.date || date === answer.date)),
  );
  return { fresh, known: past.length - fresh.length, notPast: found.length - past.length };
}
