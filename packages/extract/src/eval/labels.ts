import { type AttesterRecord, type CheckedRegister, registerRecord } from "@attest/register/report";
import { referenceKey } from "@attest/register/stages";
import {
  type Attester,
  addPeriod,
  type DecideOptions,
  decide,
  type FiledReturn,
  IAR1,
  type IsoDate,
  type Problem,
  type Rulebook,
} from "@attest/rulebook";
import { readShape } from "@attest/rulebook/internal";
import * as v from "valibot";
import { ADVICE } from "../options.js";
import { labelSchema } from "./label.schema.js";
import { shapedLines } from "./shapes.js";

/** The right answers for one person. */
export interface PersonLabel extends AttesterRecord {
  /** All their facts. Give them where the flat values cannot hold what decides, such as a waiver, an earlier role or a resolution. */
  facts?: Attester;
}

/** The right answers for one register: a line of `attest check --format record`, checked by a person. */
export interface Label {
  /** The name of the register's file, without its folder or extension. */
  register_id: string;
  /** The engagement. It tells apart the registers of one file. */
  engagement_ref: string;
  /** The day for which the answers hold. */
  as_at_date: IsoDate;
  /** The `id` of the rulebook under which they hold. */
  rulebook_id: string;
  /** Whether its owner must look at it. */
  needs_owner_review: boolean;
  /** Everybody on its roster, but for the `unlabelled`. */
  attesters: PersonLabel[];
  /** People on the roster whom nobody has checked. They are not graded, and do not count as invented. */
  unlabelled?: string[];
}

/** The values that a reader reads, as against those that are worked out from them. */
export const FIELDS = [
  "role",
  "roster_event",
  "cycle_opened_on",
  "return_filed_on",
  "return_covers_to",
  "declared_relationship",
  "earlier_declared_relationship",
  "relationship_disposed_on",
] as const;

export type FlatValues = Pick<AttesterRecord, "person_ref" | (typeof FIELDS)[number]>;

/** The `record` format writes an empty list of items as empty text. */
function declaration(text: string | null): FiledReturn["declared"] {
  return text === "" ? [] : text;
}

/** The flat values do not date the earlier return. Any earlier day gives the same status. */
function returnsOf(values: FlatValues): FiledReturn[] {
  const {
    return_filed_on: filedOn,
    return_covers_to: coversTo,
    earlier_declared_relationship: earlier,
  } = values;
  if (filedOn === null) return [];
  const latest = { filedOn, coversTo, declared: declaration(values.declared_relationship) };
  if (earlier === null) return [latest];
  return [{ filedOn: addPeriod(filedOn, { days: -1 }), coversTo, declared: declaration(earlier) }, latest];
}

/** The simplest facts that have these flat values. Those show only the returns of a kind that the rulebook counts. */
export function factsFromFlat(values: FlatValues, rulebook: Rulebook | undefined): Attester {
  const {
    declared_relationship: relationship,
    relationship_disposed_on: disposedOn,
    roster_event: kind,
  } = values;
  return {
    ref: values.person_ref,
    role: values.role,
    cycleOpenedOn: values.cycle_opened_on,
    returns: returnsOf(values).map((filed) => ({
      ...filed,
      ...(rulebook?.kinds && { kind: rulebook.kinds[0] }),
    })),
    holdings: relationship && disposedOn ? [{ relationship, disposedOn }] : [],
    rosterEvents: kind === "none" ? [] : [{ kind, on: null }],
  };
}

/** Where a label's status or due date is not the rulebook's answer on its own values. */
export function disagreements(person: PersonLabel, options: DecideOptions, fix: string): Problem[] {
  const { status, reason, dueOn, problems } = decide(
    person.facts ?? factsFromFlat(person, options.rulebook),
    options,
  );
  const fixes = [fix, ...problems.map(({ path, message }) => `facts.${path}: ${message}`)].join(". ");
  const problem = (path: "status" | "due_on", answer: string | null): Problem => ({
    path,
    message: `is ${person[path]} for ${person.person_ref}, but on their ${person.facts ? "facts" : "values"} the rulebook gives ${answer}. ${fixes}`,
  });
  return [
    ...(person.status === status ? [] : [problem("status", `${status} (${reason})`)]),
    ...(person.due_on === dueOn ? [] : [problem("due_on", dueOn)]),
  ];
}

