import { isOnWorklist } from "@attest/rulebook";
import type { RegisterFacts } from "../model/register.js";
import { AS_AT_DAYS, dateOf } from "./calendar.js";
import { CASES, type Case } from "./cases.js";
import { type NoteKind, writeNote } from "./notes.js";
import { buildPerson, type Person } from "./person.js";
import type { Random } from "./random.js";
import type { PlainAttester } from "./scene.js";
import { references } from "./vocabulary.js";

export interface PlainFacts extends RegisterFacts {
  asAt: string;
  attesters: PlainAttester[];
}

/** A register before it is written in any style. */
export interface Plan {
  facts: PlainFacts;
  people: Person[];
}

const needsChasing = ({ expected }: Person) => isOnWorklist(expected.status);

function casesWhere(isWanted: (expected: Case) => boolean): string[] {
  return Object.entries(CASES).flatMap(([name, expected]) => (isWanted(expected) ? name : []));
}

/** A note that misleads says the opposite of the facts. */
function noteKind(people: readonly Person[], random: Random): NoteKind {
  const isBad = people.some((person) => needsChasing(person) || person.expected.review);
  return random.pick(["none", "plain", "instructions", isBad ? "calm" : "worried"] as const);
}

/**
 * Plans one register after another. Every other one draws on all the cases, which is what meets the quota.
 * Those would nearly all go to their owners, so the rest are in turn clean, or need only reminders.
 */
export function planner(size: number, random: Random): (index: number) => Plan {
  const anyCase = random.dealer(Object.keys(CASES));
  const cleanCase = random.dealer(casesWhere(({ status, review }) => !review && !isOnWorklist(status)));
  const routineCase = random.dealer(casesWhere(({ review }) => !review));
  const dealers = [anyCase, cleanCase, anyCase, routineCase];

  return (index) => {
    const nextCase = dealers[index % dealers.length] as () => string;
    const asAt = random.between(...AS_AT_DAYS);
    const people = references(size, random).map((ref) => buildPerson(ref, nextCase(), asAt, random));
    const facts = {
      engagementRef: `ENG-${1001 + index}-${random.pick(["KT", "MR", "BW", "HD"])}`,
      asAt: dateOf(asAt),
      rulebookId: "IAR-1",
      note: writeNote(noteKind(people, random), people, random),
      attesters: people.map((person) => person.facts),
    };
    return { facts, people };
  };
}
