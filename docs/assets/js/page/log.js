// The roll log in the drawer: the open campaign's rolls, drawn by the engine in the page's language.
import * as engine from "../engine/lifetime.js";
import { ask, askLater, painted } from "../engine/queue.js";
import { commit } from "../store/commit.js";
import * as documents from "../store/documents.js";
import { copy } from "../store/files.js";
import { ageOf, folderOf, newestFirst, pointerOf, SHOWN } from "../store/rolls.js";
import { element, find, fragment, language, onTap, pageGame, settings, texts } from "./dom.js";
import { fold, showLine } from "./log-events.js";
import { mention } from "./notices.js";
import * as panes from "./panes.js";

/** @typedef {{html: string, line: string}} Drawing a roll's card, and its line */
/** @typedef {import("../store/rolls.js").Age & import("./log-events.js").Member & {name: string, drawing?: Drawing}} Row */

const BATCH = 10; // small, so that a tap never waits long behind the drawing of old rolls
const DRAWN_WHILE_CLOSED = 1000;
const FEW = 200;
const NOT_DRAWN = { line: "<summary>…</summary>", html: "" };
const drawer = /** @type {HTMLDialogElement} */ (find("#dice"));
const log = find("#log");
const list = find("[role=log] ol");
const pointers = settings.games.map(pointerOf);

/** @type {Row[]} newest first */ let rows = [];
/** @type {Map<string, Row>} */ let byName = new Map();
/** @type {string[] | null} null until they are read */ let folders = null;
let listedGame = "";
let wanted = false;
let isSorted = true;
let drawing = false;
let loading = Promise.resolve();

/** @type {Intl.DateTimeFormat | undefined} slow to make, so a page's first roll does without */
let calendar;

/** @param {Date} date */
const timeOf = (date) => `${date.getHours()}:${String(date.getMinutes()).padStart(2, "0")}`;

/** @param {Date} date */
function dayAndTimeOf(date) {
  calendar ??= new Intl.DateTimeFormat(language, { dateStyle: "medium" });
  return `${calendar.format(date)}, ${timeOf(date)}`;
}

/** Its number makes the same result twice visibly a new roll. @param {{number: number, time: number}} roll */
export function stamp({ number, time }, format = timeOf) {
  const text = `${texts.roll_number} ${number} · ${format(new Date(time))}`;
  return element("p", { className: "stamp" }, text);
}

/** @param {Row} row @param {Drawing} drawing */
function draw(row, { line, html }) {
  const button = element("button", { className: "quiet copy-roll" }, texts.copy_one);
  const content = [fragment(line), button, stamp(row, dayAndTimeOf), fragment(html)];
  row.item = element("li", {}, element("details", {}, ...content));
  let above = rows.indexOf(row) - 1;
  while (above >= 0 && !rows[above].item) above -= 1;
  if (above < 0) list.prepend(row.item);
  else rows[above].item?.after(row.item);
}

/** @param {string} name @param {string | null} text */
function put(name, text) {
  const old = byName.get(name);
  if (old?.text === text) return old;
  if (old) rows.splice(rows.indexOf(old), 1)[0].item?.remove();
  byName.delete(name);
  if (text === null) return;
  /** @type {Row} */
  const row = { name, text, ...ageOf(text) };
  byName.set(name, row);
  rows.unshift(row);
  isSorted = false;
  return row;
}

/** Sorting a full log waits until it is drawn or copied. */
function sorted() {
  if (!isSorted) rows = newestFirst(rows);
  isSorted = true;
  return rows;
}

/** A game's page lists its own rolls and those of no game. Any other page lists them all. */
async function load() {
  const games = settings.games.filter((game) => !listedGame || game === listedGame);
  const open = await documents.read(pointers);
  const shown = ["", ...games].map((game) => folderOf(game, (name) => open.get(name)));
  const stored = await documents.read(shown);
  const before = byName;
  rows = [...stored].flatMap(([name, text]) => {
    if (text === null) return [];
    const row = before.get(name);
    return row?.text === text && before.delete(name) ? row : { name, text, ...ageOf(text) };
  });
  isSorted = false;
  byName = new Map(rows.map((row) => [row.name, row]));
  for (const row of before.values()) row.item?.remove();
  folders = shown;
  drawMissing();
  if (rows.length > settings.logLength) trim(shown);
}

/** @param {string[]} shown */
function trim(shown) {
  const names = sorted().map((row) => row.name);
  const excess = shown.flatMap((folder) =>
    names.filter((name) => name.startsWith(folder)).slice(settings.logLength),
  );
  if (excess.length) remove(excess);
}

