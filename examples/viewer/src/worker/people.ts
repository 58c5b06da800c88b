import type { CheckedRegister, Outcome } from "@attest/register/files";
import { byUrgency, totalsOf } from "@attest/register/report";
import { type Decision, explain, isOnWorklist, needsOwnerReview, type Status } from "@attest/rulebook";
import { pageOf } from "./page.js";

/** One person on one register. */
export interface Person {
  /** Their place among everybody, the most urgent first. */
  id: number;
  checked: CheckedRegister;
  /** Their place on the roster. */
  index: number;
  decision: Decision;
}

export type Filter = "everyone" | "worklist" | "review" | Status;

export interface PeopleQuery {
  filter: Filter;
  search: string;
  page: number;
}

export type Overview = ReturnType<typeof overviewOf>;
export type PersonRow = ReturnType<typeof rowOf>;

export function peopleOf(outcomes: readonly Outcome[]): Person[] {
  return outcomes
    .filter((outcome) => outcome.ok)
    .flatMap((checked) => checked.decisions.map((decision, index) => ({ checked, index, decision })))
    .sort((a, b) => byUrgency(a.decision, b.decision))
    .map((person, id) => ({ ...person, id }));
}

function passes({ decision }: Person, filter: Filter): boolean {
  if (filter === "worklist") return isOnWorklist(decision.status);
  if (filter === "review") return needsOwnerReview([decision]);
  return filter === "everyone" || filter === decision.status;
}

export function overviewOf(outcomes: readonly Outcome[], people: readonly Person[]) {
  const registers = outcomes.filter((outcome) => outcome.ok);
  return {
    ...totalsOf(outcomes),
    peopleToReview: people.filter((person) => passes(person, "review")).length,
    days: [...new Set(registers.map(({ asAt }) => asAt))].sort(),
    registersWithErrors: registers.filter(hasErrors).length,
  };
}

export function hasErrors({ diagnostics }: Outcome): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** Case, accents and the underscores of roles make no difference to a search. */
function searchable(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();
}

function mentions({ decision, checked }: Person, words: readonly string[]): boolean {
  const text = searchable(`${decision.ref} ${decision.role ?? ""} ${checked.register.engagementRef}`);
  return words.every((word) => text.includes(word));
}

function rowOf({ id, decision, checked }: Person) {
  const { ref, role, status, dueOn } = decision;
  const { summary, nextStep, findings } = explain(decision);
  const toReview = findings.filter(({ review }) => review).map(({ sentence }) => sentence);
  const { engagementRef, extraction } = checked.register;
  return {
    id,
    ref,
    role,
    status,
    dueOn,
    summary,
    nextStep,
    toReview,
    hasRegisterErrors: hasErrors(checked),
    engagementRef,
    isModelRead: Boolean(extraction),
  };
}

export function listPeople(people: readonly Person[], { filter, search, page }: PeopleQuery) {
  const words = searchable(search).match(/\S+/g);
  const found = people.filter((person) => passes(person, filter) && (!words || mentions(person, words)));
  return pageOf(found, page, rowOf);
}
