// A file or a link that waits for a yes. The engine keeps nothing, so it goes with every request.
import { carriesData } from "../page/carried.js";
import { isApple, isInstalled } from "../page/device.js";
import { notify, withdraw } from "../page/notices.js";
import { copy, upload } from "../store/files.js";

const FOR_THE_APP = "link_for_app";
const REVIEW = "#review="; // names a sheet that the GM has just accepted on another page

/** On an iPhone a link opens in Safari, whose storage the book on the Home Screen doesn't share. */
function offerToCopyAcross() {
  const link = Promise.resolve(location.href);
  notify(FOR_THE_APP, { copy_for_app: () => copy(link, "copied_for_app") });
}

export class Attachment {
  /** @type {Record<string, string>} */
  values = {};

  /** @param {HTMLElement} tool @param {() => void} preview */
  constructor(tool, preview) {
    this.tool = tool;
    this.preview = preview;
  }

  /** @param {Record<string, string>} values */
  #attach(values) {
    this.values = values;
    this.preview();
  }

  takeFromAddress = () => {
    const receiver = document.querySelector("[data-receives]")?.closest("rule-tool");
    if (receiver !== this.tool) return;
    if (location.hash.startsWith(REVIEW)) return this.#attach({ link: location.hash });
    if (!carriesData(location.hash)) return;
    this.#attach({ link: location.hash });
    if (isApple && !isInstalled) offerToCopyAcross();
  };

  /** @param {import("./controls.js").Control} control @returns {boolean} whether it brings data */
  takeFrom(control) {
    if (!(control instanceof HTMLInputElement)) return false;
    if (control.files?.length) upload(control).then((values) => this.#attach(values));
    if ("pasted" in control.dataset && control.value.trim()) this.#attach({ link: control.value });
    return !!control.files || "pasted" in control.dataset;
  }

  /** @param {Record<string, string>} answered the values that the tool was just drawn with */
  settle(answered) {
    if (!this.tool.isConnected) return; // the address and the notice belong to the new page
    if (answered !== this.values || this.tool.querySelector("[data-attached]")) return;
    if (answered.link === location.hash) history.replaceState(history.state, "", location.pathname);
    if (answered.link) withdraw(FOR_THE_APP);
    this.values = {};
  }
}
