import { printable } from "@attest/register/report";
import type { ConfusionMatrix } from "../graders/matrix.js";
import { grid } from "../grid.js";
import { FIELDS } from "../labels/label.js";
import type { Mistake, ProfileScore } from "./scorecard.js";

function matrixLines(matrix: ConfusionMatrix): string[] {
  const rows = Object.entries(matrix);
  return grid([
    ["labelled \\ answered", ...Object.keys(rows[0]?.[1] ?? {})],
    ...rows.map(([labelled, answers]) => [labelled, ...Object.values(answers).map(String)]),
  ]);
}

function mistakeLine({ register, person, field, labelled, answered }: Mistake): string {
  const place = person === null ? register : `${register}, ${person}`;
  if (field === "person_ref") return `${place}: ${answered === null ? "dropped" : "invented"}`;
  return `${place}: ${field} is labelled ${JSON.stringify(labelled)}, and was given as ${JSON.stringify(answered)}`;
}

/** What lies behind a row of the table. */
export function formatDetails(score: ProfileScore): string {
  const compared = score.fields / FIELDS.length;
  const sections = {
    status: matrixLines(score.statusMatrix),
    "owner review": matrixLines(score.ownerReviewMatrix),
    fields: grid(
      Object.entries(score.correctByField).map(([field, right]) => [field, `${right}/${compared}`]),
    ),
    "first mistakes": score.mistakes.length > 0 ? score.mistakes.map(mistakeLine) : ["none"],
  };
  const lines = Object.entries(sections).flatMap(([title, body]) => [
    "",
    `${score.name}: ${title}`,
    ...body.map((line) => `  ${printable(line)}`),
  ]);
  return `${lines.join("\n")}\n`;
}
