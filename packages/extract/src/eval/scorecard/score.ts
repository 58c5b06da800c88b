import type { Rulebook } from "@attest/rulebook";
import { groupBy } from "../../group-by.js";
import { align } from "../align.js";
import { gradeDueDate } from "../graders/due-date.js";
import { gradeFields } from "../graders/fields.js";
import { gradeOwnerReview } from "../graders/owner-review.js";
import { gradeStatus } from "../graders/status.js";
import type { Label } from "../labels/label.js";
import type { ProfileName, Reading } from "../profiles/profile.js";
import { firstMistakes } from "./mistakes.js";
import type { ProfileScore, ReadingFailure } from "./scorecard.js";

function failuresIn(readings: readonly Reading[]): ReadingFailure[] {
  const byCode = groupBy(
    readings.flatMap(({ failure }) => failure ?? []),
    ({ code }) => code,
  );
  return [...byCode].map(([code, all]) => ({ code, registers: all.length, message: all[0]?.message ?? "" }));
}

/** Puts a profile's readings through the four graders. `readings[i]` is that of `labels[i]`. */
export function scoreOf(
  name: ProfileName,
  labels: readonly Label[],
  readings: readonly Reading[],
  rulebook: Rulebook,
): Omit<ProfileScore, "usage" | "cost"> {
  const registers = labels.map((label, at) => align(label, readings[at]?.answer));
  const disagreements = readings.reduce((sum, reading) => sum + (reading.disagreements ?? 0), 0);
  return {
    name,
    ...gradeStatus(registers),
    ...gradeDueDate(registers),
    ...gradeOwnerReview(registers),
    ...gradeFields(registers, rulebook),
    disagreements: name === "model-decides" ? disagreements : null,
    failures: failuresIn(readings),
    mistakes: firstMistakes(registers, rulebook),
  };
}
