// The leanest script that a firm would write for its own two exports. It trusts every cell, and explains nothing.
// firm-script FOLDER OUTPUT
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";

const [folder = "", output = ""] = process.argv.slice(2);
const QUARTERS = [
  { name: "Q1", end: "2026-03-31", due: "2026-04-30" },
  { name: "Q2", end: "2026-06-30", due: "2026-07-30" },
  { name: "Q3", end: "2026-09-30", due: "2026-10-30" },
  { name: "Q4", end: "2026-12-31", due: "2027-01-30" },
];

function rowsOf(name: string): Record<string, string>[] {
  const text = readFileSync(join(folder, name), "utf8");
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

/** From `mm/dd/yyyy`, with or without a time. */
const iso = (date = "") => `${date.slice(6, 10)}-${date.slice(0, 2)}-${date.slice(3, 5)}`;

const filedOn = new Map<string, string>();
for (const { Status, Subject = "", "Recipient Email": email = "", "Completed On": on } of rowsOf(
  "envelopes.csv",
)) {
  if (Status === "Completed") filedOn.set(`${Subject.slice(0, 2)} ${email.toLowerCase()}`, iso(on));
}

const report = rowsOf("roster.csv").map((person) => {
  const hired = iso(person["Hire Date"]);
  const filed = (name: string) => filedOn.get(`${name} ${person["Work Email"]?.toLowerCase()}`) ?? "";
  const owed = QUARTERS.filter(({ end }) => hired <= end);
  const missed = owed.find(({ name }) => !filed(name));
  const { name = "", due = "" } = missed ?? owed.at(-1) ?? {};
  const standing = missed ? "missing" : filed(name) > due ? "stale" : "satisfied";
  return {
    person_ref: person["Employee #"],
    status: person["Termination Date"] ? "not_required" : standing,
    due,
  };
});
writeFileSync(output, Papa.unparse(report));
