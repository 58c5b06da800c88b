// Why a resolution, an extension or a waiver that somebody recorded does nothing. Only the rules can say.
import { toIso, toIsoOrNull } from "./dates/day.js";
import { type Examination, examine } from "./decide.js";
import { listed, quoted } from "./explain/phrases.js";
import type { AttesterInput } from "./facts/attester.js";
import type { Change, CheckedResolution } from "./facts/entries.js";
import { isOwnKind } from "./facts/person.js";
import { readFacts } from "./facts/read.js";
import { canBeClosed } from "./findings/find.js";
import { type Raised, resolutionsNaming } from "./findings/matters.js";
import { type DecideOptions, settingsOf } from "./options.js";
import { groupBy } from "./values.js";

type NoEffect =
  | "no_kind"
  | "other_kind"
  | "set_aside"
  | "no_such_matter"
  | "cannot_close"
  | "before_matter"
  | "ran_out"
  | "closed_already"
  | "moves_no_date";

/** A resolution, an extension or a waiver that does nothing under one rulebook. */
export interface WithoutEffect {
  field: "resolutions" | "rosterEvents";
  /** Its place in that list of the attester. */
  index: number;
  why: NoEffect;
  sentence: string;
  /** The place in the decision's `matters` of the matter that it names, if there is one. */
  matter?: number;
}

type Cause = Omit<WithoutEffect, "field" | "index">;

const NAMES_QUOTED = 5;

function whyUnseen(
  noun: string,
  kind: string | null,
  on: number | null,
  { person }: Examination,
): Cause | null {
  const { policy, asAt } = person;
  if (!isOwnKind(kind, noun === "waiver", policy)) {
    return kind === null
      ? {
          why: "no_kind",
          sentence: `This ${noun} does not say which kind of return it is for. Record its kind.`,
        }
      : {
          why: "other_kind",
          sentence: `This ${noun} is for the kind "${kind}", which rulebook ${policy.id} is not about.`,
        };
  }
  if ((on ?? asAt) <= asAt) return null;
  return {
    why: "set_aside",
    sentence: `This ${noun} is dated ${toIsoOrNull(on)}, after the day of the check.`,
  };
}

function noSuchMatter(alike: readonly Raised[] | undefined): Cause {
  const why = "no_such_matter";
  if (!alike) return { why, sentence: "They have no matter of the kind that this resolution closes." };
  const names = alike
    .slice(0, NAMES_QUOTED)
    .map(({ endsOn, about }) => toIsoOrNull(endsOn) ?? quoted(about?.text ?? ""));
  const all = listed(alike.length > NAMES_QUOTED ? [...names, "others"] : names);
  const sentence = alike[0]?.about
    ? `This resolution is about something else than their matters of that kind, which are about ${all}.`
    : `This resolution gives another period end than their matters of that kind, which end on ${all}.`;
  return { why, sentence };
}

function whyNotClosing(
  { on, until }: CheckedResolution,
  matter: Raised,
  { person, inquiry }: Examination,
): Cause {
  if (!canBeClosed(matter, inquiry))
    return { why: "cannot_close", sentence: "No resolution closes this matter while a fact cannot be read." };
  if (on < matter.since) {
    const sentence = `This resolution is dated ${toIso(on)}, and the matter last arose after that, on ${toIso(matter.since)}.`;
    return { why: "before_matter", sentence };
  }
  if (until !== null && until < person.asAt)
    return { why: "ran_out", sentence: `This resolution closed the matter only until ${toIso(until)}.` };
  return { why: "closed_already", sentence: "Another resolution has closed the matter already." };
}

function resolutionCauses(
  resolutions: readonly CheckedResolution[],
  examination: Examination,
): (Cause | null)[] {
  const { person, matters } = examination;
  const naming = resolutionsNaming(person.resolutions);
  const placeOf = new Map(
    matters.flatMap((matter, place) => naming(matter).map((each) => [each, place] as const)),
  );
  const closing = new Set(matters.map(({ closedBy }) => closedBy));
  const byCode = groupBy(matters, ({ code }) => code);
  return resolutions.map((each) => {
    if (closing.has(each)) return null;
    const place = placeOf.get(each);
    if (place !== undefined)
      return { ...whyNotClosing(each, matters[place] as Raised, examination), matter: place };
    return (
      whyUnseen("resolution", each.kind, each.on, examination) ??
      noSuchMatter(byCode.get(each.resolution.closes))
    );
  });
}

function concessionCauses(changes: readonly Change[], examination: Examination): (Cause | null)[] {
  const { person, owed } = examination;
  const targetOf = person.policy.schedule.extensionTarget(owed);
  return changes.map((change) => {
    const { kind, returnKind, on, until } = change;
    // A waiver that is still to come is leave that has been booked.
    if (kind === "waived") return whyUnseen("waiver", returnKind, null, examination);
    if (kind !== "extended") return null;
    const unseen = whyUnseen("extension", returnKind, on, examination);
    const cycle = targetOf(change);
    if (unseen || (cycle && until > cycle.dueUnextended)) return unseen;
    const sentence = cycle
      ? `This extension is until ${toIso(until)}, and the nearest return is not due before ${toIso(cycle.dueUnextended)} anyway.`
      : "They owe no return that this extension could be for.";
    return { why: "moves_no_date", sentence };
  });
}

/** Where gate 2 decided, matters and due dates are not worked out, so only a record's kind and date are judged. */
export function withoutEffect(attester: AttesterInput, options: DecideOptions): WithoutEffect[] {
  const settings = settingsOf(options);
  const facts = readFacts(attester, settings.policy);
  const examination = examine(facts, settings);
  const isJudged = ({ why }: Cause) =>
    examination.verdict.gate !== 2 || (why !== "no_such_matter" && why !== "moves_no_date");
  const placed = (field: WithoutEffect["field"], causes: (Cause | null)[]) =>
    causes.flatMap((cause, index) => (cause && isJudged(cause) ? { field, index, ...cause } : []));
  return [
    ...placed("resolutions", resolutionCauses(facts.resolutions, examination)),
    ...placed("rosterEvents", concessionCauses(facts.rosterEvents, examination)),
  ];
}
