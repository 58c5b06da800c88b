import type { PersonAnswer } from "../align.js";
import type { PersonLabel } from "../labels/label.js";
import type { Profile } from "./profile.js";

function tick(person: PersonLabel): PersonAnswer {
  return { ...person, status: person.return_filed_on === null ? "missing" : "satisfied", due_on: null };
}

/** It reads perfectly by taking the labels' own values. It works out no date, and sends nothing to an owner. */
export const boxTick: Profile = async ({ labels }) =>
  labels.map(({ as_at_date: asAt, attesters }) => ({
    answer: { asAt, needsOwnerReview: false, people: attesters.map(tick) },
  }));
