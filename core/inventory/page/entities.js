// What several APIs have records of.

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
  piiChips,
  table,
} from "./parts.js";

/** @param {import("./records.js").Entity[]} entities */
export function entityTable(entities, step = 100) {
  return table(
    ["Entity", "#APIs", "Served by"],
    entities,
    ({ id, name, members }) => [
      html("a", { href: linkTo("entity", { id }) }, inWords(name)),
      members.length,
      members
        .slice(0, 8)
        .map(({ api }) => api)
        .join(", ") + (members.length > 8 ? ", …" : ""),
    ],
    step,
  );
}

/** @type {View} */
export function entitiesView() {
  return [
    heading(
      "Shared entities",
      note("Kinds of record that several APIs serve, matched by name, key and fields."),
    ),
    card(
      "",
      data.entity.length
        ? entityTable(data.entity)
        : note("No two APIs have the same kind of record."),
    ),
  ];
}

/** @type {View} */
export function entityView({ id }) {
  const entity = data.entity.find((one) => one.id === id);
  if (!entity) return [];
  const headings = ["API", "Dataset", "Key", "Personal data", "Grounds of the match"];
  return [
    heading(inWords(entity.name), note(`Served by ${counted(entity.members.length, "API")}.`)),
    card(
      "",
      table(headings, entity.members, ({ api, datasetId, path, key, guess }) => {
        const dataset = datasetById.get(datasetId);
        return [
          apiLink(api),
          dataset ? datasetLink(dataset) : path,
          html("code", {}, key),
          dataset && piiChips(dataset, { dataset: datasetId }, 3),
          html(
            "span",
            { class: "quiet" },
            guess ? grounds(guess) : "The others are matched with this one",
          ),
        ];
      }),
    ),
  ];
}
