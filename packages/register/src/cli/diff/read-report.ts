import * as v from "valibot";
import { CommandError } from "../../node/command.js";
import { readNeededFile } from "../../node/json-file.js";
import { decodeText } from "../../read/decode.js";
import { type ComparedReport, comparedReport } from "../../report/report.schema.js";

/** A report is larger than its registers. This is about the longest text that Node can hold. */
const MAX_MEBIBYTES = 500;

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
  const result = v.safeParse(comparedReport, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const where = v.getDotPath(issue) ?? "the file";
  throw new CommandError(`${path} is not a JSON report of attest check.`, [
    `${where} ${issue.input === undefined ? "is absent" : `is not ${issue.expected}`}.`,
    FIX,
  ]);
}
