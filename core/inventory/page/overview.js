// The first view, of all APIs, and that of one API.

/** @import {Api, Flow} from "./records.js" */
/** @import {View} from "./links.js" */
import { html } from "./dom.js";
import { linkTo } from "./links.js";
import { data, datasetOf, datasetsByApi, references, tallyKinds } from "./model.js";
import {
  apiLink,
  card,
  counted,
  datasetLink,
  facts,
  figure,
  heading,
  inWords,
  note,
  piiChips,
  prose,
  table,
} from "./parts.js";

/** The rows of the register that the counts are of. */
const OWN = { reach: "own", errors: "no" };

/**
 * @param {Api[]} apis
 * @param {string} [api] The name, if there is one alone.
 */
function tiles(apis, api) {
  const sum = (/** @type {"datasets" | "calls" | "callsWithPii" | "openCallsWithPii"} */ key) =>
    apis.reduce((total, one) => total + (one[key] ?? 0), 0);
  /** @type {(count: number, label: string, href?: string, looks?: string) => HTMLElement} */
  const tile = (count, label, href, looks = "") =>
    html(
      href ? "a" : "div",
      { class: `card tile ${looks}`, ...(href && { href }) },
      html("strong", {}, figure(count)),
      label,
    );
  const open = sum("openCallsWithPii");
  return html(
    "div",
    { class: "tiles" },
    !api && tile(apis.length, apis.length === 1 ? "API" : "APIs"),
    tile(sum("datasets"), "datasets"),
    tile(
      sum("callsWithPii"),
      `of ${figure(sum("calls"))} calls carry personal data`,
      linkTo("register", { api, ...OWN }),
    ),
    tile(
      open,
      "return it with no login declared",
      linkTo("register", { api, ...OWN, direction: "RESPONSE", login: "open" }),
      open ? "warns" : "",
    ),
    !api &&
      tile(
        data.entity.length,
        `${data.entity.length === 1 ? "entity" : "entities"} in several APIs`,
        linkTo("entities"),
      ),
  );
}

/**
 * @param {Flow[]} flows
 * @param {string} [api]
 */
function kindsCard(flows, api) {
  const tallies = tallyKinds(flows);
  const title = "Where is personal data?";
  if (!tallies.length) return card(title, note("None was found."));
  /** @param {(typeof tallies)[number]} tally */
  const cellsOf = ({ kind, calls, apis }) => {
    const bar = html("span", { class: "bar" });
    bar.style.width = `${(100 * calls.size) / tallies[0].calls.size}%`;
    const link = html("a", { href: linkTo("register", { api, kind, ...OWN }) }, inWords(kind));
    return [link, html("span", { class: "track" }, bar), figure(calls.size), !api && apis.size];
  };
  return card(title, table(["Kind", "", "#Calls", api ? "" : "#APIs"], tallies, cellsOf, 8));
}

function entitiesCard() {
  const title = "Who serves what?";
  if (!data.entity.length) return card(title, note("No two APIs have the same kind of record."));
  return card(
    title,
    table(
      ["Entity", "APIs"],
      data.entity,
      ({ id, name, members }) => [
        html("a", { href: linkTo("entity", { id }) }, inWords(name)),
        [
          members
            .slice(0, 2)
            .map(({ api }) => api)
            .join(", "),
          members.length > 2 && html("span", { class: "quiet" }, ` and ${members.length - 2} more`),
        ],
      ],
      8,
    ),
  );
}

/** @param {string} [api] Keeps those that start or end there. */
function joinsCard(api) {
  const across = references
    .map(({ fromId, toId, fromFields }) => ({
      from: datasetOf(fromId),
      to: datasetOf(toId),
      fromFields,
    }))
    .filter(({ from, to }) => from.api !== to.api && (!api || from.api === api || to.api === api));
  const groups = [...Map.groupBy(across, ({ to }) => to).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (!groups.length) return false;
  return card(
    "How do the APIs join?",
    table(
      ["These records", "In", "Are referred to by", "Through", "#References"],
      groups,
      (group) => {
        const apis = [...new Set(group.map(({ from }) => from.api))];
        const fields = new Set(group.map(({ fromFields }) => fromFields[0].split(".").at(-1)));
        return [
          datasetLink(group[0].to),
          apiLink(group[0].to.api),
          apis.length > 1 ? counted(apis.length, "API") : apiLink(apis[0]),
          html("code", {}, [...fields].join(", ")),
          figure(group.length),
        ];
      },
      8,
    ),
  );
}

/** @type {View} */
export function overviewView() {
  const apis = data.api.toSorted(
    (a, b) => Number(!a.error) - Number(!b.error) || (b.callsWithPii ?? 0) - (a.callsWithPii ?? 0),
  );
  const hasOwners = apis.some((api) => api.owner?.name);
  const headings = [
    "API",
    hasOwners ? "Owner" : "",
    "#Datasets",
    "#Calls",
    "#With personal data",
    "Kinds",
  ];
  return [
    heading(
      "Overview",
      note(
        "Personal data, keys and matches are inferred from the APIs' descriptions. Each shows its grounds.",
      ),
    ),
    tiles(data.api),
    html("div", { class: "columns" }, kindsCard(data.flow), entitiesCard()),
    card(
      "APIs",
      table(
        headings,
        apis,
        (api) => [
          apiLink(api.name),
          api.owner?.name,
          figure(api.datasets),
          figure(api.calls),
          figure(api.callsWithPii),
          api.error
            ? html("span", { class: "alarm" }, "Could not be read")
            : piiChips(api, { api: api.name }, 5),
        ],
        50,
      ),
    ),
    joinsCard(),
  ];
}

/** @type {View} */
export function apiView({ name }) {
  const api = data.api.find((one) => one.name === name);
  if (!api) return [];
  const datasets = datasetsByApi.get(name) ?? [];
  const warnings = data.warning.filter(
    ({ sourceIndex, message }) => sourceIndex === api.sourceIndex && message.startsWith("In "),
  );
  return [
    heading(
      name,
      prose(data.about.find((about) => about.api === name)?.description),
      facts([
        ["Title", api.title !== name && api.title],
        ["Version", api.version],
        ["Owner", api.owner?.name],
        ["System", api.system],
      ]),
    ),
    api.error
      ? card("It could not be read", html("p", { class: "alarm" }, api.error))
      : tiles([api], name),
    !api.error &&
      kindsCard(
        data.flow.filter(({ call }) => call.api === name),
        name,
      ),
    joinsCard(name),
    datasets.length > 0 &&
      card(
        "Datasets",
        table(["Path", "Group", "Key", "Personal data"], datasets, (dataset) => [
          datasetLink(dataset),
          dataset.group,
          html("code", {}, dataset.key?.join(", ")),
          piiChips(dataset, { dataset: dataset.id }, 4),
        ]),
      ),
    warnings.length > 0 &&
      card(
        "Warnings",
        table([""], warnings, ({ message }) => [message], 5),
      ),
  ];
}
