// The tabs and the header. Only the screen in view is drawn, so the solver works for that one alone.

import { leaveEarlierGame, startOfBoard } from "./board.js";
import { ARE_TREES_NAMED } from "./data.js";
import { today } from "./dates.js";
import { byId, render } from "./dom.js";
import { state, storage, wantsContrast } from "./state.js";
import { rulesName } from "./strategy.js";
import { drawAndThink } from "./thinker.js";

const MILLISECONDS_BETWEEN_LOOKS_AT_THE_CLOCK = 20_000;
const FAILING = "This browser is not storing your games, and they will be gone when you leave. Save a copy.";
const DAMAGED = "Some stored data could not be read and was set aside. If games are missing, load a saved copy.";

/** @type {Record<string, () => void>} */
const drawers = {};
/** @type {Record<string, number>} */
const scrolls = {};
let chosen = "play";
let dayDrawn = today();

/** @param {Parameters<typeof rulesName>[0] & {history: boolean}} strategy @param {string} game */
export function strategyName(strategy, game) {
  const parts = [ARE_TREES_NAMED && game, rulesName(strategy), strategy.history && "past answers"];
  return parts.filter(Boolean).join(" · ");
}

function draw() {
  leaveEarlierGame();
  dayDrawn = today();
  const { strategy } = startOfBoard();
  const shown = state.isWelcomed ? chosen : "welcome";
  for (const name of Object.keys(drawers)) {
    byId(name).hidden = name !== shown;
    byId(`${name}-tab`)?.setAttribute("aria-selected", String(name === shown));
    byId(`${name}-tab`)?.setAttribute("tabindex", name === shown ? "0" : "-1");
  }
  document.body.dataset.screen = shown;
  document.documentElement.classList.toggle("contrast", wantsContrast());
  render("about", strategyName(strategy, strategy.game.id));
  drawers[shown]();
  byId("banner").hidden = !storage.isFailing && !storage.wasDamaged;
  render("banner-text", storage.isFailing ? FAILING : DAMAGED);
}

export const redraw = () => drawAndThink(draw);

/** Each screen keeps its place. @param {string} name */
export function showTab(name) {
  scrolls[chosen] = scrollY;
  chosen = name;
  redraw();
  scrollTo(0, scrolls[name] ?? 0);
  byId(`${name}-tab`).focus({ preventScroll: true });
}

/** @param {Record<string, () => void>} drawerByScreen */
export function setUpScreens(drawerByScreen) {
  Object.assign(drawers, drawerByScreen);
  const tabs = Object.keys(drawers).filter((name) => name !== "welcome");
  tabs.forEach((name, index) => {
    byId(`${name}-tab`).addEventListener("click", () => showTab(name));
    byId(`${name}-tab`).addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
      if (step) showTab(tabs[(index + step) % tabs.length]);
    });
  });
  byId("about").addEventListener("click", () => showTab("settings"));
  for (const each of document.querySelectorAll("dialog")) {
    each.addEventListener("click", ({ target }) => /** @type {Element} */ (target).matches(".close") && each.close());
  }
  setInterval(() => dayDrawn === today() || redraw(), MILLISECONDS_BETWEEN_LOOKS_AT_THE_CLOCK);
}
