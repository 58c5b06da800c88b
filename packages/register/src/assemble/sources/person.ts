// Makes one person's facts of what several sources state about them.
import type { IsoDate } from "@attest/rulebook";
import { groupBy, sortedJson } from "@attest/rulebook/internal";
import { shortened } from "../../model/characters.js";
import { cellKey } from "../../model/layout-sources.js";
import { isListing } from "../../model/owners.js";
import { firstPlace, type Origin, placeName } from "../../model/place.js";
import { isFormOf, looksOf, referenceKey } from "../../model/references.js";
import type { RowStatement } from "../../model/stated-sources.js";
import {
  type ChangeStatement,
  dayStated,
  type IdentityStatement,
  type PersonStatement,
  type StatedDate,
  type UnreadStatement,
} from "../../model/statement.js";

function isJoining(statement: RowStatement): statement is ChangeStatement {
  return (
    statement.type === "change" && (statement.kind === "joined" || statement.kind === "joined_mid_cycle")
  );
}

function isLeaving(statement: RowStatement): statement is ChangeStatement {
  return statement.type === "change" && statement.kind === "role_vacated";
}

function hasRole(statement: RowStatement): boolean {
  return isListing(statement) && statement.role !== null;
}

/** An undated change sorts before every day. */
function dayOf({ on }: ChangeStatement): IsoDate {
  return dayStated(on) ?? "";
}

function byDay(a: ChangeStatement, b: ChangeStatement): number {
  return dayOf(a).localeCompare(dayOf(b));
}

/** Two names under one reference are two people, unless one is the other written another way. */
function twoNames(
  facts: readonly RowStatement[],
  listsPeople: (origin: Origin) => boolean,
): UnreadStatement[] {
  const named = facts.filter(
    (each): each is IdentityStatement => each.type === "identity" && each.name !== null,
  );
  const [first, ...rest] = named.length > 1 ? named.filter(({ origin }) => listsPeople(origin)) : [];
  if (!first) return [];
  const known = first.name ?? "";
  const looks = looksOf(referenceKey(known));
  const isSame = (name: string) =>
    looksOf(referenceKey(name)).some((look) => looks.includes(look)) || isFormOf(name, known);
  const other = rest.find(({ name }) => !isSame(name ?? ""));
  if (!other) return [];
  const { ref } = other;
  const [one, another] = [first, other].map((each) => placeName(firstPlace(each.origin)));
  const message = `${ref} is "${shortened(other.name ?? "")}" here, and "${shortened(known)}" on ${one}. Give two people different references, or correct the name.`;
  return [duplicate(other, message, `${one} and ${another} give two names`)];
}

/** Two rows of one file with two hirings, and no leaving between them, may be of two people with one reference. */
function twoJoinings(facts: readonly RowStatement[]): UnreadStatement[] {
  const joinings = facts
    .filter(isJoining)
    .filter(({ isHire }) => isHire)
    .sort(byDay);
  if (joinings.length < 2) return [];
  const leavings = facts.filter(isLeaving).map(dayOf);
  for (const [at, later] of joinings.entries()) {
    const earlier = joinings[at - 1];
    if (!earlier?.on || dayOf(earlier) === dayOf(later)) continue;
    const [one, other] = [firstPlace(earlier.origin), firstPlace(later.origin)];
    if (one.file !== other.file) continue;
    if (leavings.some((left) => dayOf(earlier) <= left && left <= dayOf(later))) continue;
    const message = `${later.ref} joined on ${dayOf(later)} here, and on ${dayOf(earlier)} on ${placeName(one)}, and did not leave between. Give the day that they left, or give two people different references.`;
    return [duplicate(later, message, `${placeName(one)} and ${placeName(other)} give two joinings`)];
  }
  return [];
}

function duplicate({ ref, origin }: PersonStatement, message: string, detail: string): UnreadStatement {
  return {
    type: "unread",
    origin,
    fault: { code: "duplicate_person", message },
    refs: [ref],
    fields: ["role"],
    detail,
  };
}

/** The signs that two people share a reference, in the firm's facts about it and in those of each engagement. */
export function duplicates(
  firm: RowStatement[],
  engagements: readonly RowStatement[][],
  listsPeople: (origin: Origin) => boolean,
): UnreadStatement[] {
  const names = twoNames(engagements.length > 0 ? [firm, ...engagements].flat() : firm, listsPeople);
  return names.length > 0 ? names : twoJoinings(firm);
}

