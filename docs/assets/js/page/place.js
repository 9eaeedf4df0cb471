// A place in a page, told by what its translations share: anchors, tools, figures and their rows.

/** @typedef {{heading: string, landmark: number, beyond: number, line: number}} Place */

const HEADINGS = "h2[id], h3[id]";
const LANDMARKS = `${HEADINGS}, rule-tool, .figure, tbody tr, .figure li`;

/** A page's end can't be scrolled up to this line, so there the line comes down. @param {Element} page */
function readingLine(page) {
  const leftToScroll = document.documentElement.scrollHeight - innerHeight - scrollY;
  const line = Math.max(innerHeight / 3, innerHeight - leftToScroll);
  return Math.min(line, page.getBoundingClientRect().bottom);
}

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** @param {Element} page */
function landmarksOf(page) {
  const own = [...page.querySelectorAll(LANDMARKS)].filter(
    (mark) => !mark.parentElement?.closest("rule-tool, details"),
  );
  return [page, ...own.filter((mark) => mark.getClientRects().length)];
}

/** How far it is from a landmark to the next. @param {Element[]} marks @param {number} index */
function reach(marks, index) {
  const next = marks[index + 1];
  return (next ? topOf(next) : marks[0].getBoundingClientRect().bottom) - topOf(marks[index]);
}

/** What the address points at, while it is on the screen. */
export function targetInSight() {
  const target = document.getElementById(location.hash.slice(1));
  return target && topOf(target) >= 0 && topOf(target) < innerHeight ? target : null;
}

/** @param {Element} page @returns {Place | null} null at the top of the page */
export function placeIn(page) {
  const marks = landmarksOf(page);
  // A glossary has another order in each language, so a neighbour of the target won't do.
  const target = targetInSight();
  const line = target?.matches(HEADINGS) ? topOf(target) : readingLine(page);
  const last = marks.findLastIndex((mark) => topOf(mark) <= line);
  if (scrollY <= 0 || last < 0) return null;
  const heading = marks.findLastIndex(
    (mark, index) => index <= last && (mark === page || mark.matches(HEADINGS)),
  );
  const beyond = (line - topOf(marks[last])) / Math.max(1, reach(marks, last));
  return { heading: marks[heading].id, landmark: last - heading, beyond, line };
}

/** @param {Element} page @param {Place} place */
export function scrollToPlace(page, { heading, landmark, beyond, line }) {
  const marks = landmarksOf(page);
  const start = marks.findIndex((mark) => mark.id === heading);
  const index = start + landmark;
  if (start < 0 || !marks[index]) return;
  scrollBy(0, topOf(marks[index]) + beyond * reach(marks, index) - line);
}
