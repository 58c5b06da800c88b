// Faults to plant in a copy of the rules, to show that the run through every case can fail.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Engine } from "./promises.js";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));

export interface Fault {
  name: string;
  /** Each piece of the source, and what takes its place. */
  changes: Record<string, string>;
}

/** Each boundary, as the piece of source that ends with the day that is compared. */
const BOUNDARIES = {
  "A return is set aside": "returns.filter(({ filedOn }) => filedOn <= asAt",
  "A roster event is set aside": "on === null || on <= asAt",
  "A resolution is set aside": "resolutions.filter(({ on }) => on <= asAt",
  "A waiver ends": "({ until }) => until >= asAt",
  "A cycle is past due": "const isPastDue = person.asAt > cycle.dueOn",
  "A missed return is a matter": "!hasReturn(cycle) && cycle.dueOn < day",
  "An excuse comes after the due date": "missedBy: stop ? (isReadable && beganOn)",
  "A waiver begins": "Math.min(first, on ?? first), person.asAt)",
  "A return is timed before an excuse": "({ dueOn }) => dueOn < beganOn",
  "An excuse comes after the start": "beganOn && beganOn > start",
  "An extension ends": "Math.max(cycle.dueOn, until",
  "Grace begins": "(timedBy(cycle)?.filedOn ?? 0) - cycle.dueOn",
  "Grace ends, for a filing": "daysLate(cycle) > cycle.graceEndsOn",
  "Grace ends, for somebody overdue": "asAt <= (cycle as Cycle).graceEndsOn",
  "A return covers the cycle": "obligation.countsFrom : coversTo >= endsOn",
  "A return is filed before the cycle opened": "since && since < beganOn",
  "A holding is gone": "goneBefore: filedOn",
  "A holding was not yet acquired": "dayOf(each) >= from",
  "A holding was no longer held": "dayOf(each) <= until",
  "A holding's dates are backward": "disposedOn && disposedOn < acquiredOn",
  "The later return governs": "a.filedOn - b.filedOn",
  "A resolution comes after its matter": "({ on }) => on >= matter.since",
};

/** Each way in which something open could go unseen under `recurring`. */
const LOSSES: Record<string, Fault["changes"]> = {
  "Only the governing return is tested": {
    "const tested = ties.map(":
      "const tested = ties.filter(([each]) => governing && rank(each, governing) === 0).map(",
  },
  "Nobody who is excused is looked into": { "hasPast: (person) => ": "hasPast: (person) => false && " },
  "An older lapse does not go to the owner": { "reviewsLapses: true": "reviewsLapses: false" },
};

/** Each two rows of one gate that can both hold for somebody within the bounds, and have no such row between them. */
const NEIGHBOURS = [
  ["role_exempt", "role_vacated"],
  ["role_unknown", "cycle_not_recorded"],
  ["period_not_stated", "declaration_not_stated"],
  ["returns_disagree", "declared_after_disposal"],
  ["filed_late", "wrong_period"],
] as const;

function textIn(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".ts"),
  );
  return files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
}

function swapped(name: string, a: string, b: string): Fault {
  return { name: `${name} change places`, changes: { [a]: b, [b]: a } };
}

/** @throws if the source has changed so that a fault has no one place to go. */
export function everyFault(): Fault[] {
  const source = textIn(SOURCE);
  const gates = textIn(join(SOURCE, "gates"));
  const find = (pattern: string) => new RegExp(pattern).exec(gates)?.[0] ?? pattern;
  const row = (reason: string) => find(`if \\(.*\\)\\s+return "${reason}";`);
  const gate = (asks: string) => find(`reason = .*${asks}\\(.*\\s+if \\(reason\\) return .*`);
  const faults = [
    ...Object.entries(BOUNDARIES).flatMap(([name, text]) =>
      ["- 1", "+ 1"].map((move) => ({
        name: `${name}: ${move} day`,
        changes: { [text]: `${text} ${move}` },
      })),
    ),
    ...Object.entries(LOSSES).map(([name, changes]) => ({ name, changes })),
    ...NEIGHBOURS.map(([a, b]) => swapped(`The rows ${a} and ${b}`, row(a), row(b))),
    swapped("Gates 1 and 2", gate("whyNotRequired"), gate("whyNotDeterminable")),
    swapped("Gates 4 and 5", gate("whyContradicted"), gate("whyStale")),
  ];
  for (const text of faults.flatMap(({ changes }) => Object.keys(changes))) {
    const count = source.split(text).length - 1;
    if (count !== 1)
      throw new Error(
        `The rules have \`${text}\` ${count} times, and not once. Bring bench/every-case/faults.ts up to date.`,
      );
  }
  return faults;
}

/** The rules, built in memory with one fault. No file is changed. */
export async function engineWith({ changes }: Fault): Promise<Engine> {
  const pieces = Object.keys(changes).map((text) => text.replace(/\W/g, "\\$&"));
  const planted = (text: string) =>
    text.replace(new RegExp(pieces.join("|"), "g"), (piece) => changes[piece] as string);
  const { outputFiles } = await build({
    entryPoints: [join(SOURCE, "index.ts")],
    bundle: true,
    format: "esm",
    write: false,
    logLevel: "error",
    plugins: [
      {
        name: "fault",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, ({ path }) => ({
            contents: planted(readFileSync(path, "utf8")),
            loader: "ts",
          })),
      },
    ],
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text as string)}`);
}
