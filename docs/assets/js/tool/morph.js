// Bring a tool up to date in place, so that focus, the caret and open folds survive.
import { CONTROL, setText, textOf } from "./controls.js";

/** @typedef {import("./controls.js").Control} Control */

/**
 * @param {Node} current
 * @param {Node} wanted
 * @param {Record<string, string>} sent the values that the reply answers; newer typing stays
 */
export function morphChildren(current, wanted, sent) {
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
    morph(twin, child, sent);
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

/** @param {Node} current @param {Node} wanted @param {Record<string, string>} sent */
function morph(current, wanted, sent) {
  if (!(current instanceof Element && wanted instanceof Element)) {
    if (current.nodeValue !== wanted.nodeValue) current.nodeValue = wanted.nodeValue;
  } else if (current.matches(CONTROL)) {
    const control = /** @type {Control} */ (current);
    const typedSince = control.name in sent && textOf(control) !== sent[control.name];
    const text = textOf(typedSince ? control : /** @type {Control} */ (wanted));
    copyAttributes(current, wanted);
    morphChildren(current, wanted, sent);
    setText(control, text);
  } else if (wanted.matches("output[data-keep]")) {
    if (current.querySelector(":scope > .refusal")) current.replaceChildren();
  } else if (wanted.matches("output[data-new]")) {
    current.replaceChildren(...wanted.childNodes); // new nodes, so that the dice tumble again
  } else if (current.querySelector(`${CONTROL}, output`) || !current.isEqualNode(wanted)) {
    copyAttributes(current, wanted);
    morphChildren(current, wanted, sent);
  }
}

/** @param {Element} current @param {Element} wanted */
function copyAttributes(current, wanted) {
  for (const name of current.getAttributeNames()) {
    const isReaders = name === "open" || name === "tabindex";
    if (!isReaders && !wanted.hasAttribute(name)) current.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
}
