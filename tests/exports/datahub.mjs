// usage: node datahub.mjs MetadataChangeEvent.avsc EXPORT
// Prints a line for each aspect that breaks its Avro schema.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const avro = createRequire(import.meta.url)("avsc");
const [schema, proposals] = process.argv.slice(2).map((file) => JSON.parse(readFileSync(file)));
const registry = {};
avro.Type.forSchema(schema, { registry, wrapUnions: true });

/** The faults of a value in DataHub's JSON, which names a union's branch only if it has a choice. */
function* faults(type, value, where) {
  if (type.typeName.startsWith("union")) {
    const branches = type.types.filter((branch) => branch.typeName !== "null");
    const [name] = Object.keys(value);
    const named = branches.find((branch) => branch.branchName === name);
    if (branches.length === 1) yield* faults(branches[0], value, where);
    else yield* named ? faults(named, value[name], where) : [`${where}: no such branch`];
  } else if (type.typeName === "record") {
    for (const key in value) if (!type.field(key)) yield `${where}.${key}: unknown`;
    for (const field of type.fields) {
      const at = `${where}.${field.name}`;
      if (field.name in value) yield* faults(field.type, value[field.name], at);
      else if (field.defaultValue() === undefined) yield `${at}: missing`;
    }
  } else if (type.typeName === "array" && Array.isArray(value)) {
    for (const item of value) yield* faults(type.itemsType, item, `${where}[]`);
  } else if (!type.isValid(value)) {
    yield `${where}: no ${type.typeName}`;
  }
}

const types = Object.values(registry).filter((type) => type.typeName === "record");
for (const { entityUrn, aspectName, aspect } of proposals) {
  // That aspect is newer than MetadataChangeEvent.
  if (aspectName === "subTypes") continue;
  const name = `.${aspectName[0].toUpperCase()}${aspectName.slice(1)}`;
  const type = types.find((one) => one.name.endsWith(name));
  for (const fault of faults(type, aspect.json, aspectName)) console.log(entityUrn, fault);
}
