// Measures the built command on a firm's folder: a year of weekly downloads against the first of them alone.
// npm run bench -- downloads [--people 5000] [--runs 3] [one] [quarter] [year]
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { addPeriod } from "@attest/rulebook";
import { BIN, compare, inScratchFolder, usageOf } from "./measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { people: { type: "string", default: "5000" }, runs: { type: "string", default: "3" } },
});
const people = Number(values.people);
const WEEKS = 52;
const RESET_WEEK = 40;
/** A fifth of the firm is replaced in a year. */
const LEAVERS_A_WEEK = Math.ceil(people / 5 / WEEKS);

const RULEBOOK = {
  formatVersion: 1,
  id: "ANNUAL",
  grace: { days: 0 },
  periodFromFilingDay: true,
  roles: { staff: { due: { on: ["01-31"] }, aliases: ["Audit Senior", "Audit Manager"] } },
  recurring: { periodsEnd: ["12-31"], trackedFrom: "2024-10-01" },
};
const LAYOUT = {
  formatVersion: 1,
  sources: [
    {
      file: "staff.csv",
      absent: "left",
      columns: { person: "ID", name: "Name", "also known as": "Email", role: "Title", joined: "Hired" },
    },
    { file: "form.csv", several: true, columns: { person: "Email", filed: "Signed", declared: "Interests" } },
  ],
};

const dayOf = (week: number) => addPeriod("2025-04-07", { days: 7 * week });
const address = (id: number) => `person.${id}@firm.example`;

/** Each week some people go, some come and some are promoted. The form is reset in January, and then filled. */
function writeDownload(folder: string, week: number): void {
  const staff = ["ID,Name,Email,Title,Hired"];
  const form = ["Email,Signed,Interests"];
  for (let id = week * LEAVERS_A_WEEK; id < people + week * LEAVERS_A_WEEK; id++) {
    const hired = id < people ? "2020-01-06" : dayOf(Math.floor((id - people) / LEAVERS_A_WEEK) + 1);
    const title = id % (10 * WEEKS) < week ? "Audit Manager" : "Audit Senior";
    staff.push(`E${id},Person Number ${id},${address(id)},${title},${hired}`);
    if (week >= RESET_WEEK) form.push(`${address(id)},${[dayOf(RESET_WEEK), hired].sort()[1]},none`);
  }
  for (let id = 0; id < people && week < RESET_WEEK; id++)
    form.push(`${address(id)},2025-01-${10 + (id % 20)},none`);
  // A form keeps the responses of those who have since left.
  for (let id = RESET_WEEK * LEAVERS_A_WEEK; id < week * LEAVERS_A_WEEK; id++)
    form.push(`${address(id)},${dayOf(RESET_WEEK)},none`);
  mkdirSync(`${folder}/${dayOf(week)}`, { recursive: true });
  writeFileSync(`${folder}/${dayOf(week)}/staff.csv`, `${staff.join("\n")}\n`);
  writeFileSync(`${folder}/${dayOf(week)}/form.csv`, `${form.join("\n")}\n`);
}

inScratchFolder((at) => {
  const firmOf = (name: string, from: number, until: number) => {
    for (let week = from; week < until; week++) writeDownload(at(name), week);
    writeFileSync(at(`${name}/layout.json`), JSON.stringify(LAYOUT));
    writeFileSync(at(`${name}/annual.rulebook.json`), JSON.stringify(RULEBOOK));
    return [BIN, "check", at(name), "--output", at(`${name}.csv`)];
  };
  const programs = {
    one: firmOf("one", 0, 1),
    quarter: firmOf("quarter", 0, 13),
    year: firmOf("year", 0, WEEKS),
  };

  console.log(`${people} people, in 1, 13 and ${WEEKS} weekly downloads.`);
  const usage = usageOf(
    programs,
    positionals.length > 0 ? positionals : Object.keys(programs),
    Number(values.runs),
  );
  if (usage.year) {
    const report = readFileSync(at("year.csv"), "utf8");
    assert.ok(report.includes(",E0,") && !report.includes("not_determinable"), "somebody was lost or held");
  }
  compare("A year against one download", usage.year, usage.one, { megabytes: 1.5 });
  compare("A year against a quarter", usage.year, usage.quarter, { cpuSeconds: 4 });
});
