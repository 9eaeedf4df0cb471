// When a tool grows or shrinks, what the reader last touched stays where it is on the screen.

/** @type {Element[]} the control, then its tool in case the control goes */
let touched = [];

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    ({ target }) => {
      const tool = target instanceof Element && target.closest("rule-page rule-tool");
      const control = tool && target.closest("button, input, select, textarea");
      touched = [control, tool].filter((each) => each instanceof Element);
    },
    true,
  );
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {() => void} change */
export function steadily(change) {
  const landedOn = document.getElementById(location.hash.slice(1));
  const anchors = [...touched, landedOn].filter((each) => each !== null).filter(isInSight);
  const tops = anchors.map((anchor) => anchor.getBoundingClientRect().top);
  change();
  const index = anchors.findIndex((anchor) => anchor.getClientRects().length);
  const moved = index < 0 ? 0 : anchors[index].getBoundingClientRect().top - tops[index];
  if (Math.abs(moved) >= 1) (anchors[index].closest(".pane") ?? window).scrollBy(0, moved);
}
