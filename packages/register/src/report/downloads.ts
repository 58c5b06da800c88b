// What a firm's dated downloads show: which were read, what changed, and what was inferred from them.
import { counted } from "@attest/rulebook/internal";
import type { Outcome } from "../check/outcome.js";
import type { Downloads, ListedPerson, RoleChange } from "../model/downloads.js";
import { personInWords } from "./wording.js";

/** One thing that a firm's downloads show. */
export interface DownloadNote {
  /** The kind of thing, such as `Went since 2026-02-09`. Notes of one kind stand together. */
  what: string;
  /** The person, source or days that it is about. */
  who: string;
  /** What else there is to say. It may be empty. */
  detail: string;
  /** All three as a sentence. */
  sentence: string;
}

function note(what: string, who: string, detail: string): DownloadNote {
  return { what, who, detail, sentence: `${what}: ${who}${detail && `, ${detail}`}.` };
}

function whoOf({ ref, name, engagement }: ListedPerson): string {
  return personInWords(ref, name) + (engagement === null ? "" : ` on ${engagement}`);
}

function changeOf({ earlierRole, role, lastSeenOn, firstSeenOn }: RoleChange): string {
  return `${earlierRole} on ${lastSeenOn} and ${role} on ${firstSeenOn}`;
}

/**
 * Says which of a firm's downloads were read, how old any source from an earlier one is, who appeared, went or
 * changed role between the last two, and each earlier role that was inferred. It is empty if there were no downloads.
 */
export function downloadNotesOf(outcomes: readonly Outcome[]): DownloadNote[] {
  return notesOn(outcomes.flatMap((outcome) => (outcome.ok && outcome.register.downloads) || [])[0]);
}

export function notesOn(downloads: Downloads | undefined): DownloadNote[] {
  if (!downloads) return [];
  const { read, older, appeared, went, changedRole, inferredRoles } = downloads;
  const days = read.map(({ day }) => day);
  const since = `since ${days.at(-2)}`;
  return [
    note(
      "Read",
      counted(days.length, "download"),
      days.length > 1 ? `from ${days[0]} to ${days.at(-1)}` : `of ${days[0]}`,
    ),
    ...older.map(({ source, day, daysOld }) =>
      note("From an earlier download", source, `of ${day}, which is ${counted(daysOld, "day")} old`),
    ),
    ...appeared.map((person) => note(`Appeared ${since}`, whoOf(person), person.role ?? "")),
    ...went.map((person) => note(`Went ${since}`, whoOf(person), person.role ?? "")),
    ...changedRole.map((change) => note(`Changed role ${since}`, whoOf(change), `now ${change.role}`)),
    ...inferredRoles.map((change) => note("Earlier role inferred", whoOf(change), changeOf(change))),
  ];
}
