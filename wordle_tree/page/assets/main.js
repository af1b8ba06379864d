// The start of everything.

import { LENGTH } from "./data.js";
import { setUpEditor } from "./editor.js";
import { setUpExplore, showExplore } from "./explore.js";
import { setUpGames, showGames, showKeptGame } from "./games.js";
import { setUpPlay, showPlay } from "./play.js";
import { redraw, setUpScreens } from "./screen.js";
import { setUpSettings, showSettings, showWelcome } from "./settings.js";
import { followOtherTabs, loadState } from "./state.js";
import { startWorker } from "./thinker.js";

const LONGEST_USUAL_WORD = 7;

document.documentElement.style.setProperty("--length", String(LENGTH));
document.documentElement.classList.toggle("long-words", LENGTH > LONGEST_USUAL_WORD);
loadState();
setUpScreens({ play: showPlay, games: showGames, explore: showExplore, settings: showSettings, welcome: showWelcome });
setUpPlay();
setUpGames();
setUpEditor(showKeptGame);
setUpExplore();
setUpSettings();
followOtherTabs(redraw);
redraw();
startWorker();

// Only the app's folder has a manifest, and only a secure host offers service workers.
if (document.querySelector("link[rel=manifest]") && location.protocol !== "file:") {
  navigator.serviceWorker?.register("offline.js");
}