/**
 * The error for somebody whose rows say that they are in post and whose dates say that they are not, or the reverse.
 * Only the latest day that is spoken of counts. With no day at all, their last joining or leaving does.
 */
export function postBelied(
  rows: readonly RowStatement[],
  facts: readonly RowStatement[],
  asAt: IsoDate | undefined,
): UnreadStatement[] {
  const said = rows.filter(
    (each): each is IdentityStatement => each.type === "identity" && each.inPost !== undefined,
  );
  if (said.length === 0) return [];
  const latest = said
    .map(({ inPost }) => inPost?.on)
    .sort()
    .at(-1);
  const ofDay = said.filter(({ inPost }) => inPost?.on === latest);
  // A rehire has a row for each spell, of which only one is in post.
  const { ref, origin, inPost } = ofDay.find((each) => each.inPost?.is) ?? (ofDay[0] as IdentityStatement);
  const day = latest ?? asAt;
  const movements = [...facts.filter(isJoining), ...facts.filter(isLeaving)].sort(byDay);
  const last = movements.findLast((each) => day === undefined || dayOf(each) <= day);
  const isInPost = last ? isJoining(last) : !movements[0] || isLeaving(movements[0]);
  // On their last day, either is true.
  if (isInPost === inPost?.is || (last && isLeaving(last) && dayOf(last) === day)) return [];
  const next = movements.find((each) => dayOf(each) > (day ?? "9999"));
  const dates = isInPost
    ? next && isLeaving(next)
      ? `they do not leave until ${dayOf(next)}`
      : "nothing gives the day that they left"
    : last
      ? `they left on ${dayOf(last) || "a day that is not given"}`
      : `they do not join until ${dayOf(next as ChangeStatement)}`;
  const message = `This row says that "${ref}" is ${isInPost ? "not " : ""}in post, but ${dates}. Correct their status, or the days that they joined and left.`;
  const detail = `their status on ${placeName(firstPlace(origin))} disagrees with their dates`;
  return [
    {
      type: "unread",
      origin,
      fault: { code: "unreadable_line", message },
      refs: [ref],
      fields: ["rosterEvents"],
      detail,
    },
  ];
}

/** What reports carry about somebody comes from the row of their present role, and not from that of an earlier one. */
export function withPresentDetails(facts: RowStatement[]): RowStatement[] {
  const carried = facts.filter((each) => each.type === "identity" && each.details);
  if (carried.length < 2) return facts;
  // A row is later if it has not ended, and then if it began later.
  const ranks = new Map(facts.filter(isListing).map(({ origin }) => [origin, { end: "9999", start: "" }]));
  for (const each of facts) {
    const rank = ranks.get(each.origin);
    if (!rank) continue;
    if (each.type === "datedRole")
      Object.assign(rank, { end: dayStated(each.until) ?? rank.end, start: dayStated(each.from) ?? "" });
    else if (isJoining(each)) rank.start ||= dayOf(each);
    else if (isLeaving(each) && rank.end === "9999") rank.end = dayOf(each);
  }
  const rankOf = ({ origin }: RowStatement) =>
    ranks.has(origin) && Object.values(ranks.get(origin) ?? {}).join();
  const isLater = (a: RowStatement, b: RowStatement) =>
    firstPlace(a.origin).file === firstPlace(b.origin).file && rankOf(b) && rankOf(a) > rankOf(b);
  const latest = carried.filter(rankOf).reduce((a, b) => (isLater(b, a) ? b : a), carried[0] as RowStatement);
  return facts.map((each) =>
    each.type === "identity" && isLater(latest, each) ? { ...each, details: undefined } : each,
  );
}

/** A rehire has a row for each spell. The role on the row of an earlier spell ended with that spell. */
export function withSpells(facts: RowStatement[]): RowStatement[] {
  const roles = facts.filter((each) => each.type === "roster" && each.role !== null);
  if (roles.length < 2) return facts;
  const rows = new Set(roles.map(({ origin }) => origin));
  const joinings = facts.filter(isJoining).filter(({ origin }) => rows.has(origin));
  const last = joinings.sort(byDay).at(-1);
  const leavings = facts
    .filter(isLeaving)
    .filter((each) => last && each.origin !== last.origin && dayOf(each) <= dayOf(last));
  const ends = new Map(leavings.map(({ origin, on }) => [origin, on]));
  const present = roles.find(({ origin }) => origin === last?.origin);
  return facts.map((each) => {
    const until = ends.get(each.origin);
    if (!until || each.type !== "roster" || (present?.type === "roster" && present.role === each.role))
      return each;
    return { type: "datedRole", ref: each.ref, origin: each.origin, role: each.role, from: null, until };
  });
}

