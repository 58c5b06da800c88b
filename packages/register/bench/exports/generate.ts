// An adviser's exports at any size: an HR roster, and an e-signature report with four envelopes for each person.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Layout } from "@attest/register";
import type { RulebookData } from "@attest/rulebook";
import { Random } from "../../src/testing/random.js";

const AS_AT = "2027-02-15";

const QUARTERS = ["2026-03-31", "2026-06-30", "2026-09-30", "2026-12-31"];
const FIRST_NAMES = ["Ada", "Edda", "Hana", "José", "Maya", "Milo", "Omar", "Pia", "Ravi", "Tara"];
const LAST_NAMES = ["Ferris", "Lund", "Marsh", "Nakamura", "O’Neill", "Okafor", "Pell", "Quill", "Shah"];
const TITLES = ["Analyst", "Portfolio Manager", "Trader"];
const DAY_MS = 86_400_000;

const subjectOf = (quarter: number) => `Q${quarter + 1} 2026 Personal Transaction Report`;

const RULEBOOK: RulebookData = {
  formatVersion: 1,
  id: "QTR",
  grace: { days: 0 },
  roles: { access_person: { due: { days: 30 }, aliases: TITLES } },
  recurring: { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2026-01-01" },
};

const LAYOUT: Layout = {
  formatVersion: 1,
  engagement: "Adviser",
  sources: [
    {
      file: "roster.csv",
      dateOrder: "mdy",
      columns: {
        person: "Employee #",
        name: ["First Name", "Last Name"],
        "also known as": "Work Email",
        role: "Job Title",
        joined: "Hire Date",
        left: "Termination Date",
      },
      carry: ["Work Email", "Reporting to"],
    },
    {
      file: "envelopes.csv",
      dateOrder: "mdy",
      columns: { person: "Recipient Email", filed: "Completed On", "covers to": "Subject" },
      values: { "covers to": Object.fromEntries(QUARTERS.map((end, quarter) => [subjectOf(quarter), end])) },
      fixed: { declared: "none" },
      rows: { Status: { keep: ["Completed"], drop: ["Sent", "Voided"] } },
      ignore: ["Envelope ID"],
    },
  ],
};

const padded = (number: number, width: number) => String(number).padStart(width, "0");

/** So many days after a day, as `mm/dd/yyyy`. */
function after(day: string, days: number): string {
  const [year, month, date] = new Date(Date.parse(day) + days * DAY_MS).toISOString().split(/[-T]/);
  return `${month}/${date}/${year}`;
}

function envelope(random: Random, email: string, quarter: number): string {
  const id = [8, 4, 4, 4, 12].map((width) =>
    random
      .between(0, 16 ** 7)
      .toString(16)
      .padStart(width, "0")
      .slice(-width),
  );
  const time = `${random.between(1, 12)}:${padded(random.between(0, 59), 2)}:${padded(random.between(0, 59), 2)} ${random.pick(["AM", "PM"])}`;
  const day = after(
    QUARTERS[quarter] as string,
    random.oneIn(33) ? random.between(31, 45) : random.between(1, 30),
  );
  const [status, completed] = random.oneIn(33) ? ["Sent", ""] : ["Completed", `${day} ${time}`];
  return [id.join("-"), subjectOf(quarter), status, email, completed].join(",");
}

/**
 * Writes `exports/`, `layout.json` and `rulebook.json` in a folder, the same for the same number of people.
 * It gives the arguments of `attest` that check them, to which an `--output` may be added.
 */
export function writeExports(folder: string, people: number): string[] {
  const random = new Random(1);
  const roster = [
    "Employee #,First Name,Last Name,Work Email,Job Title,Reporting to,Hire Date,Termination Date",
  ];
  const emails: string[] = [];
  for (let number = 1; number <= people; number++) {
    const [first, last] = [random.pick(FIRST_NAMES), random.pick(LAST_NAMES)];
    const email = `${`${first}.${last}`.toLowerCase().replace(/[^a-z.]/g, "")}${number}@adviser.example`;
    const manager = `"${random.pick(LAST_NAMES)}, ${random.pick(FIRST_NAMES)}"`;
    const hired = after("2015-01-01", random.between(0, 3900));
    const left = random.oneIn(50) ? after("2027-01-01", random.between(0, 40)) : "";
    roster.push([padded(number, 6), first, last, email, random.pick(TITLES), manager, hired, left].join(","));
    emails.push(email);
  }
  const envelopes = QUARTERS.flatMap((_, quarter) => emails.map((email) => envelope(random, email, quarter)));
  const header = "Envelope ID,Subject,Status,Recipient Email,Completed On";

  const at = (name: string) => join(folder, name);
  mkdirSync(at("exports"), { recursive: true });
  writeFileSync(at("exports/roster.csv"), `${roster.join("\r\n")}\r\n`);
  writeFileSync(at("exports/envelopes.csv"), `${header}\r\n${envelopes.join("\r\n")}\r\n`);
  writeFileSync(at("layout.json"), JSON.stringify(LAYOUT));
  writeFileSync(at("rulebook.json"), JSON.stringify(RULEBOOK));
  return [
    "check",
    at("exports"),
    "--layout",
    at("layout.json"),
    "--rulebook",
    at("rulebook.json"),
    "--as-at",
    AS_AT,
  ];
}
