// npm run bench:limits -- [words of a case's name]
// Runs the built command, with a 1 GiB heap, on inputs that are made to be slow. It fails if any takes over
// ten seconds, or is answered wrongly.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { constants, deflateRawSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

const ATTEST = fileURLToPath(new URL("../bin/attest.js", import.meta.url));
const MOST_SECONDS = 10;
const MIB = 2 ** 20;

interface Case {
  name: string;
  extension: string;
  write(path: string): void;
  /** What the JSON report must hold, so that a quick wrong answer does not pass. */
  expected: string;
}

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");
const day = (index: number) => new Date(Date.UTC(2026, 0, 5 - (index % 40_000))).toISOString().slice(0, 10);

function asText({ roster = "", returns = "", holdings = "" }): string {
  return [
    "Register As At\n---\n2026-03-31",
    `Attesters On Record\n---\nP-1   senior_manager   cycle opened 2025-01-10\n${roster}`,
    `Returns Filed\n---\n${returns}`,
    `Holdings And Relationships On File\n---\n${holdings}`,
    "Roster Changes\n---\n",
  ].join("\n\n");
}

function asCsv(...rows: string[]): string {
  const header = "person,filed,covers to,declared,holding,disposed,role,cycle opened,as at";
  return `${[header, "P-1,,,,,,senior_manager,2025-01-10,2026-03-31", ...rows].join("\n")}\n`;
}

const textReturn = (ref: string, on: string, declared: string) =>
  `${ref}   filed ${on}   covering the period to 2026-01-10   declared: ${declared}`;
const csvReturn = (ref: string, on: string, declared: string) => `${ref},${on},2026-01-10,${declared}`;

function file(name: string, extension: string, expected: string, content: () => string | Uint8Array): Case {
  return { name, extension, expected, write: (path) => writeFileSync(path, content()) };
}

/** A workbook that unpacks to 1 GiB of spaces, and declares this size. */
function bomb(declared: number): Uint8Array {
  const mebibyte = deflateRawSync(Buffer.alloc(MIB, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(1024).fill(mebibyte), deflateRawSync("")]);
  const zip = Buffer.from(
    zipSync({ "[Content_Types].xml": strToU8("<Types/>"), "xl/workbook.xml": packed }, { level: 0 }),
  );
  const entry = zip.lastIndexOf("PK\x01\x02");
  zip.writeUInt16LE(8, entry + 10);
  zip.writeUInt32LE(declared, entry + 24);
  return zip;
}

const BUSY = "one person with 100,000 returns and as many holdings";
const STRANGERS = "100,000 returns from people not on a roster of 10,000";
const STOPS = `a${".".repeat(60_000)}b`;

const CASES: Case[] = [
  file(BUSY, "txt", '"contradicted"', () =>
    asText({
      returns: lines(100_000, (n) => textReturn("P-1", day(n), `fund ${n}`)),
      holdings: lines(100_000, (n) => `P-1   fund ${n} -- disposed ${day(n + 1)}`),
    }),
  ),
  file(BUSY, "csv", '"contradicted"', () =>
    asCsv(
      lines(100_000, (n) => csvReturn("P-1", day(n), `fund ${n}`)),
      lines(100_000, (n) => `P-1,,,,fund ${n},${day(n + 1)}`),
    ),
  ),
  file("a million bad lines", "txt", '"unreadable_line"', () =>
    asText({ returns: lines(1e6, (n) => `P-1   lodged ${n}`) }),
  ),
  file("a million bad lines", "csv", '"invalid_date"', () => asCsv(lines(1e6, (n) => `P-1,day ${n}`))),
  file("a million unclosed quotes", "csv", '"unreadable_line"', () =>
    asCsv(lines(1e6, (n) => `P-1,"day ${n}`)),
  ),
  file("a million bad lines, each of another person", "csv", '"invalid_date"', () =>
    asCsv(lines(1e6, (n) => `what ${n},when`)),
  ),
  file(
    "a million bad lines, each of another engagement",
    "csv",
    '"no_roster"',
    () => `engagement,person,role,filed\nE-1,P-1,senior_manager\n${lines(1e6, (n) => `what ${n}`)}\n`,
  ),
  file("nothing but a million bad lines", "txt", '"not_a_register"', () => lines(1e6, (n) => `what, ${n}?`)),
  file("nothing but a million bad lines", "csv", '"missing_column"', () => lines(1e6, (n) => `what, ${n}?`)),
  file(STRANGERS, "txt", '"unknown_person"', () =>
    asText({
      roster: lines(9_999, (n) => `P-${n + 2}   senior_manager`),
      returns: lines(100_000, (n) => textReturn(`Q-${n}`, day(0), "none")),
    }),
  ),
  file(STRANGERS, "csv", '"unknown_person"', () =>
    asCsv(
      lines(9_999, (n) => `P-${n + 2},,,,,,senior_manager`),
      lines(100_000, (n) => csvReturn(`Q-${n}`, day(0), "none")),
    ),
  ),
  file("a line of 60,000 full stops", "txt", '"people"', () =>
    asText({ returns: textReturn("P-1", day(0), STOPS), holdings: `P-1   ${STOPS} -- current\n${STOPS}` }),
  ),
  file("a line of 60,000 full stops", "csv", '"people"', () =>
    asCsv(csvReturn("P-1", day(0), STOPS), `P-1,,,,${STOPS}`, `P-1,${STOPS}`, STOPS),
  ),
  file("a line over 64 KiB", "txt", '"too_large"', () => asText({ returns: STOPS + STOPS })),
  file("a line over 64 KiB", "csv", '"too_large"', () => asCsv(STOPS + STOPS)),
  {
    name: "a file over 128 MiB",
    extension: "txt",
    expected: '"too_large"',
    write(path) {
      writeFileSync(path, asText({}));
      truncateSync(path, 128 * MIB + 1);
    },
  },
  file("a workbook of 1 GiB unpacked", "xlsx", '"too_large"', () => bomb(1024 * MIB)),
  file("a workbook of 1 GiB that declares 2 MiB", "xlsx", '"too_large"', () => bomb(2 * MIB)),
];

function run({ name, extension, write, expected }: Case, folder: string): boolean {
  const input = join(folder, `register.${extension}`);
  const report = join(folder, "report.json");
  write(input);
  writeFileSync(report, "");
  const started = performance.now();
  const { status } = spawnSync(
    process.execPath,
    ["--max-old-space-size=1024", ATTEST, "check", input, "--output", report],
    { stdio: "ignore", timeout: 6 * MOST_SECONDS * 1000 },
  );
  const seconds = (performance.now() - started) / 1000;

  const isRight = (status === 0 || status === 2) && readFileSync(report).includes(expected);
  const verdict = !isRight
    ? `WRONG: exit ${status}, wanted ${expected}`
    : seconds > MOST_SECONDS
      ? "SLOW"
      : "ok";
  const size = `${(statSync(input).size / MIB).toFixed(1)} MiB`;
  console.log(
    `${name.padEnd(54)}${extension.padEnd(5)}${size.padStart(10)}${seconds.toFixed(2).padStart(8)} s  ${verdict}`,
  );
  return verdict === "ok";
}

const wanted = process.argv.slice(2).join(" ");
const folder = mkdtempSync(join(tmpdir(), "attest-limits-"));
try {
  const passed = CASES.filter(({ name }) => name.includes(wanted)).map((each) => run(each, folder));
  if (passed.length === 0) console.error(`No case has "${wanted}" in its name.`);
  if (passed.length === 0 || passed.includes(false)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
