import * as v from "valibot";
import { PROFILE_NAMES } from "./profiles.js";
import type { ProfileScore, Scorecard } from "./scorecard.js";
import { count, digest, formatVersion } from "./shapes.js";

const counts = () => v.record(v.string(), count());
const textOrNull = () => v.nullable(v.string());

function profileScoreSchema(): v.GenericSchema<unknown, ProfileScore> {
  const tokens = v.nullable(v.number());
  return v.object({
    name: v.picklist(PROFILE_NAMES),
    ...v.entriesFromList(
      [
        "people",
        "statusCorrect",
        "flagged",
        "falseAlarms",
        "misrouted",
        "breaches",
        "missedBreaches",
        "unknowns",
        "unknownsPassed",
        "unanswered",
      ],
      count(),
    ),
    statusMatrix: v.record(v.string(), counts()),
    ...v.entriesFromList(["dueDateCorrect", "registers", "ownerReviewCorrect", "missedReviews"], count()),
    ownerReviewMatrix: v.record(v.string(), counts()),
    ...v.entriesFromList(
      ["registersRead", "asAtCorrect", "fields", "fieldsCorrect", "dropped", "invented"],
      count(),
    ),
    correctByField: counts(),
    disagreements: v.nullable(count()),
    usage: v.nullable(
      v.object({
        calls: count(),
        latencyMs: count(),
        inputTokens: tokens,
        cachedInputTokens: tokens,
        cacheWriteTokens: tokens,
        outputTokens: tokens,
        reasoningTokens: tokens,
      }),
    ),
    cost: v.nullable(v.number()),
    failures: v.array(v.object({ code: v.string(), registers: count(), message: v.string() })),
    mistakes: v.array(
      v.object({
        register: v.string(),
        person: textOrNull(),
        field: v.string(),
        labelled: textOrNull(),
        answered: textOrNull(),
      }),
    ),
  });
}

export function scorecardSchema(): v.GenericSchema<unknown, Scorecard> {
  const profile = v.picklist(PROFILE_NAMES);
  return v.object({
    formatVersion: formatVersion(),
    toolVersion: v.string(),
    sha256: v.object({
      corpus: digest(),
      labels: digest(),
      rulebook: digest(),
      prompt: v.nullable(digest()),
      restricted: v.optional(digest()),
    }),
    model: textOrNull(),
    notices: v.array(v.string()),
    flat: v.array(v.string()),
    regressions: v.array(
      v.object({ column: v.string(), from: profile, to: profile, before: v.string(), after: v.string() }),
    ),
    profiles: v.array(profileScoreSchema()),
  });
}
