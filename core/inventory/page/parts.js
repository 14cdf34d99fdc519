// What several views show.

/** @import {Child} from "./dom.js" */
/** @import {Dataset, Guess} from "./records.js" */
import { html } from "./dom.js";
import { linkTo } from "./links.js";

/** @param {number} count */
export function figure(count = 0) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} name Such as "BIRTH_DATE", which gives "Birth date". */
export function inWords(name) {
  const words = name.toLowerCase().replaceAll("_", " ");
  return words.replace(/^.|\b(?:ip|id)\b/g, (start) => start.toUpperCase()).replace(/^Ip\b/, "IP");
}

/** @param {Guess} guess */
export function grounds(guess) {
  return `Score ${guess.score}: ${guess.evidence.join("; ")}`;
}

/**
 * Each leads to its rows of the register. A hollow one is there only if an id is expanded.
 * @param {{ownPii?: string[], expandablePii?: string[]}} holder
 * @param {Record<string, string>} filter
 */
export function piiChips({ ownPii = [], expandablePii = [] }, filter, most = Infinity) {
  const chips = [...ownPii, ...expandablePii].map((kind, i) => {
    const isOwn = i < ownPii.length;
    const href = linkTo("register", { ...filter, kind, reach: isOwn ? "own" : "expandable" });
    const looks = isOwn ? {} : { class: "chip hollow", title: "Only if an id is expanded" };
    return html("a", Object.assign({ class: "chip", href }, looks), inWords(kind));
  });
  const rest = chips.length - most;
  const more = html("a", { class: "chip plain", href: linkTo("register", filter) }, `+${rest}`);
  return html("span", { class: "chips" }, rest > 1 ? [...chips.slice(0, most), more] : chips);
}

/** @param {string} name */
export function apiLink(name) {
  return html("a", { href: linkTo("api", { name }) }, name);
}

/** @param {Dataset} dataset */
export function datasetLink({ id, paths }) {
  return html("a", { class: "path", href: linkTo("dataset", { id }) }, paths[0]);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function card(title, ...content) {
  return html("section", { class: "card" }, title && html("h2", {}, title), ...content);
}

/**
 * @param {Child} title
 * @param {(Child | Child[])[]} content
 */
export function heading(title, ...content) {
  return html("div", {}, html("h1", {}, title), ...content);
}

/** @param {(Child | Child[])[]} content */
export function note(...content) {
  return html("p", { class: "quiet" }, ...content);
}

/** @param {[string, Child][]} entries Those without a value are left out. */
export function facts(entries) {
  const shown = entries.filter(([, value]) => value);
  const fact = (/** @type {[string, Child]} */ [name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return html("dl", { class: "facts" }, shown.map(fact));
}

/** @param {string | undefined} text From a document. A long one is folded. */
export function prose(text, longest = 300) {
  if (!text) return undefined;
  if (text.length <= longest + 40) return html("p", { class: "prose" }, text);
  const more = html("button", { type: "button" }, "more");
  const start = text.slice(0, longest).replace(/\s+/g, " ");
  const paragraph = html("p", { class: "prose" }, `${start}…`, more);
  more.onclick = () => paragraph.replaceChildren(text);
  return paragraph;
}

/**
 * Shows its rows a hundred at a time.
 * @template Row
 * @param {string[]} headings One that starts with "#" is of numbers.
 * @param {Iterable<Row>} rows
 * @param {(row: Row) => (Child | Child[])[]} cellsOf
 */
export function table(headings, rows, cellsOf, step = 100) {
  const looks = headings.map((text) => ({ class: text.startsWith("#") ? "number" : "" }));
  const head = headings.map((text, i) => html("th", looks[i], text.replace(/^#/, "")));
  const body = html("tbody");
  const more = html("button", { type: "button", class: "more" }, "Show more");
  const rest = rows[Symbol.iterator]();
  let next = rest.next();
  /** @param {number} count */
  const add = (count) => {
    for (let added = 0; added < count && !next.done; added++, next = rest.next()) {
      const cells = cellsOf(next.value).map((cell, i) => html("td", looks[i], cell));
      body.append(html("tr", {}, cells));
    }
    more.hidden = !!next.done;
  };
  more.onclick = () => add(100);
  add(step);
  return html("div", {}, html("table", {}, html("thead", {}, html("tr", {}, head)), body), more);
}
