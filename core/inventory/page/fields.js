// The fields of a dataset, as a tree whose records open on demand.

/** @import {Dataset, Field} from "./records.js" */
import { html } from "./dom.js";
import { linkTo } from "./links.js";
import { data, datasetOf, fieldsOf, referencesFrom } from "./model.js";
import { grounds, inWords, prose } from "./parts.js";

/** @type {(dataset: Dataset, field: Field, dotted: string) => HTMLElement} */
const fieldLine = (dataset, field, dotted) => {
  const verdict = field.verdict === undefined ? undefined : data.verdict[field.verdict];
  const reference = referencesFrom
    .get(dataset.id)
    ?.find(({ fromFields }) => fromFields.at(-1) === dotted);
  const parent = reference && datasetOf(reference.toId);
  const traits = [field.type, field.required && "required", field.deprecated && "deprecated"];
  return html(
    "span",
    { class: "line" },
    html("code", {}, field.name),
    html("span", { class: "quiet" }, traits.filter(Boolean).join(" · ")),
    dataset.key?.includes(dotted) && html("span", { class: "chip plain" }, "key"),
    verdict &&
      html(
        "span",
        { class: "chip", title: grounds(verdict.guess) },
        inWords(verdict.classification),
      ),
    field.holdsPii &&
      (field.expandable
        ? html("span", { class: "chip hollow" }, "personal data if expanded")
        : html("span", { class: "chip" }, "personal data inside")),
    parent &&
      html(
        "a",
        { href: linkTo("dataset", { id: parent.id }), title: grounds(reference.guess) },
        `→ ${parent.api === dataset.api ? "" : `${parent.api} `}${parent.paths[0]}`,
      ),
  );
};

/**
 * @param {Dataset} dataset
 * @param {string} wanted The dotted name of a field to open the way to, and to mark.
 */
export function fieldTree(dataset, wanted, record = dataset.record, prefix = "") {
  /** @type {(field: Field) => HTMLElement} */
  const item = (field) => {
    const dotted = prefix + field.name;
    const line = fieldLine(dataset, field, dotted);
    line.classList.toggle("found", dotted === wanted);
    const inner = field.record;
    if (inner === undefined) return html("li", {}, line, prose(field.description, 200));
    const details = html("details", {}, html("summary", {}, line));
    const open = () => {
      if (details.childElementCount > 1) return;
      details.append(
        prose(field.description, 200) ?? "",
        fieldTree(dataset, wanted, inner, `${dotted}.`),
      );
    };
    details.ontoggle = open;
    // The records of an envelope are what a reader came for.
    details.open = [wanted, ...(dataset.key ?? [])].some((name) => name.startsWith(`${dotted}.`));
    if (details.open) open();
    return html("li", {}, details);
  };
  return html("ul", { class: "fields" }, fieldsOf(record).map(item));
}
