import type { Outcome } from "@attest/register/files";
import { type CheckRequest, check, rulebookInWords } from "./check.js";
import { listPeople, overviewOf, type PeopleQuery, peopleOf } from "./people.js";
import { personDetail } from "./person.js";
import { listRegisters } from "./registers.js";
import { REPORTS, type ReportFormat } from "./reports.js";

// The last check. It stays here, and the page asks for a screenful at a time.
let outcomes: Outcome[] = [];
let files = new Map<Outcome, File | undefined>();
let people = peopleOf(outcomes);

const calls = {
  async check(request: CheckRequest) {
    const result = await check(request);
    files = result.files;
    outcomes = [...files.keys()];
    people = peopleOf(outcomes);
    return { refusals: result.refusals, overview: overviewOf(outcomes, people) };
  },
  people: (query: PeopleQuery) => listPeople(people, query),
  person(id: number) {
    const person = people[id];
    return person && personDetail(person, files.get(person.checked));
  },
  registers: (page: number) => listRegisters(outcomes, page),
  report: async (format: ReportFormat) => new Blob([(await REPORTS[format](outcomes)) as BlobPart]),
  rulebookInWords,
};

export type Calls = typeof calls;
export type Call = { name: keyof Calls; argument: unknown };
export type Answer<Value> = { value: Value } | { error: string };

async function answer({ name, argument }: Call): Promise<Answer<unknown>> {
  try {
    return { value: await calls[name](argument as never) };
  } catch (error) {
    return { error: String(error) };
  }
}

let lastAnswer = Promise.resolve();
addEventListener("message", ({ data, ports: [port] }: MessageEvent<Call>) => {
  lastAnswer = lastAnswer.then(async () => port?.postMessage(await answer(data)));
});
