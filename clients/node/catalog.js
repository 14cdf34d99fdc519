// Writes the nodes of a catalog as lines of JSON, answering the server's questions from the disk.
//
//   node catalog.js HOST:PORT SPEC
import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import path from "node:path";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const { MetadataService } = grpc.loadPackageDefinition(
  protoLoader.loadSync("apimeta/v1/service.proto", {
    includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url))],
    enums: String,
    longs: String,
  }),
).apimeta.v1;

const isHttp = (uri) => /^https?:\/\//i.test(uri ?? "");

// A question comes from the text of a document, so it gets only regular files below `root`.
async function fileFor(question, root) {
  if (isHttp(question.referencedFrom?.document)) {
    throw new Error("a document from a URL may refer only to HTTP(S) URLs");
  }
  const confined = (file) => {
    if (path.relative(root, file).split(path.sep)[0] !== "..") return file;
    throw new Error(`the file is outside the root folder "${root}"`);
  };
  const file = confined(await realpath(confined(fileURLToPath(question.uri))));
  if (!(await stat(file)).isFile()) throw new Error("it is not a regular file");
  return file;
}

async function* answersTo(question, root) {
  if (isHttp(question.uri)) return yield { fetch: {} };
  try {
    for await (const data of createReadStream(await fileFor(question, root))) {
      yield { chunk: { data } };
    }
    yield { chunk: { last: true } };
  } catch (error) {
    yield { error: error.message };
  }
}

// The batches of the catalog of the file `spec`, whose references must stay in its folder.
async function* catalog(client, spec) {
  const uri = pathToFileURL(spec).href;
  const call = client.extractWithResolver();
  const questions = new PassThrough({ objectMode: true });
  // A source without a body counts as asked for.
  questions.write({ uri });

  // Writing runs beside reading, so the two ends can never both be stuck in a write.
  async function* messages() {
    yield { start: { catalog: { source: { uri } } } };
    for await (const question of questions) {
      for await (const answer of answersTo(question, path.dirname(spec))) {
        yield { answer: { uri: question.uri, sourceIndex: question.sourceIndex, ...answer } };
      }
    }
  }
  // A write fails only when the call is over, and then reading says why.
  pipeline(messages, call).catch(() => {});

  let whole = false;
  try {
    for await (const { needed, batch } of call) {
      for (const question of needed?.documents ?? []) questions.write(question);
      if (!batch) continue;
      whole = Boolean(batch.catalog.summary);
      yield batch.catalog;
    }
  } finally {
    call.cancel();
    questions.end();
  }
  if (!whole) throw new Error("The result ended without its summary, so it is not whole.");
}

const [address, spec] = process.argv.slice(2);
if (!spec) {
  console.error("usage: node catalog.js HOST:PORT SPEC");
  process.exit(2);
}
const client = new MetadataService(address, grpc.credentials.createInsecure());
try {
  for await (const batch of catalog(client, await realpath(spec))) {
    for (const node of batch.nodes ?? []) console.log(JSON.stringify({ node }));
    for (const { message } of batch.diagnostics ?? []) console.error(message);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  client.close();
}
