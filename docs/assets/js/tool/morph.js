// Bring a tool up to date in place, so that focus, the caret and open folds survive.
import { CONTROL, setText, textOf } from "./controls.js";

/** @typedef {import("./controls.js").Control} Control */
/**
 * @typedef {object} Typed
 * @property {Record<string, string>} sent the values that the reply answers; newer typing stays
 * @property {boolean} [unasked] a redraw that the reader did nothing for; their refusal stays
 * @property {Control} [held] a field whose text stays in any case
 */

/** The reader's doing, or the page's. */
const NOT_THE_ENGINES = ["open", "tabindex", "aria-disabled"];
const REFUSAL = ":scope > .refusal";

/**
 * @param {Node} current
 * @param {Node} wanted
 * @param {Typed} typed
 */
export function morphChildren(current, wanted, typed) {
  /** @type {ChildNode | null} */
  let place = current.firstChild;
  for (const child of [...wanted.childNodes]) {
    let twin = place;
    while (twin && identity(twin) !== identity(child)) twin = twin.nextSibling;
    if (!twin) {
      current.insertBefore(child, place);
      continue;
    }
    place = removeUpTo(place, twin)?.nextSibling ?? null;
    morph(twin, child, typed);
  }
  removeUpTo(place, null);
}

/** @param {ChildNode | null} from @param {ChildNode | null} end */
function removeUpTo(from, end) {
  for (let node = from; node && node !== end; ) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
  return end;
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const kind = node.localName === "div" ? node.classList[0] : "";
  const field = kind === "field" ? node.firstElementChild?.getAttribute("for") : "";
  return [node.nodeName, node.id, kind, field, node.getAttribute("name")].join();
}

/** @param {Node} current @param {Node} wanted @param {Typed} typed */
function morph(current, wanted, typed) {
  if (!(current instanceof Element && wanted instanceof Element)) {
    if (current.nodeValue !== wanted.nodeValue) current.nodeValue = wanted.nodeValue;
  } else if (current.matches(CONTROL)) {
    const control = /** @type {Control} */ (current);
    const sent = typed.sent[control.name] ?? textOf(control);
    const isSameField = control.dataset.draft === /** @type {Control} */ (wanted).dataset.draft;
    const stays = isSameField && (control === typed.held || textOf(control) !== sent);
    const text = textOf(stays ? control : /** @type {Control} */ (wanted));
    copyAttributes(current, wanted);
    morphChildren(current, wanted, typed);
    setText(control, text);
  } else if (wanted.matches("output[data-keep]")) {
    if (!typed.unasked) current.querySelector(REFUSAL)?.remove();
    // What the engine drew inside shows only when there is no result to keep.
    if (isOutdated(current, wanted) || !current.firstChild) morphChildren(current, wanted, typed);
    copyAttributes(current, wanted);
  } else if (wanted.matches("output[data-new]") && isRefusalOverNextStep(current, wanted)) {
    current.querySelector(REFUSAL)?.remove();
    current.prepend(...wanted.childNodes);
  } else if (wanted.matches("output[data-new]")) {
    copyAttributes(current, wanted);
    current.replaceChildren(...wanted.childNodes); // new nodes, so that the dice tumble again
  } else if (current.querySelector(`${CONTROL}, output`) || !current.isEqualNode(wanted)) {
    copyAttributes(current, wanted);
    morphChildren(current, wanted, typed);
  }
}

/**
 * A report of a change stops being true once that is undone, or something follows it.
 * @param {Element} current @param {Element} wanted
 */
const isOutdated = (current, wanted) =>
  current.getAttribute("data-after") !== wanted.getAttribute("data-after");

/**
 * A card that offers a next step, such as a reroll, is the only way to it, so it stays.
 * @param {Element} current @param {Element} wanted
 */
const isRefusalOverNextStep = (current, wanted) =>
  !!wanted.querySelector(`${REFUSAL}:only-child`) &&
  !!current.querySelector(".card") &&
  !!current.querySelector("button[name=action]") &&
  !isOutdated(current, wanted);

/** @param {Element} current @param {Element} wanted */
function copyAttributes(current, wanted) {
  for (const name of current.getAttributeNames()) {
    if (!NOT_THE_ENGINES.includes(name) && !wanted.hasAttribute(name))
      current.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
}
