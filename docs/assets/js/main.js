import * as engine from "./engine/lifetime.js";
import { RulePage } from "./page/frame.js";
import "./page/inline-rolls.js";
import "./page/offline.js";
import { isServedFromCache } from "./page/dom.js";
import { tables } from "./page/outcomes.js";
import "./page/search.js";
import "./page/terms.js";
import { finishUnanswered } from "./store/drafts.js";
import { welcome } from "./store/keeping.js";
import "./store/rescue.js";
import { catchUp } from "./store/upgrade.js";
import { RuleTool } from "./tool/element.js";

catchUp();
finishUnanswered();
welcome();
customElements.define("rule-page", RulePage);
customElements.define("rule-tool", RuleTool);

/** @type {{earlyTaps?: HTMLElement[]}} taps that docs/theme/book/early.html has held for us */
const early = /** @type {any} */ (window);
const held = early.earlyTaps ?? [];
early.earlyTaps = undefined;
for (const button of held) Object.assign(button, { ariaBusy: null }).click();

const startAfterPaint = () => requestAnimationFrame(() => setTimeout(engine.start));
const savesData = /** @type {any} */ (navigator).connection?.saveData;
// On a first visit the page, its fonts and the instant rolls get the connection first.
if (isServedFromCache()) startAfterPaint();
else if (!savesData) Promise.all([tables, document.fonts.ready]).then(startAfterPaint);
