// One dataset, with its neighbours and its fields.

/** @import {View} from "./links.js" */
import { diagram } from "./diagram.js";
import { html } from "./dom.js";
import { fieldTree } from "./fields.js";
import { linkTo } from "./links.js";
import { data, datasetById, datasetOf, referencesFrom, referencesTo } from "./model.js";
import {
  apiLink,
  card,
  counted,
  datasetLink,
  facts,
  grounds,
  heading,
  inWords,
  note,
  piiChips,
  prose,
  table,
} from "./parts.js";

/** @param {import("./records.js").Dataset} dataset */
function neighboursCard(dataset) {
  /** @type {(all: import("./records.js").Reference[] | undefined, end: "fromId" | "toId") => {reference: import("./records.js").Reference, other: import("./records.js").Dataset}[]} */
  const ends = (all, end) =>
    (all ?? [])
      .map((reference) => ({ reference, other: datasetOf(reference[end]) }))
      .sort(
        (a, b) =>
          Number(a.other.api === dataset.api) - Number(b.other.api === dataset.api) ||
          a.other.paths[0].length - b.other.paths[0].length,
      );
  const parents = ends(referencesFrom.get(dataset.id), "toId");
  const children = ends(referencesTo.get(dataset.id), "fromId");
  if (!parents.length && !children.length) return false;
  const rows = table(
    ["", "Dataset", "API", "Through", "Grounds"],
    [...parents, ...children],
    (row) => [
      parents.includes(row) ? "Refers to" : "Used by",
      datasetLink(row.other),
      row.other.api,
      html("code", {}, row.reference.fromFields.join(", ")),
      html("span", { class: "quiet" }, grounds(row.reference.guess)),
    ],
  );
  return card(
    "Neighbours",
    diagram(
      dataset,
      children.map(({ other }) => other),
      parents.map(({ other }) => other),
    ),
    html(
      "details",
      { class: "indented" },
      html(
        "summary",
        {},
        `${counted(parents.length + children.length, "reference")}, with their grounds`,
      ),
      rows,
    ),
  );
}

/** @type {View} */
export function datasetView({ id, field = "" }) {
  const dataset = datasetById.get(id);
  if (!dataset) return [];
  const entity = data.entity.find(({ members }) =>
    members.some(({ datasetId }) => datasetId === id),
  );
  const { ownPii, expandablePii } = dataset;
  const hasFlows = data.flow.some(({ call }) => call.datasetId === id);
  return [
    html(
      "div",
      {},
      note(apiLink(dataset.api), ` › ${dataset.group}`),
      heading(
        html("span", { class: "path" }, dataset.paths[0]),
        prose(dataset.description),
        facts([
          ["Methods", dataset.methods.join(", ")],
          ["Also at", dataset.paths.slice(1).join(", ")],
          ["Key", dataset.key && html("code", {}, dataset.key.join(", "))],
          [
            "Entity",
            entity &&
              html(
                "a",
                { href: linkTo("entity", { id: entity.id }) },
                `${inWords(entity.name)}, in ${counted(entity.members.length, "API")}`,
              ),
          ],
          ["Its own personal data", ownPii && piiChips({ ownPii }, { dataset: id })],
          [
            "Only by expanding an id",
            expandablePii && piiChips({ expandablePii }, { dataset: id }),
          ],
          [
            "Register",
            hasFlows &&
              html("a", { href: linkTo("register", { dataset: id }) }, "Every place in its calls"),
          ],
        ]),
      ),
    ),
    neighboursCard(dataset),
    card("Fields", fieldTree(dataset, field)),
  ];
}
