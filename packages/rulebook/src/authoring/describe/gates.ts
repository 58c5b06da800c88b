import type { Gate, Reason } from "../../decision.js";
import { GATES } from "../../gates/rows.js";
import { canDecide } from "../reachable.js";
import { CONDITIONS } from "./conditions.js";
import type { Subject } from "./subject.js";

const OUTCOMES: Record<Gate, (subject: Subject) => string> = {
  1: ({ code }) =>
    `The status is ${code("not_required")} if a row holds. If their role cannot be read, none does. If their roster changes cannot be read, only an exempt role counts.`,
  2: ({ code }) => `The status is ${code("not_determinable")} if a row holds. An unknown is never a pass.`,
  3: ({ code }) =>
    `If the row holds, the status is ${code("not_yet_due")} up to and including the due date, and ${code("missing")} from the next day, even inside grace.`,
  4: ({ code }) => `The status is ${code("contradicted")} if a row holds.`,
  5: ({ code }) =>
    `If a row holds, the status is ${code("not_yet_due")} up to and including the due date, and ${code("stale")} from the next day.`,
};

function rowsInWords(gate: Gate, rows: readonly Reason[], subject: Subject): string[] {
  const { policy, code, list, paragraph } = subject;
  const deciding = rows.filter((row) => canDecide(row, policy));
  if (deciding.length === 0) return [paragraph("Under this rulebook, nobody stops at this gate.")];
  return [
    paragraph(OUTCOMES[gate](subject)),
    list(deciding.map((row) => `${code(row)}: ${CONDITIONS[row](policy)}`)),
  ];
}

function severalCycles({ code, heading, list, paragraph }: Subject): string[] {
  return [
    heading("Which cycle decides", 2),
    paragraph(
      "Each cycle goes through gates 3 to 5, but only the current one takes gate 4. A lone cycle decides. Of several, the person has the status and the dates of the first of these:",
    ),
    list([
      `The earliest cycle that is ${code("missing")}. So a new period never hides a missed one.`,
      `The current cycle, if it is ${code("contradicted")} or ${code("stale")}.`,
      `The earliest cycle that is ${code("not_yet_due")}, leaving out a period that ends on or after the as-at date.`,
      "The current cycle. So an older late filing is only a finding.",
    ]),
  ];
}

export function gatesSections(subject: Subject): string[] {
  const { policy, code, heading, paragraph } = subject;
  return [
    heading("How a status is decided", 2),
    paragraph(
      `Go through the five gates in order, and stop at the first row that holds. Its code is the reason. If none holds, the status is ${code("satisfied")} and the reason is ${code("in_order")}: ${CONDITIONS.in_order(policy)}`,
    ),
    ...GATES.flatMap(({ gate, question, rows }) => [
      heading(`Gate ${gate}. ${question}`, 2),
      ...rowsInWords(gate, rows, subject),
    ]),
    ...(policy.recurring ? severalCycles(subject) : []),
  ];
}
