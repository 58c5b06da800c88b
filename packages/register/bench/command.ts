// Measures the built command on a large firm's text registers, which it checks one file at a time.
// npm run bench -- command [--people 500000] [--runs 3] [--against BIN] [jsonl] [tenth] [csv] [xlsx] [html]
// BIN is the bin/attest.js of another build, which then writes jsonl too.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { formatRegister } from "@attest/register";
import { generateFacts } from "@attest/register/testing";
import { BIN, compare, inScratchFolder, judge, usageOf } from "./measure.js";

const FILES = 10;
const MAX_MEGABYTES = 512;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    people: { type: "string", default: "500000" },
    runs: { type: "string", default: "3" },
    against: { type: "string" },
  },
});
const people = Number(values.people);

function writeFirm(folder: string, people: number): string {
  mkdirSync(folder);
  for (let seed = 1; seed <= FILES; seed++) {
    const facts = generateFacts({ seed, people: people / FILES });
    writeFileSync(join(folder, `${seed}.txt`), formatRegister(facts));
  }
  return folder;
}

inScratchFolder((at) => {
  const [whole, tenth] = [writeFirm(at("whole"), people), writeFirm(at("tenth"), people / 10)];
  const check = (folder: string, report: string, bin = BIN) => [bin, "check", folder, "--output", at(report)];
  const programs = {
    jsonl: check(whole, "report.jsonl"),
    tenth: check(tenth, "tenth.jsonl"),
    csv: check(whole, "report.csv"),
    xlsx: check(whole, "report.xlsx"),
    html: check(whole, "report.html"),
    ...(values.against && { other: check(whole, "other.jsonl", values.against) }),
  };
  const chosen = positionals.length > 0 ? positionals : ["jsonl", "tenth", "csv"];

  console.log(`${people} people in ${FILES} text files.`);
  const usage = usageOf(programs, values.against ? [...chosen, "other"] : chosen, Number(values.runs));
  for (const format of ["jsonl", "csv"]) {
    if (usage[format]) judge(`Peak memory for ${format}`, usage[format].megabytes, MAX_MEGABYTES, "MB");
  }
  compare("jsonl against a tenth of the people", usage.jsonl, usage.tenth, { seconds: 12 });
  compare("jsonl against the other build", usage.jsonl, usage.other, { seconds: 1, cpuSeconds: 1 });
});
