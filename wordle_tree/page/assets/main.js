// The start of everything.

import { LENGTH } from "./data.js";
import { setUpExplore, showExplore } from "./explore.js";
import { setUpGames, showGames } from "./games.js";
import { setUpPlay, showPlay } from "./play.js";
import { redraw, setUpTabs } from "./screen.js";
import { setUpSettings, showSettings } from "./settings.js";
import { followOtherTabs } from "./state.js";
import { startWorker } from "./thinker.js";

document.documentElement.style.setProperty("--length", String(LENGTH));
setUpTabs({ play: showPlay, games: showGames, explore: showExplore, settings: showSettings });
setUpPlay();
setUpGames();
setUpExplore();
setUpSettings();
followOtherTabs(redraw);
redraw();
startWorker();

// Only the app's folder has a manifest, and only a secure host offers service workers.
if (document.querySelector("link[rel=manifest]") && location.protocol !== "file:") {
  navigator.serviceWorker?.register("offline.js");
}
