// The page's data is a list of objects of one key each. page_writer.cc writes it. As in protobuf's
// JSON, an empty value is left out. Verdicts, lists of places and records are numbered from 0.

/** @typedef {{score: number, evidence: string[]}} Guess */
/** @typedef {{classification: string, guess: Guess}} Verdict */
/** @typedef {[field: string, verdict: number, expandedAt?: string]} Place */

/**
 * @typedef {object} Api
 * @property {string} name
 * @property {string} [title]
 * @property {string} [version]
 * @property {{name?: string}} [owner]
 * @property {string} [system]
 * @property {string} [error]
 * @property {number} [sourceIndex]
 * @property {number} [datasets]
 * @property {number} [calls]
 * @property {number} [callsWithPii]
 * @property {number} [openCallsWithPii]
 * @property {string[]} [ownPii]
 * @property {string[]} [expandablePii]
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {string} [description]
 * @property {number} [verdict]
 * @property {number} [record]
 * @property {boolean} [required]
 * @property {boolean} [deprecated]
 * @property {boolean} [holdsPii]
 * @property {boolean} [expandable]
 */

/**
 * @typedef {object} Dataset
 * @property {string} id
 * @property {string} api
 * @property {string} group
 * @property {string[]} paths
 * @property {string[]} methods
 * @property {string} [description]
 * @property {string[]} [key]
 * @property {string[]} [ownPii]
 * @property {string[]} [expandablePii]
 * @property {number} record
 */

/**
 * @typedef {object} Call
 * @property {string} api
 * @property {string} method
 * @property {string} [path]
 * @property {string} direction
 * @property {string} carrier
 * @property {string} [status]
 * @property {boolean} [needsLogin]
 * @property {string} [datasetId]
 */

/** @typedef {{call: Call, isError?: boolean, places: number[]}} Flow */
/** @typedef {{fromId: string, toId: string, fromFields: string[], toFields?: string[], guess: Guess}} Reference */
/** @typedef {{api: string, datasetId: string, path: string, key?: string, guess?: Guess}} Member */
/** @typedef {{id: string, name: string, members: Member[]}} Entity */

/**
 * @typedef {object} Records
 * @property {string[]} title
 * @property {Api[]} api
 * @property {{api: string, description?: string}[]} about
 * @property {{sourceIndex?: number, message: string}[]} warning
 * @property {Dataset[]} dataset
 * @property {{number: number, fields: Field[]}[]} record
 * @property {Verdict[]} verdict
 * @property {Place[][]} places
 * @property {Flow[]} flow
 * @property {Reference[]} reference
 * @property {Entity[]} entity
 */

/**
 * @param {string} json
 * @returns {Records}
 */
export function readRecords(json) {
  const keys = "title api about warning dataset record verdict places flow reference entity";
  /** @type {any} */
  const records = Object.fromEntries(keys.split(" ").map((key) => [key, []]));
  for (const entry of JSON.parse(json)) {
    for (const key in entry) records[key].push(entry[key]);
  }
  return records;
}
