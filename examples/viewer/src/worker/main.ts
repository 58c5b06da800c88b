// The latest check stays here, and the page asks for a screenful at a time.
import { registerTemplate, type TemplateFormat } from "@attest/register/files";
import { type ClosingOptions, closingOf } from "@attest/register/report";
import type { Matter } from "@attest/rulebook";
import { expose } from "comlink";
import { type CheckRequest, draft, type Run, runOf, vocabulary } from "./check.js";
import { open } from "./intake.js";
import { listRegisters, overviewOf } from "./overview.js";
import { entryAt, listPeople, type PeopleQuery, type PersonKey } from "./people.js";
import { personDetail } from "./person.js";
import { type ReportFormat, report } from "./reports.js";
import { zipped } from "./zip.js";

let wanted: CheckRequest;
/** Every answer waits for this, so none is about an earlier request than the last that was made. */
let latest: Promise<Run>;

const engine = {
  open,
  zipped,
  /** Requests that pile up behind a long check cause one more check, and not one each. */
  async check(request: CheckRequest) {
    wanted = request;
    latest = Promise.resolve(latest).then((run) => (run?.request === wanted ? run : runOf(wanted)));
    return overviewOf(await latest);
  },
  people: async (query: PeopleQuery) => listPeople(await latest, query),
  registers: async (page: number) => listRegisters(await latest, page),
  async person(key: PersonKey) {
    const run = await latest;
    const entry = entryAt(run, key);
    return entry && personDetail(run, entry);
  },
  async closing(key: PersonKey, matter: Pick<Matter, "code" | "endsOn" | "about">, how: ClosingOptions) {
    const entry = entryAt(await latest, key);
    return entry && closingOf(entry, matter, how);
  },
  report: async (format: ReportFormat) => report(await latest, format),
  template: async (format: TemplateFormat) => new Blob([(await registerTemplate(format)) as BlobPart]),
  draft,
  vocabulary,
};

export type Engine = typeof engine;

expose(engine);
