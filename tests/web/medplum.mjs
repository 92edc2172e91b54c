// Medplum's FHIR engine behind the test EHR: one JSON request a line in, one answer a line out.
// Run in a folder where `npm install @medplum/fhir-router @medplum/core @medplum/definitions` has been.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const require = createRequire(`${process.cwd()}/`);
const core = require("@medplum/core");
const { readJson } = require("@medplum/definitions");
const { FhirRouter, MemoryRepository } = require("@medplum/fhir-router");

for (const name of ["types", "resources"]) core.indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${name}.json`));
core.indexSearchParameterBundle(readJson("fhir/r4/search-parameters.json"));

const router = new FhirRouter();
let repository;
const actions = {
  async load(resources) {
    repository = new MemoryRepository();
    for (const resource of resources) await repository.createResource(resource);
  },
  async get(url) {
    return (await router.handleRequest({ method: "GET", url, pathname: "", params: {}, query: {}, body: {} }, repository))[1];
  },
  validate(resource) {
    try {
      return core.validateResource(resource).filter((issue) => issue.severity === "error");
    } catch (error) {
      return error.outcome.issue;
    }
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const [action, argument] = JSON.parse(line);
  console.log(JSON.stringify((await actions[action](argument)) ?? null));
}
