// Finds the sections that answer a query. Pagefind picks the index and the stemmer by the page's
// language, but it ranks whole pages, and takes a word that it lacks for any shorter one.

import { root } from "../site.js";
import { texts } from "./dom.js";

/**
 * @typedef {object} Section
 * @property {string} url
 * @property {string} title
 * @property {string} place its game and its page
 * @property {string[]} text word by word
 * @property {number[]} marks which words of the text match
 * @property {number} score
 * @typedef {{location: number, balanced_score: number}} Hit
 */

const SHORTEST_ROOT = 4;
const LONGEST_ENDING = 3;
const REPEAT_BONUS = 0.01;
const OWN_GAME_BONUS = 1.2;

/** @type {Promise<any> | null} */
let loaded = null;
let failures = 0;

async function load() {
  // A browser remembers a failed import by its address.
  const pagefind = await import(new URL(`pagefind/pagefind.js?${failures || ""}`, root).href);
  await pagefind.options({ baseUrl: root.pathname });
  return pagefind;
}

/** In lower case, without apostrophes or stress marks. @param {string} text @returns {string[]} */
const wordsOf = (text) =>
  text
    .toLowerCase()
    .normalize("NFC")
    .replace(/['’\p{M}]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Words that the stemmer takes for forms of another, as it does “dying” for a die. */
const lookalikes = wordsOf(texts.search_lookalikes);

/** @param {string} word */
const unaccented = (word) => word.normalize("NFD").replace(/\p{M}/gu, "");

/**
 * What a word of the book must begin with, to match a term whatever their stems. A long term may
 * end differently, and so may one like «силой», whose last accent hides its ending from Pagefind.
 * @param {string} term
 */
function beginningOf(term) {
  const plain = unaccented(term);
  const mayDiffer = term.length >= (plain.at(-1) === term.at(-1) ? 7 : 5);
  return mayDiffer ? plain.slice(0, -2) : plain;
}

/**
 * The parts of a section are laid out by hooks/search.py.
 * @param {{url: string, anchors: {id: string, element: string, text: string, location: number}[]}} page
 * @param {string[]} words
 * @param {Hit[]} hits
 * @returns {Section[]}
 */
function sectionsHit({ url, anchors }, words, hits) {
  const headings = anchors.filter(({ element }) => element === "h2");
  return headings.flatMap(({ id, text: title, location: start }, at) => {
    const end = headings[at + 1]?.location ?? words.length;
    const own = hits.filter(({ location }) => start <= location && location < end);
    if (!own.length) return [];
    const part = (/** @type {string} */ name) => anchors.find((a) => a.id === `${id}.${name}`);
    const textStart = part("text")?.location ?? end;
    const best = Math.sqrt(Math.max(...own.map((hit) => hit.balanced_score)));
    return {
      url: at ? `${url}#${id}` : url,
      title,
      place: part("place")?.text ?? "",
      text: words.slice(textStart, end),
      marks: own.map(({ location }) => location - textStart).filter((mark) => mark >= 0),
      score: best * (1 + REPEAT_BONUS * own.length),
    };
  });
}

/**
 * Where the book has a word's stem: the same for all its forms, and empty if the book lacks it.
 * @param {any} pagefind @param {string} word
 */
async function placesOfStem(pagefind, word) {
  const { results } = await pagefind.search(`"${word}"`);
  return results
    .map((/** @type {any} */ { id, words }) => `${id}:${words}`)
    .sort()
    .join();
}

/**
 * Pagefind offers all that begins with the term's stem: «больше» for «бой». A form has the same
 * stem or, like «времени» for «время», starts the same and is not much longer.
 * @param {any} pagefind @param {string} term @param {string[]} offered
 */
async function formsAmong(pagefind, term, offered) {
  const stem = offered.length && (await placesOfStem(pagefind, term));
  const words = stem ? [...new Set(offered)] : [];
  const stems = await Promise.all(words.map((word) => placesOfStem(pagefind, word)));
  const isClose = (/** @type {string} */ word) =>
    word.startsWith(term.slice(0, SHORTEST_ROOT)) && word.length <= term.length + LONGEST_ENDING;
  return words.filter((word, at) => stems[at] === stem || isClose(word));
}

/** A word matches its other forms or, while it is being typed, the words that it begins. */
async function sectionsWith(/** @type {any} */ pagefind, /** @type {string} */ term) {
  const beginning = beginningOf(term);
  const begins = (/** @type {string} */ word) => unaccented(word).startsWith(beginning);
  /** @type {Map<string, Section>} */
  const found = new Map();
  for (const query of new Set([beginning, term])) {
    const { results } = await pagefind.search(query);
    for (const page of await Promise.all(results.map((/** @type {any} */ each) => each.data()))) {
      const words = page.content.split(/\s+/);
      const wordsAt = (/** @type {Hit} */ { location }) =>
        wordsOf(words[location] ?? "").filter(
          (word) => word === term || !lookalikes.includes(word),
        );
      const others = page.weighted_locations
        .flatMap(wordsAt)
        .filter((/** @type {string} */ word) => !begins(word));
      const mayHaveForms = query === term && !lookalikes.includes(term);
      const forms = mayHaveForms ? await formsAmong(pagefind, term, others) : [];
      const hits = page.weighted_locations.filter((/** @type {Hit} */ hit) =>
        wordsAt(hit).some((word) => begins(word) || forms.includes(word)),
      );
      for (const section of sectionsHit(page, words, hits)) {
        if (section.score >= (found.get(section.url)?.score ?? 0)) found.set(section.url, section);
      }
    }
  }
  return [...found.values()];
}

/** “re-roll” and “re roll” are the book's “reroll”. @param {any} pagefind @param {string[]} words */
async function rejoined(pagefind, words) {
  /** @type {string[]} */
  const terms = [];
  for (const word of words) {
    const isSecondHalf = terms.length && (await placesOfStem(pagefind, terms.at(-1) + word));
    terms.push(isSecondHalf ? terms.pop() + word : word);
  }
  return terms;
}

/** The sections that have the most of the terms; none if the book lacks one. @param {Section[][]} found */
function common(found) {
  if (found.some((sections) => !sections.length)) return [];
  /** @type {Map<string, Section[]>} */
  const byUrl = new Map();
  for (const each of found.flat()) byUrl.set(each.url, [...(byUrl.get(each.url) ?? []), each]);
  const most = Math.max(...Array.from(byUrl.values(), ({ length }) => length));
  return [...byUrl.values()]
    .filter(({ length }) => length === most)
    .map((same) => ({
      ...same[0],
      marks: same.flatMap(({ marks }) => marks),
      score: same.reduce((sum, { score }) => sum + score, 0),
    }));
}

/** The best first. @param {string} query @param {string} game the one being read, if any */
export async function sectionsFor(query, game) {
  const typed = [...new Set(wordsOf(query))];
  const skipped = wordsOf(texts.search_skipped_words);
  const telling = typed.filter((word) => !skipped.includes(word));
  const rank = (/** @type {Section} */ { url, score }) =>
    game && url.includes(`/${game}/`, root.pathname.length - 1) ? score * OWN_GAME_BONUS : score;
  try {
    loaded ??= load();
    const pagefind = await loaded;
    const terms = await rejoined(pagefind, telling.length ? telling : typed);
    const found = await Promise.all(terms.map((term) => sectionsWith(pagefind, term)));
    return common(found).sort((a, b) => rank(b) - rank(a));
  } catch (error) {
    loaded = null;
    failures += 1;
    throw error;
  }
}
