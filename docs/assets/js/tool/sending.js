// A link's ways out that only the page has: the share sheet and a QR code.
import { element, find, onTap, settings } from "../page/dom.js";
import { assets } from "../site.js";
import { addressOf } from "./links.js";

const QUIET_ZONE = 4; // modules

/** <rule-qr path>. The picture is in a shadow root, where redrawing the tool leaves it alone. */
class RuleQr extends HTMLElement {
  static observedAttributes = ["path"];
  #canvas = element("canvas");

  constructor() {
    super();
    this.#canvas.setAttribute("part", "code");
    this.attachShadow({ mode: "open" }).append(this.#canvas);
  }

  async attributeChangedCallback() {
    const { generate } = await import(new URL("vendor/lean-qr.js", assets).href);
    generate(addressOf(this.getAttribute("path") ?? "").href).toCanvas(this.#canvas, {
      on: [0, 0, 0],
      off: [255, 255, 255],
      pad: QUIET_ZONE,
    });
  }
}

if (settings.drawsQr) customElements.define("rule-qr", RuleQr);
document.documentElement.toggleAttribute("data-shares-links", "share" in navigator);

onTap("[data-share-link]", (button) => {
  const field = /** @type {HTMLInputElement} */ (
    find("[data-link]", button.closest(".sending") ?? button)
  );
  // Dismissing the share sheet rejects; the link is still there to copy.
  navigator.share({ url: field.value }).catch(() => {});
});
