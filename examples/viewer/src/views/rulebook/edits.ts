// The changes that the page can make to a rulebook. Each leaves the rest of it as it was.
import type { Due, IsoDate, RoleRule, RulebookData } from "@attest/rulebook";
import { comparable, comparableRole } from "@attest/rulebook/internal";

function withRoles(data: RulebookData, change: (rule: RoleRule, name: string) => RoleRule): RulebookData {
  const roles = Object.entries(data.roles).map(([name, rule]) => [name, change(rule, name)]);
  return { ...data, roles: Object.fromEntries(roles) };
}

/** A job title that is a role's own name cannot stand for another role. */
export function isRoleName(data: RulebookData, title: string): boolean {
  return Object.keys(data.roles).some((name) => comparableRole(name) === comparableRole(title));
}

/** Makes a job title another name for a role, or for none if `role` is `""`. */
export function withTitle(data: RulebookData, title: string, role: string): RulebookData {
  return withRoles(data, ({ aliases = [], ...rule }, name) => {
    const kept = aliases.filter((alias) => comparableRole(alias) !== comparableRole(title));
    if (name === role) kept.push(title);
    return kept.length > 0 ? { ...rule, aliases: kept } : rule;
  });
}

export function hasKind({ kinds = [] }: Pick<RulebookData, "kinds">, kind: string): boolean {
  return kinds.some((each) => comparableRole(each) === comparableRole(kind));
}

export function withKind(
  { kinds = [], ...data }: RulebookData,
  kind: string,
  isWanted: boolean,
): RulebookData {
  const kept = kinds.filter((each) => comparableRole(each) !== comparableRole(kind));
  if (isWanted) kept.push(kind);
  return kept.length > 0 ? { ...data, kinds: kept } : data;
}

function acceptedFor({ questions = {} }: RulebookData, question: string): readonly string[] {
  return Object.entries(questions).find(([each]) => comparable(each) === comparable(question))?.[1] ?? [];
}

export function asks(data: RulebookData, question: string): boolean {
  return acceptedFor(data, question).length > 0;
}

export function accepts(data: RulebookData, question: string, answer: string): boolean {
  return acceptedFor(data, question).some((each) => comparable(each) === comparable(answer));
}

/** Says whether an answer needs no review. A question that is left with no such answer is no longer asked. */
export function withAnswer(
  was: RulebookData,
  question: string,
  answer: string,
  isInOrder: boolean,
): RulebookData {
  const { questions = {}, ...data } = was;
  const accepted = acceptedFor(was, question).filter((each) => comparable(each) !== comparable(answer));
  if (isInOrder) accepted.push(answer);
  const kept = Object.entries(questions).filter(([each]) => comparable(each) !== comparable(question));
  if (accepted.length > 0) kept.push([question, accepted]);
  return kept.length > 0 ? { ...data, questions: Object.fromEntries(kept) } : data;
}

export function withDue(data: RulebookData, role: string, due: Due): RulebookData {
  return withRoles(data, (rule, name) => (name === role ? { ...rule, due } : rule));
}

export function withFirstDay(data: RulebookData, trackedFrom: IsoDate): RulebookData {
  return data.recurring ? { ...data, recurring: { ...data.recurring, trackedFrom } } : data;
}

export function withPeriodEnd(data: RulebookData, day: string): RulebookData {
  return data.recurring ? { ...data, recurring: { ...data.recurring, periodsEnd: [day] } } : data;
}

/** It is the firm's policy, and not an illustration, only once they say so. */
export function withStanding({ illustrative: _, ...data }: RulebookData, isPolicy: boolean): RulebookData {
  return isPolicy ? data : { ...data, illustrative: true };
}
