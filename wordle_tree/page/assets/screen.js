// The tabs. Only the one in view is drawn, so the solver works for that one alone.

import { allIn, byId } from "./elements.js";
import { chosenTree, state, wantsContrast } from "./state.js";
import { strategies } from "./data.js";
import { drawAndThink } from "./thinker.js";

const tabs = allIn(document, "[role=tab]");
/** @type {Record<string, () => void>} */
const drawers = {};
let shown = "play";

function draw() {
  const { title, game } = chosenTree();
  // The title ends in an opener, which the coach keeps back and other settings may change.
  const name = state.coach || state.within || (game.day && state.history) ? title.replace(/ · [^·]*$/, "") : title;
  byId("about").textContent = strategies.length > 1 ? name : `${game.name} · ${game.mode} mode`;
  document.documentElement.classList.toggle("contrast", wantsContrast());
  drawers[shown]();
}

export const redraw = () => drawAndThink(draw);

/** @param {HTMLElement} chosen */
function select(chosen) {
  for (const tab of tabs) {
    const name = tab.getAttribute("aria-controls") ?? "";
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(name).hidden = tab !== chosen;
    if (tab === chosen) shown = name;
  }
  redraw();
  chosen.focus();
}

/** @param {Record<string, () => void>} drawerByTab */
export function setUpTabs(drawerByTab) {
  Object.assign(drawers, drawerByTab);
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
      if (step) select(tabs[(index + step) % tabs.length]);
    });
  });
}
