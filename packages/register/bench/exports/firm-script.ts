// What a firm would write for itself, on papaparse and date-fns. It trusts every cell, and explains nothing.
// firm-script FOLDER AS-AT OUTPUT
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addDays, differenceInCalendarDays, format, isAfter, parse, parseISO } from "date-fns";
import Papa from "papaparse";

type Row = Record<string, string>;

const [folder = "", day = "", output = ""] = process.argv.slice(2);
const asAt = parseISO(day);
const quarters = ["2026-03-31", "2026-06-30", "2026-09-30", "2026-12-31"].map((end, at) => ({
  subject: `Q${at + 1} 2026 Personal Transaction Report`,
  end: parseISO(end),
  due: addDays(parseISO(end), 30),
}));

function rowsOf(name: string): Row[] {
  const text = readFileSync(join(folder, name), "utf8");
  return Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;
}

const filings = new Map<string, Record<string, Date>>();
for (const { Status, Subject = "", "Recipient Email": email = "", "Completed On": on = "" } of rowsOf(
  "envelopes.csv",
)) {
  if (Status !== "Completed") continue;
  const own = filings.get(email.toLowerCase()) ?? {};
  own[Subject] = parse(on, "MM/dd/yyyy h:mm:ss a", asAt);
  filings.set(email.toLowerCase(), own);
}

function standing(person: Row): { status: string; due?: Date; filed?: Date } {
  const { "Hire Date": hired = "", "Termination Date": left, "Work Email": email = "" } = person;
  if (left && !isAfter(parse(left, "MM/dd/yyyy", asAt), asAt)) return { status: "not_required" };
  const joined = parse(hired, "MM/dd/yyyy", asAt);
  const own = filings.get(email.toLowerCase()) ?? {};
  const owed = quarters.filter(({ end, due }) => !isAfter(joined, end) && isAfter(asAt, due));
  const missed = owed.find(({ subject }) => !own[subject]);
  if (missed) return { status: "missing", due: missed.due };
  const last = owed.at(-1);
  const filed = last && own[last.subject];
  if (!last || !filed) return { status: "not_yet_due" };
  return {
    status: differenceInCalendarDays(filed, last.due) > 0 ? "stale" : "satisfied",
    due: last.due,
    filed,
  };
}

const report = rowsOf("roster.csv").map((person) => {
  const { status, due, filed } = standing(person);
  return {
    person_ref: person["Employee #"],
    name: `${person["First Name"]} ${person["Last Name"]}`,
    email: person["Work Email"],
    manager: person["Reporting to"],
    status,
    due: due && format(due, "yyyy-MM-dd"),
    filed: filed && format(filed, "yyyy-MM-dd"),
  };
});
writeFileSync(output, Papa.unparse(report));
