// The inventory, with the indexes that the views need.

/** @import {Dataset, Field, Flow} from "./records.js" */
import { part } from "./dom.js";
import { readRecords } from "./records.js";

export const data = readRecords(part("#records").textContent ?? "[]");
export const datasetById = new Map(data.dataset.map((dataset) => [dataset.id, dataset]));
export const datasetsByApi = Map.groupBy(data.dataset, (dataset) => dataset.api);

// An API that failed halfway may refer to a dataset that it never wrote.
export const references = data.reference.filter(
  ({ fromId, toId }) => datasetById.has(fromId) && datasetById.has(toId),
);
export const referencesFrom = Map.groupBy(references, (reference) => reference.fromId);
export const referencesTo = Map.groupBy(references, (reference) => reference.toId);

const fieldsByNumber = new Map(data.record.map(({ number, fields }) => [number, fields]));

/** @param {number} record */
export function fieldsOf(record) {
  return fieldsByNumber.get(record) ?? [];
}

/** @param {string} id Of a dataset that `references` names. */
export function datasetOf(id) {
  return /** @type {Dataset} */ (datasetById.get(id));
}

/** The kinds of personal data that each list of places has without an id being expanded. */
const ownKindsOfLists = data.places.map(
  (places) => new Set(places.filter((p) => !p[2]).map((p) => data.verdict[p[1]].classification)),
);

/**
 * For each kind of personal data, the calls and the APIs that have it as their own, errors aside.
 * @param {Flow[]} flows
 */
export function tallyKinds(flows) {
  /** @type {Map<string, {kind: string, calls: Set<string>, apis: Set<string>}>} */
  const tallies = new Map();
  for (const { call, isError, places } of flows) {
    if (isError) continue;
    const name = `${call.api} ${call.method} ${call.path}`;
    for (const kind of places.flatMap((list) => [...ownKindsOfLists[list]])) {
      const tally = tallies.get(kind) ?? { kind, calls: new Set(), apis: new Set() };
      tally.calls.add(name);
      tally.apis.add(call.api);
      tallies.set(kind, tally);
    }
  }
  return [...tallies.values()].sort((a, b) => b.calls.size - a.calls.size);
}

/** @typedef {{field: Field, way: string[], dataset: Dataset}} PlacedField */
/** @type {PlacedField[] | undefined} */
let placedFields;

/** Each field once, in the dataset that has it nearest to its top. */
export function allFields() {
  if (placedFields) return placedFields;
  placedFields = [];
  const seen = new Set();
  const queue = data.dataset.map((dataset) => ({
    record: dataset.record,
    outer: /** @type {string[]} */ ([]),
    dataset,
  }));
  for (const { record, outer, dataset } of queue) {
    if (seen.has(record)) continue;
    seen.add(record);
    for (const field of fieldsOf(record)) {
      const way = [...outer, field.name];
      placedFields.push({ field, way, dataset });
      if (field.record !== undefined) queue.push({ record: field.record, outer: way, dataset });
    }
  }
  return placedFields;
}
