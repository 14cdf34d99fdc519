// Shows the view of the address, and handles the header and the keyboard.

import { datasetView } from "./dataset.js";
import { part } from "./dom.js";
import { entitiesView, entityView } from "./entities.js";
import { currentLink, linkTo } from "./links.js";
import { data } from "./model.js";
import { apiView, overviewView } from "./overview.js";
import { heading, note } from "./parts.js";
import { registerView } from "./register.js";
import { searchView } from "./search.js";

const views = new Map(
  Object.entries({
    "": overviewView,
    api: apiView,
    dataset: datasetView,
    register: registerView,
    entities: entitiesView,
    entity: entityView,
    search: searchView,
  }),
);
const main = part("main");
const searchBox = /** @type {HTMLInputElement} */ (part("#search"));

function show() {
  const { view, parameters } = currentLink();
  const content = (views.get(view)?.(parameters) ?? []).filter((node) => node instanceof Node);
  if (!content.length)
    content.push(heading("Not found", note("This inventory has nothing at that link.")));
  main.replaceChildren(...content);
  document.title = `${part("h1").textContent} · ${data.title[0]}`;
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent =
      tab.getAttribute("href") === linkTo(view === "entity" ? "entities" : view) ? "page" : null;
  if (view !== "search" || document.activeElement !== searchBox) {
    searchBox.value = view === "search" ? (parameters.q ?? "") : "";
    main.focus({ preventScroll: true });
  }
  scrollTo(0, 0);
  main.querySelector(".found")?.scrollIntoView();
}

/** The first link of each row. */
function rowLinks() {
  return [...main.querySelectorAll("tbody tr")].flatMap((row) => row.querySelector("a") ?? []);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = /** @type {HTMLAnchorElement} */ (document.activeElement);
  const isInResults = document.activeElement === searchBox && currentLink().view === "search";
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !focused.matches("input, select")) {
    searchBox.select();
    searchBox.focus();
  } else if (event.key === "Enter" && isInResults) {
    rowLinks()[0]?.click();
  } else if (step && (isInResults || rowLinks().includes(focused))) {
    const next = rowLinks().indexOf(focused) + step;
    (next < 0 ? searchBox : rowLinks()[next])?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

searchBox.oninput = () => {
  const link = searchBox.value.trim() ? linkTo("search", { q: searchBox.value }) : linkTo("");
  // One search is one step of the history, however many letters it has.
  history[currentLink().view === "search" ? "replaceState" : "pushState"](null, "", link);
  show();
  searchBox.focus();
};
part("#theme").onclick = () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme
    ? root.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
};
part("#title").textContent = data.title[0];
addEventListener("hashchange", show);
addEventListener("keydown", onKey);
show();
