import type { FindingCode } from "../../decision.js";
import type { Treatment } from "../../rulebook/rulebook.js";
import { canHold } from "../reachable.js";
import { CONDITIONS } from "./conditions.js";
import type { Subject } from "./subject.js";

function findingsTreatedAs(treatment: Treatment, introduction: string, subject: Subject): string[] {
  const { policy, code, list, paragraph } = subject;
  const findings = (Object.keys(policy.treat) as FindingCode[])
    .filter((finding) => policy.treat[finding] === treatment && canHold(finding, policy))
    .map((finding) => `${code(finding)}: ${CONDITIONS[finding](policy)}`);
  return findings.length > 0 ? [paragraph(introduction), list(findings)] : [];
}

export function findingsSection(subject: Subject): string[] {
  const { code, heading, paragraph } = subject;
  return [
    heading("Who acts", 2),
    paragraph(
      `The worklist is everybody who is ${code("missing")}, ${code("contradicted")} or ${code("stale")}. The register goes to its owner for review if anybody is ${code("contradicted")} or ${code("not_determinable")}.`,
    ),
    paragraph(
      `A finding changes no status (option ${code("treat")} sets what each one does). Those about what was filed, held or extended are looked for only past gate 2. A row of gate 4 or 5 that holds but does not decide is a finding too, and one of gate 4 sends the register for review. Two answers that cover to the same day with different items count as ${code("returns_disagree")} here, in any cycle.`,
    ),
    ...findingsTreatedAs("review", "These findings also send the register for review:", subject),
    ...findingsTreatedAs("note", "These findings are only notes:", subject),
  ];
}