/** The firm's facts about somebody, less the role and the joining that an engagement gives in their place. */
export function onEngagement(firm: readonly RowStatement[], own: readonly RowStatement[]): RowStatement[] {
  const replacesRole = own.some(hasRole);
  const joined = own.filter(isJoining).map(dayOf).sort().at(-1);
  const leavings = joined === undefined ? [] : firm.filter(isLeaving).map(dayOf);
  // Without their return to the firm, somebody who left it while on the engagement would stay gone.
  const isReturn = (day: IsoDate) => leavings.some((left) => (joined as IsoDate) <= left && left <= day);
  const kept = firm.filter((each) => joined === undefined || !isJoining(each) || isReturn(dayOf(each)));
  const withoutRole = (each: RowStatement): RowStatement | [] =>
    each.type === "datedRole" ? [] : each.type === "roster" ? { ...each, role: null } : each;
  return [...(replacesRole ? kept.flatMap(withoutRole) : kept), ...own];
}

/** Whether an engagement gives somebody a role, a joining or a leaving, or may be meant to. */
export function hasOwnTerms(own: readonly RowStatement[]): boolean {
  const mayHave = ({ fields }: UnreadStatement) => fields.includes("role") || fields.includes("rosterEvents");
  return own.some((each) =>
    each.type === "unread" ? mayHave(each) : hasRole(each) || isJoining(each) || isLeaving(each),
  );
}

/** Equal for statements of one fact. */
function factKey(statement: RowStatement): string | undefined {
  const day = (date: StatedDate | null | undefined) => dayStated(date ?? null);
  const text = (words: unknown) => (typeof words === "string" ? cellKey(words) : (words ?? null));
  switch (statement.type) {
    case "return": {
      const { filedOn, coversTo, declared, kind, answers } = statement;
      const answered = Object.entries(answers ?? {}).map(([question, answer]) => [question, text(answer)]);
      return sortedJson([
        0,
        day(filedOn),
        day(coversTo),
        text(declared),
        text(kind),
        Object.fromEntries(answered),
      ]);
    }
    case "holding":
      return JSON.stringify([
        1,
        text(statement.relationship),
        day(statement.acquiredOn),
        day(statement.disposedOn),
      ]);
    case "change":
      return JSON.stringify([
        2,
        statement.kind,
        day(statement.on),
        day(statement.until),
        text(statement.note),
        text(statement.returnKind),
      ]);
    case "resolution": {
      const { closes, endsOn, about, on, by, kind, until } = statement;
      return JSON.stringify([3, closes, day(endsOn), text(about), day(on), text(by), text(kind), day(until)]);
    }
    case "event":
      return JSON.stringify([4, text(statement.name), day(statement.on)]);
    case "concern":
      return JSON.stringify([5, text(statement.about), day(statement.on)]);
    default:
      return undefined;
  }
}

/** The same fact in two exports is one fact, with both rows. So is a joining that each of somebody's rows repeats. */
export function withoutRepeats(facts: RowStatement[], mayRepeat: ReadonlySet<string>): RowStatement[] {
  const candidates = facts.filter(({ type }) => mayRepeat.has(type));
  if (candidates.length < 2) return facts;
  const merged = new Map<RowStatement, RowStatement | []>();
  for (const [first, ...same] of groupBy(candidates, (each) => factKey(each) ?? "").values()) {
    const { file, sheet, line } = firstPlace(first.origin);
    const repeats = same.filter(({ type, origin }) => {
      const other = firstPlace(origin);
      return type === "change" || other.file !== file || other.sheet !== sheet || other.line === line;
    });
    if (repeats.length === 0) continue;
    const others = repeats.map(({ origin }) => firstPlace(origin));
    merged.set(first, { ...first, origin: [firstPlace(first.origin), ...others] });
    for (const each of repeats) merged.set(each, []);
  }
  return merged.size === 0 ? facts : facts.flatMap((each) => merged.get(each) ?? each);
}
