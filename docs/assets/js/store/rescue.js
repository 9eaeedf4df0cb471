// A document that can't be read is the reader's to download, and only they may discard it.
import { onTap, texts } from "../page/dom.js";
import { commit } from "./commit.js";
import { read } from "./documents.js";
import { download } from "./files.js";

/** @param {string} name */
async function rescue(name) {
  const expected = await read([name]);
  download(`rulebook-${name.replaceAll("/", "-")}`, expected.get(name) ?? "");
  return expected;
}

onTap("[data-rescue]", ({ dataset }) => rescue(dataset.rescue ?? ""));
onTap("[data-afresh]", async ({ dataset }) => {
  const name = dataset.afresh ?? "";
  const expected = await rescue(name);
  if (confirm(texts.afresh_confirm)) commit({ writes: new Map([[name, null]]), expected });
});
