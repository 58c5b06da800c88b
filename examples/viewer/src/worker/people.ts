// The list of people, a screenful at a time.
import { entryOf, owedInWords, type PersonEntry, rowOf, STATUSES } from "@attest/register/report";
import type { Status } from "@attest/rulebook";
import type { Run } from "./check.js";
import { pageOf } from "./page.js";
import { search, searchTextOf } from "./search.js";

/** The figures of the headline, and everybody. */
const GROUPS = {
  everyone: () => true,
  toChase: ({ toChase }) => toChase,
  comingDue: ({ toChase, comingDue }) => !toChase && comingDue.length > 0,
  notDecided: ({ notDecided }) => notDecided,
  forReview: ({ forReview }) => forReview,
} satisfies Record<string, (entry: PersonEntry) => boolean>;

export type Group = keyof typeof GROUPS;

export interface PeopleQuery {
  group: Group;
  status: Status | "";
  search: string;
  page: number;
}

/** Finds the same person again after another check of the same files. */
export interface PersonKey {
  outcome: number;
  index: number;
  ref: string;
}

export type Listing = ReturnType<typeof listPeople>;
export type ListedPerson = ReturnType<typeof listedPersonOf>;

export function entryAt({ outcomes, reportOptions }: Run, key: PersonKey): PersonEntry | undefined {
  const checked = outcomes[key.outcome];
  const isThere = checked?.ok && checked.decisions[key.index]?.ref === key.ref;
  return isThere ? entryOf(checked, key.index, reportOptions) : undefined;
}

/** What tells this register from the others of the check, and no more. */
function registerLabelOf({ outcomes }: Run, { checked }: PersonEntry): string[] {
  const { register, rulebook, rulebookSha256 } = checked;
  const all = outcomes.filter((outcome) => outcome.ok);
  const otherRulebooks = all.filter((other) => other.rulebookSha256 !== rulebookSha256);
  const namesakes = all.filter((other) => other.register.engagementRef === register.engagementRef);
  return [
    namesakes.length < all.length && register.engagementRef,
    namesakes.some((other) => other.register.source !== register.source) && register.source,
    otherRulebooks.length > 0 && rulebook.id,
    otherRulebooks.some((other) => other.rulebook.id === rulebook.id) &&
      (rulebook.version ?? rulebookSha256.slice(0, 8)),
    register.extraction && "read by a model",
  ].filter((part) => typeof part === "string");
}

function listedPersonOf(run: Run, entry: PersonEntry) {
  const { checked, index, decision, name, roleAsWritten, standing, why, next, owed, comingDue, cautions } =
    rowOf(entry);
  return {
    key: { outcome: run.outcomes.indexOf(checked), index, ref: decision.ref } satisfies PersonKey,
    name,
    role: roleAsWritten,
    register: registerLabelOf(run, entry),
    standing,
    dueOn: entry.toChase || standing === "not_yet_due" ? decision.dueOn : null,
    why,
    next,
    owed: owed.length > 1 ? owedInWords(owed) : "",
    comingDue: standing === "not_yet_due" ? "" : owedInWords(comingDue),
    cautions,
  };
}

const searchTexts = new WeakMap<PersonEntry, string>();

function textOf(entry: PersonEntry): string {
  const { decision, name, alsoKnownAs, roleAsWritten, details, checked } = entry;
  const text =
    searchTexts.get(entry) ??
    searchTextOf([
      decision.ref,
      name,
      ...alsoKnownAs,
      roleAsWritten,
      decision.role,
      checked.register.engagementRef,
      ...Object.values(details),
    ]);
  searchTexts.set(entry, text);
  return text;
}

function countsOf<Key extends string>(
  keys: readonly Key[],
  count: (key: Key) => number,
): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, count(key)])) as Record<Key, number>;
}

/** Each count is of the rows that choosing it would show, so it follows the search. */
export function listPeople(run: Run, query: PeopleQuery) {
  const found = search(run.entries, textOf, query.search);
  const inGroup = found.filter(GROUPS[query.group]);
  const withStatus = (status: Status) => inGroup.filter(({ standing }) => standing === status);
  const shown = query.status ? withStatus(query.status) : inGroup;
  return {
    groups: countsOf(Object.keys(GROUPS) as Group[], (group) => found.filter(GROUPS[group]).length),
    statuses: countsOf(STATUSES, (status) => withStatus(status).length),
    page: pageOf(shown, query.page, (entry) => listedPersonOf(run, entry)),
  };
}
