import "./tool/double-tap.js"; // first, so that it sees a tap before any other listener does
import * as engine from "./engine/lifetime.js";
import * as live from "./live/start.js";
import { isServedFromCache } from "./page/dom.js";
import { RulePage } from "./page/frame.js";
import "./page/inline-rolls.js";
import { offerToStore } from "./page/offline.js";
import { tables } from "./page/outcomes.js";
import "./page/search.js";
import { resumePlay } from "./page/play.js";
import { welcome } from "./store/keeping.js";
import * as replay from "./store/replay.js";
import "./store/rescue.js";
import "./store/trouble.js";
import { catchUp } from "./store/upgrade.js";
import { RuleTool } from "./tool/element.js";
import "./tool/popups.js";
import "./tool/sending.js";

// A screen that is already there answers its first roll sooner if Python is not starting beside it.
const headStart = document.querySelector("[data-checked] [data-ahead]") ? 200 : 0;

resumePlay();
catchUp();
replay.resume();
welcome();
live.start();
customElements.define("rule-page", RulePage);
customElements.define("rule-tool", RuleTool);

// docs/theme/book/early.html has held these taps for us.
for (const button of /** @type {any} */ (window).rulebookEarly.handOver()) button.click();

const startAfterPaint = () => requestAnimationFrame(() => setTimeout(engine.start, headStart));
// On a first visit the page, its fonts and the instant rolls get the connection first.
if (isServedFromCache()) startAfterPaint();
else if (/** @type {any} */ (navigator).connection?.saveData) offerToStore();
else Promise.all([tables, document.fonts.ready]).then(startAfterPaint);
