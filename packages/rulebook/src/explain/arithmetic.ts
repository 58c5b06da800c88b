import type { CycleKind } from "../decision.js";
import type { Known } from "./known.js";
import { dueInWords, periodInWords } from "./phrases.js";

const COUNTS_FROM: Record<CycleKind, string> = {
  recorded: "the cycle opened",
  joining: "they joined",
  period: "the period's end",
  leaving: "they left",
};

export function arithmeticInWords({ arithmetic, graceEndsOn }: Known): string[] {
  const { kind, countsFrom, due, dueByRule, rolledTo, extendedTo, grace } = arithmetic;
  const steps = [
    `The return is due ${due.on ? "on " : ""}${dueInWords(due)} ${COUNTS_FROM[kind]} on ${countsFrom}: ${dueByRule}.`,
  ];
  if (rolledTo) steps.push(`That is not a working day, so it moves to ${rolledTo}.`);
  if (extendedTo) steps.push(`An extension raises it to ${extendedTo}.`);
  const withGrace = grace.months || grace.days ? `${periodInWords(grace)} of` : "no";
  steps.push(`With ${withGrace} grace, the last day to file in time is ${graceEndsOn}.`);
  return steps;
}