function fixFor({ facts }: PersonLabel): string {
  return `Correct whichever is wrong${facts ? "" : ', or add "facts" if the flat values cannot hold what decides, as draft-labels does'}`;
}

/** What is wrong with a label that has the right shape. */
export function labelProblems(label: Label, rulebook: Rulebook): Problem[] {
  if (referenceKey(label.rulebook_id) !== referenceKey(rulebook.id)) {
    const message = `is ${label.rulebook_id}, but the rulebook in use is ${rulebook.id}. ${ADVICE.rulebook}`;
    return [{ path: "rulebook_id", message }];
  }
  const seen = new Set<string>();
  return label.attesters.flatMap((person, index) => {
    const key = referenceKey(person.person_ref);
    const problems = seen.has(key)
      ? [{ path: "person_ref", message: `repeats ${person.person_ref}. Keep one entry for each person` }]
      : disagreements(person, { asAt: label.as_at_date, rulebook }, fixFor(person));
    seen.add(key);
    return problems.map(({ path, message }) => ({ path: `attesters[${index}].${path}`, message }));
  });
}

/**
 * A register's record as a label that passes the check. Somebody has `facts` only if their flat values cannot
 * hold what decides, and is `unlabelled` if their facts cannot either, as with a return dated after its register.
 */
export function draftLabel(checked: CheckedRegister): Label {
  const { attesters: records, ...record } = registerRecord(checked);
  const holds = (person: PersonLabel) => disagreements(person, checked, "").length === 0;
  const people = records.map((flat, at) =>
    [flat, { ...flat, facts: checked.register.attesters[at] as Attester }].find(holds),
  );
  const unlabelled = records.filter((_, at) => !people[at]).map(({ person_ref }) => person_ref);
  return {
    ...record,
    attesters: people.filter((person) => person !== undefined),
    ...(unlabelled.length > 0 && { unlabelled }),
  };
}

/** Something wrong on a line of a file of labels, or of a ledger. */
export interface LineProblem extends Problem {
  /** The line, counted from 1. */
  line: number;
}

/** Labels that can be graded against, or everything that is wrong with them. */
export type LabelsResult = { ok: true; labels: Label[] } | { ok: false; problems: LineProblem[] };

const NOT_CHECKED: Problem = {
  path: "",
  message:
    "is of a register that attest could not check. Write its label by hand: without one, the reader is graded only on what it can read",
};

/**
 * Reads and checks a file of labels, one register a line. Each must have the required fields and no person
 * twice, and each status and due date must be the rulebook's answer on the label's own values, or on its
 * `facts` if it has them. Extra keys are ignored.
 *
 * @param text - The file.
 * @param rulebook - The rulebook under which they were labelled.
 *
 * @example
 * ```ts
 * parseLabels('{ "register_id": "eng-1" }').ok; // => false
 * ```
 */
export function parseLabels(text: string, rulebook: Rulebook = IAR1): LabelsResult {
  const labels: Label[] = [];
  const lineOf = new Map<string, number>();
  const schema = labelSchema();
  const take = (written: Record<string, unknown>, line: number): Problem[] => {
    if (written.not_checked && !written.attesters) return [NOT_CHECKED];
    const read = readShape(schema, written);
    if (!read.ok) return read.problems;
    // Only the shape of `facts` is left unchecked here: `decide()` judges that.
    const label = read.value as Label;
    const key = JSON.stringify([label.register_id, referenceKey(label.engagement_ref)]);
    if (lineOf.has(key))
      return [{ path: "", message: `labels the register of line ${lineOf.get(key)} again. Keep one` }];
    lineOf.set(key, line);
    labels.push(label);
    return labelProblems(label, rulebook);
  };

  const lines = shapedLines(v.looseObject({}), text);
  if (lines.length === 0) {
    return {
      ok: false,
      problems: [{ line: 1, path: "", message: "is blank. Give a line for each register" }],
    };
  }
  const problems = lines.flatMap(([line, read]) =>
    (read.ok ? take(read.value, line) : read.problems).map((problem) => ({ line, ...problem })),
  );
  return problems.length === 0 ? { ok: true, labels } : { ok: false, problems };
}
