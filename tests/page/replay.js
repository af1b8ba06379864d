// Answers the questions on standard input with the scripts of an exported page: node replay.js PAGE

import { readFileSync } from "node:fs";

const html = readFileSync(process.argv[2], "utf8");
const textOf = (id) => html.match(new RegExp(`<script id="${id}"[^>]*>(.*?)</script>`, "s"))[1];

// As much of a browser as the scripts need that draw nothing.
globalThis.document = { getElementById: (id) => ({ textContent: textOf(id) }) };
globalThis.location = { pathname: "/" };
globalThis.navigator ??= {};
globalThis.Worker = class {
  constructor() {
    const start = new Function("postMessage", `let onmessage;\n${textOf("worker")}\nreturn onmessage;`);
    this.receive = start((data) => this.onmessage?.({ data }));
  }
  postMessage(data) {
    this.receive({ data });
  }
  terminate() {}
};

const load = (name) => import(`../../wordle_tree/page/assets/${name}.js`);
const names = ["advice", "backup", "grades", "hints", "records", "rules", "state", "strategy", "text", "thinker"];
const page = Object.assign({}, ...(await Promise.all(names.map(load))));

/** What `work` gives once it asks the solver for nothing more. */
const settled = (work) =>
  new Promise((done) =>
    page.drawAndThink(() => {
      let result;
      if (page.attempt(() => void (result = work())).problem) done(result);
    }),
  );

function answerPosition(start, { moves, word, hinted }) {
  const position = start.reach(moves);
  const { outlook } = page.advise(position);
  const { isTrap } = page.trapAt(position, outlook);
  const weighed = page.weighGuess(position, word);
  return {
    ...outlook,
    plan: null,
    tree: null,
    remaining: position.candidates.length,
    isTrap,
    hint: page.hintedLetters(position, hinted),
    check: weighed && { ...weighed.played, plan: null, tree: null, skill: weighed.skill },
  };
}

async function answerCase({ settings: chosen, date, positions, games }) {
  const settings = { ...page.FIRST_SETTINGS, ...chosen };
  const [start, { maxGuesses }] = [page.startOn(settings, date), page.gameOf(settings)];
  const [answers, reviews] = [[], []];
  for (const each of positions) answers.push(await settled(() => answerPosition(start, each)));
  for (const moves of games) {
    const game = { id: page.newId(), date, settings, maxGuesses, moves };
    page.keepGames([game]);
    reviews.push((await settled(() => page.reviewed(game))).review);
  }
  const totals = reviews.map((review) => page.totalsOf(review));
  return { positions: answers, reviews, totals, means: page.totalsOf(...reviews), habits: page.habitsOf(reviews) };
}

const { cases = [], triples = [], typed = [] } = JSON.parse(readFileSync(0, "utf8"));
const answers = [];
for (const each of cases) answers.push(await answerCase(each));
const rules = triples.map(([guess, answer, word]) => {
  const move = page.moveAgainst(guess, answer);
  return [move.tiles, page.MODES.map((mode) => page.isLegal(word, move, mode))];
});
console.log(JSON.stringify({ cases: answers, rules, typed: typed.map(page.typedWord), file: page.backupText() }));
