import * as v from "valibot";
import { CommandError } from "../../node/command.js";
import { readJsonFile } from "../../node/json-file.js";
import type { ComparedReport } from "../../report/diff/compared.js";
import { STATUSES } from "../../report/statuses.js";

/** A report is larger than its registers. This is about the longest text that Node can hold. */
const MOST_MEBIBYTES = 500;

const status = v.picklist(STATUSES);

const person = v.object({
  ref: v.string(),
  status,
  reason: v.string(),
  dueOn: v.nullable(v.string()),
  graceEndsOn: v.nullable(v.string()),
  cycles: v.array(v.object({ status })),
  findings: v.array(v.object({ code: v.string(), review: v.boolean() })),
  explanation: v.string(),
});

const register = v.object({
  source: v.string(),
  sha256: v.string(),
  engagementRef: v.string(),
  asAt: v.string(),
  rulebook: v.object({ id: v.string(), sha256: v.string(), illustrative: v.boolean() }),
  extraction: v.optional(v.object({ model: v.string(), source: v.string() })),
  diagnostics: v.array(v.object({ severity: v.string() })),
  people: v.array(person),
});

/** Only what is compared is checked, so that a report from any release can be read. */
const report = v.object({
  formatVersion: v.literal(1),
  registers: v.array(register),
  failures: v.array(v.object({ source: v.string(), engagementRef: v.nullish(v.string()) })),
});

const isNewer = v.object({ formatVersion: v.pipe(v.number(), v.gtValue(1)) });

export async function readReport(path: string): Promise<ComparedReport> {
  const fix = "Make a report with: attest check FILES --output report.json";
  const value = await readJsonFile(path, "report", MOST_MEBIBYTES).catch((error: CommandError) => {
    throw new CommandError(error.message, [fix]);
  });
  if (v.is(isNewer, value))
    throw new CommandError(`${path} is from a newer version of attest. Upgrade to read it.`);
  const result = v.safeParse(report, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const where = v.getDotPath(issue) ?? "the file";
  throw new CommandError(`${path} is not a JSON report of attest check.`, [
    `${where} ${issue.input === undefined ? "is absent" : `is not ${issue.expected}`}.`,
    fix,
  ]);
}
