import type { Rulebook } from "@attest/rulebook";
import * as v from "valibot";
import { INSTRUCTIONS } from "../../ask/prompt.js";
import { REPLY_SCHEMA } from "../../ask/reply.js";
import { hashOf, sha256 } from "../../hash.js";
import type { LabelledFile } from "../corpus.js";
import { labelSchema } from "../labels/label.schema.js";
import { type ProfileName, usesModel } from "../profiles/profile.js";
import { VERDICT_SCHEMA, verdictInstructions } from "../profiles/verdicts.js";
import type { Scorecard } from "./scorecard.js";

function promptsOf(profiles: readonly ProfileName[], rulebook: Rulebook): unknown[] {
  const deciding = profiles.includes("model-decides") ? [verdictInstructions(rulebook), VERDICT_SCHEMA] : [];
  return [INSTRUCTIONS, REPLY_SCHEMA, ...deciding];
}

/** Only what can change a figure is hashed: not a folder's name, a label's extra keys, or the order of lines. */
export function hashesOf(
  files: readonly LabelledFile[],
  profiles: readonly ProfileName[],
  rulebook: Rulebook,
): Scorecard["sha256"] {
  const schema = labelSchema();
  return {
    corpus: hashOf(files.map(({ id, bytes }) => [id, sha256(bytes)])),
    labels: hashOf(
      files.flatMap(({ labels }) => labels.map((label) => hashOf(v.parse(schema, label)))).sort(),
    ),
    rulebook: hashOf(rulebook),
    prompt: profiles.some(usesModel) ? hashOf(promptsOf(profiles, rulebook)) : null,
  };
}
