import { explain } from "@attest/rulebook";
import type { CellObject } from "write-excel-file/universal";
import type { Outcome } from "../../check/outcome.js";
import {
  type AuditFile,
  chasingCaution,
  type Entry,
  errorNotice,
  originOf,
  reasonsToReview,
  whyNotChecked,
} from "../audit-file.js";
import { needsReview, sourceLinesOf } from "../row.js";
import { placeOf } from "../wording.js";
import { date, ERROR, status, text } from "./cells.js";
import { type Column, list, widthFor } from "./list.js";
import type { Sheet } from "./workbook.js";

function whoColumns({ everyone, outcomes }: AuditFile): Column<Entry>[] {
  return [
    {
      title: "Person",
      width: widthFor(everyone.map(({ decision }) => decision.ref)),
      cell: ({ decision }) => text(decision.ref, { fontWeight: "bold" }),
    },
    {
      title: "Engagement",
      width: widthFor(outcomes.map((outcome) => originOf(outcome).engagementRef)),
      cell: ({ checked }) => text(checked.register.engagementRef),
    },
    {
      title: "Role",
      width: widthFor(everyone.map(({ decision }) => decision.role)),
      cell: ({ decision }) => text(decision.role),
    },
    { title: "Status", width: 20, cell: ({ decision }) => status(decision.status) },
  ];
}

function source({ checked: { register }, index }: Entry): string[] {
  const lines = sourceLinesOf(register, index);
  if (!register.extraction) return [[register.source, ...lines.map(placeOf)].join(", ")];
  const { model, source } = register.extraction;
  return [
    `Read by a model (${model}) from ${source}`,
    ...lines.map((line) => `${placeOf(line)}: ${line.text}`),
  ];
}

function sourceColumn({ registers }: AuditFile): Column<Entry> {
  const width = registers.some(({ register }) => register.extraction) ? 70 : 34;
  return { title: "Source", width, cell: (entry) => text(source(entry)) };
}

function nextStepColumn(file: AuditFile): Column<Entry> {
  return {
    title: "Next step",
    width: 40,
    cell: (entry) => {
      const { nextStep } = explain(entry.decision);
      const caution = chasingCaution(file, entry);
      return text(caution ? [nextStep, caution] : nextStep);
    },
  };
}

function standingColumns(file: AuditFile): Column<Entry>[] {
  return [
    ...whoColumns(file),
    { title: "Due", width: 14, cell: ({ decision }) => date(decision.dueOn) },
    { title: "Grace ends", width: 14, cell: ({ decision }) => date(decision.graceEndsOn) },
    { title: "Why", width: 52, cell: ({ decision }) => text(explain(decision).summary) },
    nextStepColumn(file),
  ];
}

export function worklistSheets(file: AuditFile): Sheet[] {
  return list("Worklist", [...standingColumns(file), sourceColumn(file)], file.worklist);
}

export function everyoneSheets(file: AuditFile): Sheet[] {
  const columns: Column<Entry>[] = [
    ...standingColumns(file),
    {
      title: "Findings",
      width: 40,
      cell: ({ decision }) => text(explain(decision).findings.map(({ sentence }) => sentence)),
    },
    { title: "Needs review", width: 14, cell: ({ decision }) => text(needsReview(decision) ? "Yes" : "No") },
    { title: "As at", width: 14, cell: ({ decision }) => date(decision.asAt) },
    sourceColumn(file),
  ];
  return list("Everyone", columns, file.everyone);
}

/** The cells of a register that needs review as a whole, by the title of their column. */
function registerCells(outcome: Outcome): Record<string, CellObject> {
  const { source, engagementRef } = originOf(outcome);
  return {
    Person: text("(whole register)"),
    Engagement: text(engagementRef),
    Status: text(outcome.ok ? "Has errors" : "Not checked", { fontWeight: "bold", ...ERROR }),
    Why: text(outcome.ok ? errorNotice(outcome) : whyNotChecked(outcome)),
    Source: text(source),
  };
}

/** What was not checked or not read in full comes first, and then the people. */
export function reviewSheets(file: AuditFile): Sheet[] {
  const ofPeople: Column<Entry>[] = [
    ...whoColumns(file),
    { title: "Why", width: 70, cell: ({ decision }) => text(reasonsToReview(decision)) },
    nextStepColumn(file),
    sourceColumn(file),
  ];
  const columns = ofPeople.map(
    ({ title, width, cell }): Column<Entry | Outcome> => ({
      title,
      width,
      cell: (item) => ("decision" in item ? cell(item) : (registerCells(item)[title] ?? text(null))),
    }),
  );
  return list("Needs review", columns, [
    ...file.failures,
    ...file.registers.filter(errorNotice),
    ...file.toReview,
  ]);
}