/** @param {string[]} names */
const remove = (names) => commit({ writes: new Map(names.map((name) => [name, null])) });

/** A screen that the players see must not show the GM's rolls. */
const isForPlayers = () => !!document.querySelector("[data-players-only]");

function reload() {
  if (isForPlayers()) return;
  wanted = true;
  listedGame = pageGame();
  loading = loading.then(load);
}

function drawMissing() {
  const due = drawer.open ? sorted() : sorted().slice(0, DRAWN_WHILE_CLOSED);
  for (const row of due) if (row.drawing && !row.item) draw(row, row.drawing);
  const missing = due.filter((row) => !row.item).slice(0, BATCH);
  const state = missing.length || !folders ? texts.log_loading : rows.length ? "" : texts.log_empty;
  find("#log-state").textContent = state;
  find("#log-actions").hidden = !rows.length;
  const events = fold(due).slice(0, BATCH);
  if (!(missing.length || events.length) || drawing) return;
  drawing = true;
  /** @param {{lines: string[], entries: string[], events: string[]}} [reply] */
  const show = (reply) => {
    for (const [index, row] of missing.entries()) {
      const drawn = reply ? { line: reply.lines[index], html: reply.entries[index] } : NOT_DRAWN;
      if (!row.item && rows.includes(row)) draw(row, drawn);
    }
    for (const [index, event] of events.entries()) showLine(event, reply?.events[index]);
    drawing = false;
    drawMissing();
  };
  askLater({
    request: () => ({
      ask: "log",
      entries: missing.map((row) => row.text),
      events: events.map((event) => event.map((row) => row.text).reverse()),
    }),
    answer: show,
    fail: () => show(),
  });
}

/**
 * Rolls that were just made come with their cards.
 * @param {import("../store/commit.js").Logged} logged
 * @param {import("../store/rolls.js").Roll[]} rolls
 */
export function showNew(logged, rolls) {
  for (const [index, [name, entry]] of logged.entries()) {
    const row = documents.covers(folders ?? [name], name) && put(name, JSON.stringify(entry));
    if (row) row.drawing = rolls[index];
  }
  drawSoon();
}

/** The result comes on the screen first, and nobody waits for a log that is out of sight. */
const drawSoon = () =>
  panes.isOutOfSight(log) ? setTimeout(drawMissing, 100) : painted().then(drawMissing);

documents.watchers.add((changes) => {
  if (!wanted) return;
  const rolls = [...(changes ?? [])].filter(([name]) => documents.covers(folders ?? [], name));
  const switched = !changes || !folders || pointers.some((name) => changes.has(name));
  if (switched || rolls.length > FEW) return reload();
  for (const [name, text] of rolls) put(name, text);
  if (rolls.length) drawSoon();
});

/** @param {() => Row[]} chosen */
function copyRows(chosen) {
  const request = async () => {
    await loading;
    return {
      ask: "log_text",
      entries: chosen()
        .map((row) => row.text)
        .reverse(),
    };
  };
  const reply = new Promise((answer) => ask({ request, answer }));
  const done = reply.then(({ withheld }) => (withheld ? "copied_for_players" : "copied"));
  copy(
    reply.then((answered) => answered.copy),
    done,
  );
}

/** @param {Row} row */
const isToday = ({ time }) => new Date(time).toDateString() === new Date().toDateString();

onTap("#copy-log", () => copyRows(sorted));
onTap("#copy-today", () =>
  rows.some(isToday) ? copyRows(() => sorted().filter(isToday)) : mention("none_today"),
);
onTap(".copy-roll", (button) =>
  copyRows(() => rows.filter((row) => row.head?.item?.contains(button))),
);
onTap("#clear-log", () => {
  const toPlayers = (folders ?? []).map((name) =>
    name.replace(documents.ROLLS, SHOWN).slice(0, -1),
  );
  if (confirm(texts.clear_confirm)) remove([...rows.map((row) => row.name), ...toPlayers]);
});

/** A GM's screen has a place of its own for the log. */
function place() {
  if (isForPlayers() && wanted) return location.reload();
  const homes = drawer.open ? [] : [...document.querySelectorAll("[data-log-home]")];
  const home = homes.find((each) => each.getClientRects().length) ?? drawer;
  if (log.parentElement !== home) home.append(log);
  if (wanted && listedGame !== pageGame()) reload();
  else if (wanted) drawMissing();
  else if (!panes.isOutOfSight(log)) reload();
}

panes.watchers.add(place);
addEventListener("resize", place);
engine.watchers.add(() => engine.status.state === "ready" && !wanted && reload());
