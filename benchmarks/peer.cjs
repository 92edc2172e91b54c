// The peer's summary of one bundle: node peer.cjs PEER_FOLDER BUNDLE [REPEATS]. With repeats, prints the warm median in seconds.
const { readFileSync } = require("node:fs");
const [folder, file, repeats] = process.argv.slice(2);
const { ComprehensiveIPSCompositionBuilder } = require(`${folder}/node_modules/@imranq2/fhirpatientsummary`);
const quiet = { log() {}, info() {}, warn() {}, error() {}, debug() {} };

async function summary() {
  const bundle = JSON.parse(readFileSync(file, "utf8"));
  const patient = bundle.entry.find((entry) => entry.resource.resourceType === "Patient").resource;
  const builder = new ComprehensiveIPSCompositionBuilder().setPatient(patient);
  await builder.readBundleAsync(bundle, "UTC", false, false, quiet);
  return JSON.stringify(await builder.buildBundleAsync("example", "Example", "https://example.org", "UTC"));
}

(async () => {
  const first = await summary();
  if (!repeats) return console.log(first);
  const taken = [];
  for (let n = 0; n < Number(repeats); n++) {
    const began = performance.now();
    await summary();
    taken.push((performance.now() - began) / 1000);
  }
  console.log(taken.sort((a, b) => a - b)[taken.length >> 1]);
})();
