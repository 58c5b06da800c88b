// Those of whom something is needed.
import { counted } from "@attest/rulebook/internal";
import { type AuditFile, labelOf, mapped, reasonsToReview } from "../audit-file.js";
import { errorNotice } from "../cautions.js";
import { owedInWords } from "../owed.js";
import { type PersonEntry, type PersonRow, rowOf } from "../row.js";
import { detailsInWords, personInWords, roleInWords } from "../wording.js";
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

const WHO = ["Person", "Status"];

/** Who it is, with a link to their reasoning. Where there is only one register, the masthead has named it. */
export function personCell(file: AuditFile, entry: PersonEntry, anchorOf: AnchorOf): HtmlContent {
  const { name, decision, checked } = entry;
  return [
    html`<a href="#${anchorOf(entry)}">${personInWords(decision.ref, name)}</a>`,
    aside(file.registers.length > 1 && labelOf(file, checked)),
    aside(checked.register.extraction && "read by a model"),
  ];
}

function labelled(label: string, text: string | null): HtmlContent {
  return text && aside([html`<b>${label}:</b> `, prose(text)]);
}

function personRow(
  file: AuditFile,
  person: PersonRow,
  anchorOf: AnchorOf,
  dueOn: string | null,
  why: HtmlContent,
): Markup {
  const { decision, cautions } = person;
  return row(
    [personCell(file, person, anchorOf), aside(roleInWords(person))],
    [badge(decision.status), aside(dueOn && prose(`due ${dueOn}`))],
    [
      why,
      cautions.map((caution) => html`<div class="aside error">${caution}</div>`),
      aside(detailsInWords(person)),
    ],
  );
}

export function worklist(file: AuditFile, anchorOf: AnchorOf): Stream {
  const rows = mapped(mapped(file.worklist, rowOf), (person) =>
    personRow(file, person, anchorOf, person.decision.dueOn, [
      prose(person.explanation.summary),
      labelled("Owed", owedInWords(person.owed)),
      labelled("Next", person.explanation.nextStep),
      labelled("To resolve", person.remedy),
      labelled("Coming due", owedInWords(person.comingDue)),
    ]),
  );
  const ifEmpty = "Nobody on the registers that were checked is on the worklist.";
  return section("worklist", "Worklist", table("people", [...WHO, "Why, and what next"], rows, ifEmpty));
}

export function comingDue(file: AuditFile, anchorOf: AnchorOf): Stream {
  const { dueWithin } = file.options;
  if (dueWithin === undefined) return [];
  const rows = mapped(mapped(file.comingDue, rowOf), (person) =>
    personRow(
      file,
      person,
      anchorOf,
      person.comingDue[0]?.dueOn ?? null,
      prose(owedInWords(person.comingDue)),
    ),
  );
  const title = `Coming due within ${counted(dueWithin, "day")}`;
  return section(
    "coming-due",
    title,
    table("people", [...WHO, "To file"], rows, "Nobody else is coming due."),
  );
}

export function ownerReview(file: AuditFile, anchorOf: AnchorOf): Stream {
  const errors = file.registers.map((checked) => {
    const text = errorNotice(checked);
    return notice("error", text && html`<b>${labelOf(file, checked)}.</b> ${text} See the diagnostics.`);
  });
  const rows = mapped(mapped(file.toReview, rowOf), (person) =>
    personRow(file, person, anchorOf, person.decision.dueOn, [
      prose(reasonsToReview(person).join(" ")),
      !person.toChase && labelled("To resolve", person.remedy),
    ]),
  );
  const opening =
    file.totals.registersToReview > 0
      ? aside("No reminder resolves these: the register's owner must look at them.")
      : html`<p>Nothing in the registers that were checked needs owner review.</p>`;
  return section("review", "Needs owner review", [opening, errors], table("people", [...WHO, "Why"], rows));
}
