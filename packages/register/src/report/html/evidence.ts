// The sections that an inspector asks for: who was late, by how much, what was declared, and what was done.
import type { HistoryEntry, Resolution } from "@attest/rulebook";
import { inFigures } from "@attest/rulebook/internal";
import type { CheckedRegister } from "../../check/outcome.js";
import {
  type AuditFile,
  flatMapped,
  gapsInEvidence,
  labelOf,
  NO_HISTORY,
  notInRates,
  RATE_METHOD,
} from "../audit-file.js";
import { EXCEPTION_LABELS, type Exception, exceptionsOf, interestsOf, matterInWords } from "../exceptions.js";
import { historyOf, type OnTimeRates, OUTCOME_LABELS, onTimeRates, type PeriodRate } from "../history.js";
import { cycleInWords } from "../owed.js";
import { entriesOf, type PersonEntry } from "../row.js";
import { personInWords } from "../wording.js";
import { personCell } from "./lists.js";
import {
  aside,
  badge,
  type HtmlContent,
  html,
  type Markup,
  notice,
  prose,
  row,
  type Stream,
  section,
  table,
} from "./markup.js";
import type { AnchorOf } from "./reasoning.js";

const OTHER_OUTCOMES = ["in_grace", "late", "wrong_period", "missing", "excused", "not_yet_due"] as const;

/** It is never rounded up to 100%, which would hide the one return that was late. */
function percent(rate: number): string {
  return `${Math.min(100 * rate, rate < 1 ? 99.9 : 100).toFixed(1)}%`;
}

/** The bars are SVG, which is printed even where backgrounds are not. The row is their text. */
function rateRow({ label, rate, counted, outcomes }: PeriodRate): Markup {
  const bar =
    rate !== null &&
    html`<svg aria-hidden="true"><rect class="track" width="100%" height="100%" rx="2"/><rect class="satisfied" width="${percent(rate)}" height="100%" rx="2"/></svg>`;
  return row(
    prose(label),
    bar,
    rate === null ? "none due" : html`<b>${percent(rate)}</b>`,
    `${inFigures(outcomes.on_time)} of ${inFigures(counted)}`,
    ...OTHER_OUTCOMES.map((name) => inFigures(outcomes[name])),
  );
}

function* ratesUnder(file: AuditFile, rates: OnTimeRates): Stream {
  const headings = [
    "Period",
    "Chart",
    "Rate",
    "On time",
    ...OTHER_OUTCOMES.map((name) => OUTCOME_LABELS[name]),
  ];
  if (file.hasSeveralRulebooks) yield html`<h3>Under ${rates.rulebookId}</h3>`;
  yield html`<div class="wide" tabindex="0" role="group" aria-label="On-time rates">`;
  yield* table("rates", headings, rates.periods.map(rateRow), "No return is known to have been owed.");
  yield [html`</div>`, notice("warning", notInRates(rates))];
}

export function onTime(file: AuditFile): Stream {
  const tables = onTimeRates(file.registers).map((rates) => ratesUnder(file, rates));
  return section("on-time", "Returns filed on time", [aside(RATE_METHOD)], ...tables);
}

function closure(resolution: Resolution | null): HtmlContent {
  return resolution && [prose(`${resolution.by}, ${resolution.on}`), aside(resolution.note)];
}

export function exceptions(file: AuditFile, anchorOf: AnchorOf): Stream {
  const exceptionRow = (entry: PersonEntry, exception: Exception) =>
    row(
      personCell(file, entry, anchorOf),
      html`<span class="badge ${exception.state}">${EXCEPTION_LABELS[exception.state]}</span>`,
      [html`<b>${prose(matterInWords(exception))}</b>`, aside(prose(exception.sentence))],
      exception.since,
      closure(exception.resolution),
    );
  const rows = flatMapped(entriesOf(file.registers), (entry) =>
    exceptionsOf(entry).map((exception) => exceptionRow(entry, exception)),
  );
  const headings = ["Person", "State", "Matter", "Since", "Closed by, when and why"];
  return section(
    "exceptions",
    "Log of exceptions",
    [
      aside("Each matter that was found, and each resolution that was recorded."),
      notice("warning", gapsInEvidence(file)),
    ],
    table("log", headings, rows, "No matter was found, and no resolution is recorded."),
  );
}

export function interests(file: AuditFile, anchorOf: AnchorOf): Stream {
  const rows = flatMapped(entriesOf(file.registers), (entry) =>
    interestsOf(entry).map(({ item, filedOn, coversTo }) =>
      row(personCell(file, entry, anchorOf), item, filedOn, coversTo),
    ),
  );
  return section(
    "interests",
    "Declared interests",
    [notice("warning", gapsInEvidence(file))],
    table(
      "interests",
      ["Person", "Interest", "Filed", "Covers to"],
      rows,
      "No return that was read declares an interest.",
    ),
  );
}

function historyRow(who: string, owed: HistoryEntry): Markup {
  const outcome = html`<b class="${owed.outcome}">${OUTCOME_LABELS[owed.outcome]}</b>`;
  return row(
    who,
    cycleInWords(owed),
    owed.dueOn,
    owed.filedOn,
    owed.daysLate,
    outcome,
    closure(owed.closedBy),
  );
}

function* historyOn(file: AuditFile, checked: CheckedRegister): Stream {
  const rows = flatMapped(entriesOf([checked]), (entry) => {
    const who = personInWords(entry.decision.ref, entry.name);
    const notKnown = () =>
      html`<tr><th scope="row">${who}</th><td colspan="4">${NO_HISTORY}</td><td colspan="2">${badge("not_determinable")}</td></tr>`;
    return historyOf(entry)?.map((owed) => historyRow(who, owed)) ?? [notKnown()];
  });
  const headings = ["Person", "Owed for", "Due", "Filed", "Days late", "Outcome", "Closed by"];
  yield html`<h3>${labelOf(file, checked)}</h3><div class="wide" tabindex="0" role="group" aria-label="History">`;
  yield* table("history", headings, rows, "Nobody has owed a return.");
  yield html`</div>`;
}

export function history(file: AuditFile): Stream {
  const opening = aside("Each return that was owed, leavers' too. Days late are counted from the due date.");
  return section(
    "history",
    "History of returns",
    [opening],
    flatMapped(file.registers, (checked) => historyOn(file, checked)),
  );
}
