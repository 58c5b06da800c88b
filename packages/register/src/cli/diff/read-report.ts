import * as v from "valibot";
import { CommandError } from "../../node/command.js";
import { readNeededFile } from "../../node/json-file.js";
import { decodeText } from "../../read/decode.js";
import type { ComparedReport } from "../../report/diff/compared.js";
import { STATUSES } from "../../report/statuses.js";

/** A report is larger than its registers. This is about the longest text that Node can hold. */
const MAX_MEBIBYTES = 500;

const status = v.picklist(STATUSES);

const text = v.nullable(v.string());

const matter = v.object({
  code: v.string(),
  endsOn: text,
  about: text,
  closedBy: v.nullable(v.object({ on: v.string(), by: v.string(), note: v.optional(v.string()) })),
});

const person = v.object({
  ref: v.string(),
  name: v.optional(text),
  role: v.optional(text),
  status,
  reason: v.string(),
  dueOn: v.nullable(v.string()),
  graceEndsOn: v.nullable(v.string()),
  cycles: v.array(v.object({ status })),
  findings: v.array(v.object({ code: v.string(), review: v.boolean() })),
  matters: v.optional(v.array(matter)),
  explanation: v.string(),
});

const register = v.object({
  source: v.string(),
  sha256: v.string(),
  engagementRef: v.string(),
  asAt: v.string(),
  rulebook: v.object({ id: v.string(), sha256: v.string(), illustrative: v.boolean() }),
  readWith: v.optional(
    v.object({ dateOrder: text, timeZone: text, encoding: text, layoutSha256: text, restrictedSha256: text }),
  ),
  extraction: v.optional(v.object({ model: v.string(), source: v.string() })),
  diagnostics: v.array(v.object({ severity: v.string() })),
  people: v.array(person),
});

/** Only what is compared is checked, so that a report from any release can be read. */
const report = v.object({
  formatVersion: v.literal(1),
  registers: v.array(register),
  failures: v.array(v.object({ source: v.string(), engagementRef: v.nullish(v.string()) })),
  passedOver: v.optional(v.array(v.string())),
});

const isNewer = v.object({ formatVersion: v.pipe(v.number(), v.gtValue(1)) });

const FIX = "Make a report with: attest check FILES --output report.json";

/** A program wrote it, so it is not searched for keys that are given twice, as a file of settings is. */
async function jsonIn(path: string): Promise<unknown> {
  try {
    return JSON.parse(decodeText(await readNeededFile(path, "report", MAX_MEBIBYTES)));
  } catch (error) {
    throw new CommandError(
      error instanceof CommandError ? error.message : `The report ${path} is not valid JSON.`,
      [FIX],
    );
  }
}

export async function readReport(path: string): Promise<ComparedReport> {
  const value = await jsonIn(path);
  if (v.is(isNewer, value))
    throw new CommandError(`${path} is from a newer version of attest. Upgrade to read it.`);
  const result = v.safeParse(report, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const where = v.getDotPath(issue) ?? "the file";
  throw new CommandError(`${path} is not a JSON report of attest check.`, [
    `${where} ${issue.input === undefined ? "is absent" : `is not ${issue.expected}`}.`,
    FIX,
  ]);
}
