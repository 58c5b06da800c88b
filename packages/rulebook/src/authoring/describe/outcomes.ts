// What a rulebook makes of the facts: the gates, what can be closed, and who acts on each finding.
import { FINDING_CODES, type Gate, MATTER_CODES, type Reason } from "../../decision.js";
import { listed } from "../../explain/phrases.js";
import { treatmentOf } from "../../findings/find.js";
import { GATES } from "../../gates/rows.js";
import type { Treatment } from "../../rulebook/rulebook.js";
import { canDecide, canHold } from "../reachable.js";
import { conditionOf } from "./conditions.js";
import type { Subject } from "./markup.js";

const OUTCOMES: Record<Gate, (subject: Subject) => string> = {
  1: ({ code }) =>
    `The status is ${code("not_required")} if a row holds. If their role cannot be read, none does. If their roster changes cannot be read, only an exempt role counts.`,
  2: ({ code }) => `The status is ${code("not_determinable")} if a row holds. An unknown is never a pass.`,
  3: ({ code }) =>
    `With no return, the status is ${code("not_yet_due")} up to and including the due date, and ${code("missing")} from the next day, even inside grace. Once that matter is closed, or if nothing is owed, it is ${code("not_required")}.`,
  4: ({ code }) =>
    `The status is ${code("contradicted")} if a row holds. A row holds only while one of its matters is open.`,
  5: ({ code }) =>
    `If a row holds, the status is ${code("not_yet_due")} up to and including the due date, and ${code("stale")} from the next day. A row holds only while its matter is open.`,
};

function rowsInWords(gate: Gate, rows: readonly Reason[], subject: Subject): string[] {
  const { rulebook, code, list, paragraph } = subject;
  const deciding = rows.filter((row) => canDecide(row, rulebook));
  if (deciding.length === 0) return [paragraph("Under this rulebook, nobody stops at this gate.")];
  return [
    paragraph(OUTCOMES[gate](subject)),
    list(deciding.map((row) => `${code(row)}: ${conditionOf(row, rulebook)}`)),
  ];
}

function severalCycles({ code, heading, paragraph }: Subject): string[] {
  return [
    heading("Which cycle decides", 2),
    paragraph(
      `Each cycle goes through gates 3 to 5, but only the current one takes gate 4. The earliest that is ${code("missing")} decides, so a new period never hides a missed one. Next comes the current cycle, if it is ${code("contradicted")} or ${code("stale")}, and then the earliest that is ${code("stale")} for ${code("wrong_period")}. Next is the earliest that is ${code("not_yet_due")}, leaving out a period, an event or a renewal that ends on or after the as-at date. Otherwise it is the last that has a return or is closed, or else the first.`,
    ),
  ];
}

export function gatesSections(subject: Subject): string[] {
  const { rulebook, code, heading, paragraph } = subject;
  return [
    heading("How a status is decided", 2),
    paragraph(
      `Go through the five gates in order, and stop at the first row that holds. Its code is the reason. If none holds, the status is ${code("satisfied")} and the reason is ${code("in_order")}: ${conditionOf("in_order", rulebook)}`,
    ),
    ...GATES.flatMap(({ gate, question, rows }) => [
      heading(`Gate ${gate}. ${question}`, 2),
      ...rowsInWords(gate, rows, subject),
    ]),
    ...(rulebook.recurring ? severalCycles(subject) : []),
  ];
}

function findingsTreatedAs(treatment: Treatment, introduction: string, subject: Subject): string[] {
  const { rulebook, policy, code, list, paragraph } = subject;
  const findings = FINDING_CODES.filter(
    (finding) => treatmentOf(finding, policy) === treatment && canHold(finding, rulebook),
  ).map((finding) => `${code(finding)}: ${conditionOf(finding, rulebook)}`);
  return findings.length > 0 ? [paragraph(introduction), list(findings)] : [];
}

export function findingsSection(subject: Subject): string[] {
  const { rulebook, code, heading, paragraph } = subject;
  return [
    heading("Who acts", 2),
    paragraph(
      `The worklist is everybody who is ${code("missing")}, ${code("contradicted")} or ${code("stale")}. The register goes to its owner for review if anybody is ${code("contradicted")} or ${code("not_determinable")}.`,
    ),
    paragraph(
      `A finding changes no status (option ${code("treat")} sets what each one does). Those about when a return was filed, and how it agrees with the holdings, are looked for past gate 2, and in somebody who has left, is on leave or has become exempt. A row of gate 4 or 5 that holds but does not decide is a finding too, and ${rulebook.recurring ? "" : "one of gate 4 "}sends the register for review while it is open.`,
    ),
    ...findingsTreatedAs("review", "These findings also send the register for review:", subject),
    ...findingsTreatedAs("note", "These findings are only notes:", subject),
  ];
}

export function mattersSection({ rulebook, code, heading, list, paragraph }: Subject): string[] {
  const matters = MATTER_CODES.filter((matter) => canHold(matter, rulebook)).map(code);
  return [
    heading("What can be closed", 2),
    paragraph(
      `A matter is one thing found that somebody with authority can close. Under this rulebook a matter can be ${listed(matters, "or")}.`,
    ),
    list([
      "A resolution in the register closes a matter if it gives the matter's code, names its cycle or its item where it has one, and is not dated before the matter arose. So a later return can open it again. One with a follow-up date closes nothing after that day.",
      "A finding whose matters are all closed is still shown, and does not send the register for review.",
      "Nothing checks that whoever closed a matter has the authority to.",
    ]),
  ];
}
