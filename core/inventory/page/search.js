// Finds APIs, entities, datasets and fields by words in any order.

/** @import {View} from "./links.js" */
import { html } from "./dom.js";
import { entityTable } from "./entities.js";
import { linkTo } from "./links.js";
import { allFields, data } from "./model.js";
import {
  apiLink,
  card,
  datasetLink,
  figure,
  heading,
  inWords,
  note,
  piiChips,
  table,
} from "./parts.js";
import { findPlaces } from "./register.js";

/** @param {string} text "first_name" and "firstName" are the same. */
function folded(text) {
  return text.toLowerCase().replace(/[-_]/g, "");
}

/**
 * Gives a function that finds the items whose name has a word, and whose name or context has all.
 * @template Item
 * @param {() => Item[]} items
 * @param {(item: Item) => [name: string, context: string]} textsOf
 */
function finder(items, textsOf) {
  /** @type {{item: Item, name: string, context: string}[] | undefined} */
  let index;
  return (/** @type {string[]} */ words) => {
    index ??= items().map((item) => {
      const [name, context] = textsOf(item).map(folded);
      return { item, name, context };
    });
    return index
      .filter(
        ({ name, context }) =>
          words.some((word) => name.includes(word)) &&
          words.every((word) => name.includes(word) || context.includes(word)),
      )
      .sort((a, b) => a.name.length - b.name.length)
      .map(({ item }) => item);
  };
}

const findApis = finder(
  () => data.api,
  (api) => [`${api.name} ${api.title ?? ""} ${api.owner?.name ?? ""}`, ""],
);
const findEntities = finder(
  () => data.entity,
  (entity) => [`${entity.name}s`, ""],
);
const findDatasets = finder(
  () => data.dataset,
  ({ paths, api, group }) => [paths.join(" "), `${api} ${group}`],
);
const findFields = finder(allFields, ({ field, way, dataset }) => [
  field.name,
  `${way.join(".")} ${dataset.api} ${dataset.paths[0]}`,
]);

/**
 * Links into the register, which also has parameters, forms and webhooks.
 * @param {string} q
 */
function findInRegister(q) {
  const text = q.trim().toLowerCase();
  const kinds = [...new Set(data.verdict.map((one) => one.classification))];
  const choices = [
    ...kinds
      .filter((kind) => inWords(kind).toLowerCase().includes(text))
      .map((kind) => ({ label: inWords(kind), filter: { kind, q: "" } })),
    { label: `Paths and fields with “${text}”`, filter: { kind: "", q: text } },
  ];
  return choices
    .map((choice) => ({
      ...choice,
      count: findPlaces(choice.filter).reduce((sum, { places }) => sum + places.length, 0),
    }))
    .filter(({ count }) => count);
}

/** @type {View} */
export function searchView({ q = "" }) {
  const words = folded(q)
    .split(/[\s.]+/)
    .filter(Boolean);
  const [apis, entities, datasets, fields] = [
    findApis(words),
    findEntities(words),
    findDatasets(words),
    findFields(words),
  ];
  /** @type {(title: string, found: unknown[], content: HTMLElement) => HTMLElement | false} */
  const section = (title, found, content) =>
    found.length > 0 && card(`${title} (${figure(found.length)})`, content);
  const inRegister = q.trim().length > 2 ? findInRegister(q) : [];
  const sections = [
    section(
      "APIs",
      apis,
      table(["API", "Owner"], apis, (api) => [apiLink(api.name), api.owner?.name], 5),
    ),
    section("Entities", entities, entityTable(entities, 5)),
    section(
      "Datasets",
      datasets,
      table(
        ["Path", "API", "Personal data"],
        datasets,
        (dataset) => [
          datasetLink(dataset),
          dataset.api,
          piiChips(dataset, { dataset: dataset.id }, 3),
        ],
        10,
      ),
    ),
    section(
      "Personal data",
      inRegister,
      table(["In the register", "#Places"], inRegister, ({ label, filter, count }) => [
        html("a", { href: linkTo("register", filter) }, label),
        figure(count),
      ]),
    ),
    section(
      "Fields",
      fields,
      table(
        ["Field", "In", "API", ""],
        fields,
        ({ field, way, dataset }) => [
          html(
            "a",
            { class: "path", href: linkTo("dataset", { id: dataset.id, field: way.join(".") }) },
            way.join("."),
          ),
          html("code", {}, dataset.paths[0]),
          dataset.api,
          field.verdict !== undefined &&
            html("span", { class: "chip" }, inWords(data.verdict[field.verdict].classification)),
        ],
        20,
      ),
    ),
  ];
  const hint = sections.some(Boolean)
    ? "Use ↓ and ↑ to move, and Enter to open."
    : "No API, entity, path or field has these words.";
  return [heading(`Results for “${q}”`, note(hint)), ...sections];
}
