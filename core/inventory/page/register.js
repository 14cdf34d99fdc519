// The register: a row for each place where personal data travels.

/** @import {Call, Place} from "./records.js" */
/** @import {View} from "./links.js" */
import { html } from "./dom.js";
import { linkTo } from "./links.js";
import { data, datasetById } from "./model.js";
import {
  apiLink,
  card,
  counted,
  datasetLink,
  grounds,
  heading,
  inWords,
  note,
  table,
} from "./parts.js";

/** @param {Record<string, string>} filter */
export function findPlaces({ api, dataset, direction, login, kind, reach, errors, q = "" }) {
  const text = q.trim().toLowerCase();
  const fits = (/** @type {Place} */ [, verdict, expandedAt]) =>
    (!kind || data.verdict[verdict].classification === kind) &&
    (!reach || (reach === "own") === !expandedAt);
  // Many flows share a list, so each is filtered once.
  const all = data.places.map((places) => places.filter(fits));
  const named = text
    ? all.map((places) => places.filter(([field]) => field.toLowerCase().includes(text)))
    : all;
  const found = [];
  for (const { call, isError, places } of data.flow) {
    if (errors && (errors === "only") !== !!isError) continue;
    if ((api && call.api !== api) || (dataset && call.datasetId !== dataset)) continue;
    if (direction && call.direction !== `DIRECTION_${direction}`) continue;
    if (login && (login === "open") === !!call.needsLogin) continue;
    const lists = call.path?.toLowerCase().includes(text) ? all : named;
    for (const list of places) if (lists[list].length) found.push({ call, places: lists[list] });
  }
  return found;
}

/** @param {{call: Call, place: Place}} row */
function registerCells({ call, place: [field, number, expandedAt] }) {
  const { classification, guess } = data.verdict[number];
  const href = linkTo("dataset", { id: call.datasetId, field });
  const carrier = call.carrier.replace("CARRIER_", "").toLowerCase();
  return [
    apiLink(call.api),
    [
      html("span", { class: "method" }, call.method),
      " ",
      call.datasetId ? html("a", { class: "path", href }, call.path) : html("code", {}, call.path),
    ],
    [
      inWords(call.direction.replace("DIRECTION_", "")),
      html("span", { class: "quiet" }, ` ${call.status ?? ""} ${carrier}`),
    ],
    [
      html("span", { class: "path" }, field || "(the whole value)"),
      expandedAt && note("if ", html("code", {}, expandedAt), " is expanded"),
    ],
    html(
      "span",
      { class: expandedAt ? "chip hollow" : "chip", title: grounds(guess) },
      inWords(classification),
    ),
    html(
      "details",
      { class: "indented" },
      html("summary", {}, guess.score.toFixed(2)),
      note(guess.evidence.join("; ")),
    ),
    call.needsLogin ? "Needed" : html("span", { class: "alarm" }, "None"),
  ];
}

/** @param {Record<string, string>} filter */
function registerResult(filter) {
  const found = findPlaces(filter);
  const count = found.reduce((sum, { places }) => sum + places.length, 0);
  const calls = new Set(found.map(({ call }) => `${call.api} ${call.method} ${call.path}`));
  if (!count) return card("Nothing fits these filters");
  // A call's own data is what most readers came for.
  function* rows() {
    for (const isOwn of [true, false]) {
      for (const { call, places } of found)
        for (const place of places) if (isOwn === !place[2]) yield { call, place };
    }
  }
  const headings = ["API", "Call", "Travels in", "Field", "Kind", "Score", "Login"];
  return card(
    `${counted(count, "place")} in ${counted(calls.size, "call")}`,
    table(headings, rows(), registerCells),
  );
}

/** @type {View} */
export function registerView(filter) {
  const result = html("div", { class: "register" }, registerResult(filter));
  /** @type {(name: string, label: string, control: HTMLInputElement | HTMLSelectElement) => HTMLElement} */
  const labelled = (name, label, control) => {
    control.name = name;
    control.value = filter[name] ?? "";
    control.oninput = () => {
      filter[name] = control.value;
      history.replaceState(null, "", linkTo("register", filter));
      result.replaceChildren(registerResult(filter));
    };
    return html("label", {}, label, control);
  };
  /** @type {(name: string, label: string, choices: string[][]) => HTMLElement} */
  const choice = (name, label, choices) =>
    labelled(
      name,
      label,
      html(
        "select",
        {},
        [["", "All"], ...choices].map(([value, text]) => html("option", { value }, text)),
      ),
    );
  const spelt = (/** @type {string} */ name) => [name, inWords(name)];
  const dataset = datasetById.get(filter.dataset);
  return [
    heading(
      "Personal data",
      dataset
        ? note(
            "In the calls of ",
            datasetLink(dataset),
            ". ",
            html("a", { href: linkTo("register") }, "Show all APIs"),
          )
        : note("Each place where it travels: bodies, forms, parameters, headers and webhooks."),
    ),
    html(
      "div",
      { class: "filters" },
      choice("api", "API", data.api.map(({ name }) => [name, name]).sort()),
      choice(
        "kind",
        "Kind",
        [...new Set(data.verdict.map((one) => one.classification))].sort().map(spelt),
      ),
      choice(
        "direction",
        "Direction",
        ["REQUEST", "RESPONSE", "WEBHOOK", "WEBHOOK_RESPONSE"].map(spelt),
      ),
      choice("reach", "Reach", [
        ["own", "The call's own"],
        ["expandable", "Only by expanding an id"],
      ]),
      choice("login", "Login", [
        ["needed", "Needed"],
        ["open", "None declared"],
      ]),
      choice("errors", "Error responses", [
        ["no", "Without"],
        ["only", "Only"],
      ]),
      labelled("q", "Path or field", html("input", { type: "search" })),
    ),
    result,
  ];
}
