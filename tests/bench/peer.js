// usage: node peer.js WARM-UPS ROUNDS FILE...
// Prints the median milliseconds in which swagger-parser parses and dereferences all the files.

const fs = require("node:fs");
const SwaggerParser = require("@apidevtools/swagger-parser");

async function main(warmUps, rounds, ...files) {
  const times = [];
  let refused = 0;
  for (let round = -warmUps; round < rounds; round++) {
    let total = 0;
    refused = 0;
    for (const file of files) {
      const bytes = fs.readFileSync(file);
      const start = performance.now();
      await SwaggerParser.dereference(JSON.parse(bytes.toString()), {
        resolve: { external: false },
      }).catch(() => refused++);
      total += performance.now() - start;
    }
    if (round >= 0) times.push(total);
  }
  const peer = times.sort((a, b) => a - b)[Math.floor(times.length / 2)];
  console.log(JSON.stringify({ peer, refused }));
}

main(...process.argv.slice(2));
