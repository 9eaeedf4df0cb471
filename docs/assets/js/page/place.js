// A place in a page, told by what its translations share: anchors, tools, figures and their rows.

/** @typedef {{heading: string, landmark: number, beyond: number}} Place */

const HEADINGS = "h2[id], h3[id]";
const LANDMARKS = `${HEADINGS}, rule-tool, .figure, tbody tr, .figure li`;

const readingLine = () => innerHeight / 3;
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

/** @param {Element} page @returns {Place | null} null at the top of the page */
export function placeIn(page) {
  const marks = landmarksOf(page);
  const last = marks.findLastIndex((mark) => topOf(mark) <= readingLine());
  if (scrollY <= 0 || last < 0) return null;
  const heading = marks.findLastIndex(
    (mark, index) => index <= last && (mark === page || mark.matches(HEADINGS)),
  );
  const beyond = (readingLine() - topOf(marks[last])) / Math.max(1, reach(marks, last));
  return { heading: marks[heading].id, landmark: last - heading, beyond };
}

/** @param {Element} page @param {Place} place */
export function scrollToPlace(page, { heading, landmark, beyond }) {
  const marks = landmarksOf(page);
  const start = marks.findIndex((mark) => mark.id === heading);
  const index = start + landmark;
  if (start < 0 || !marks[index]) return;
  scrollBy(0, topOf(marks[index]) + beyond * reach(marks, index) - readingLine());
}
