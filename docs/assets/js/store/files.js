// Getting text out of the page, and a file into it.

import { element, find } from "../page/dom.js";
import { mention } from "../page/notices.js";

/** @typedef {{way: string, name: string, text: string, report: string}} Sending */

/** Chrome shares a text file, but not a JSON one. @param {string} name @param {string} text */
const textFile = (name, text) => new File([text], `${name}.txt`, { type: "text/plain" });

if (navigator.canShare?.({ files: [textFile("rulebook", "")] })) {
  document.documentElement.dataset.shares = "files";
}

/**
 * @param {Sending} sending
 * @returns {Promise<string | null>} the action that tells the engine how it left, if it did
 */
export async function deliver({ way, name, text, report }) {
  if (way === "share") {
    try {
      await navigator.share({ files: [textFile(name, text)] });
      return `${report}/share`;
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return null;
    }
  }
  download(name, text);
  return `${report}/download`;
}

/** @param {string} name without its ending @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Call this during the tap: Safari takes text that comes later only as a promise.
 * @param {Promise<string>} text
 * @param {string | Promise<string>} done the key of the text that confirms it
 */
export async function copy(text, done) {
  try {
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    mention(await done);
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (find("#copy textarea"));
    field.value = await text;
    /** @type {HTMLDialogElement} */ (find("#copy")).showModal();
    field.select();
  }
}

/**
 * The picked file as request values. The engine decodes it, and words the refusal of a large one.
 * @param {HTMLInputElement} input
 * @returns {Promise<Record<string, string>>}
 */
export async function upload(input) {
  const [file] = input.files ?? [];
  input.value = ""; // so that picking the same file again is a change
  if (file.size > Number(input.dataset.maxBytes)) return { file_size: String(file.size) };
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file);
  });
  return { file: String(reader.result).split(",")[1] ?? "" };
}
