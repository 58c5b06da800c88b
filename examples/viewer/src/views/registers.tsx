// What was read, and what was wrong with it.
import type { Diagnostic, SourceSummary } from "@attest/register";
import { counted, inFigures } from "@attest/rulebook/internal";
import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { engine } from "../engine.js";
import { useAnswer } from "../state/check.js";
import type { Overview, RegisterRow } from "../worker/overview.js";
import { AsWritten, Badge, Card, Hint, Notice, Pager, Prose, placeOf, Table, Wide } from "./parts.js";

/** A register with no more diagnostics than this shows them unasked. */
const FEW = 10;

function DiagnosticNotice({ diagnostic }: { diagnostic: Diagnostic }) {
  const { severity, message, text } = diagnostic;
  const title = [severity === "error" ? "Error" : "Warning", placeOf(diagnostic)].filter(Boolean).join(", ");
  return (
    <Notice tone={severity}>
      <b>{title}. </b>
      <Prose text={message} />
      {text && (
        <code>
          <AsWritten text={text} />
        </code>
      )}
    </Notice>
  );
}

function Contents({ register: { diagnostics, checked, sha256 } }: { register: RegisterRow }) {
  const { diagnosticsOmitted = 0, dismissed = [], note } = checked ?? {};
  return (
    <div class="stack">
      {diagnostics.map((diagnostic) => (
        <DiagnosticNotice diagnostic={diagnostic} />
      ))}
      <Hint>
        {diagnosticsOmitted > 0 && `${counted(diagnosticsOmitted, "more is", "more are")} not listed.`}
      </Hint>
      {dismissed.length > 0 && <p>The model dismissed these lines as holding no fact:</p>}
      {dismissed.map((line) => (
        <code>
          {placeOf(line)}: <AsWritten text={line.text} />
        </code>
      ))}
      {note && (
        <p>
          <b>Notes. </b>
          {note}
        </p>
      )}
      <Hint>{sha256 && `SHA-256 ${sha256}`}</Hint>
    </div>
  );
}

function Register({ register }: { register: RegisterRow }) {
  const { source, engagementRef, diagnostics, hasErrors, checked } = register;
  const [isAsked, setAsked] = useState<boolean>();
  const isOpen = isAsked ?? (!checked || (diagnostics.length > 0 && diagnostics.length <= FEW));
  const facts = checked
    ? [counted(checked.people, "person", "people"), `as at ${checked.asAt}`, `under ${checked.rulebookId}`]
    : [];
  const problems = checked ? diagnostics.length + checked.diagnosticsOmitted : 0;
  return (
    <details
      class="register"
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open === isOpen || setAsked(!isOpen)}
    >
      <summary>
        <b>{engagementRef ?? source}</b>{" "}
        <span class="hint">
          <Prose
            text={[engagementRef && !checked?.isJoined && source, ...facts].filter(Boolean).join(", ")}
          />
        </span>{" "}
        {!checked && <Badge tone="error">Not checked</Badge>}
        {checked?.needsOwnerReview && <Badge tone="info">Needs owner review</Badge>}
        {problems > 0 && (
          <Badge tone={hasErrors ? "error" : "warning"}>
            {counted(problems, hasErrors ? "problem" : "warning")}
          </Badge>
        )}
      </summary>
      {/* A register may have a thousand diagnostics, so they are drawn only when it is open. */}
      {isOpen && <Contents register={register} />}
    </details>
  );
}

function Sources({ sources }: { sources: readonly SourceSummary[] }) {
  return (
    <Wide label="The rows of each file">
      <Table heads={["File", "Rows", "Read", "Not counted", "Not understood"]}>
        {sources.map(({ file, sheet, rows, read, dropped, notUnderstood }) => (
          <tr>
            <th scope="row">{sheet ? `${file}, sheet ${sheet}` : file}</th>
            {[rows, read, dropped].map((count) => (
              <td>{inFigures(count)}</td>
            ))}
            <td>{notUnderstood > 0 ? <Badge tone="error">{inFigures(notUnderstood)}</Badge> : 0}</td>
          </tr>
        ))}
      </Table>
    </Wide>
  );
}

export function Registers({ overview: { sources, downloads } }: { overview: Overview }) {
  const number = useSignal(0);
  const page = useAnswer(() => engine.registers(number.value));
  return (
    <Card
      id="registers"
      title="What was read"
      aside={page && <Pager page={page} onTurn={(to) => (number.value = to)} />}
    >
      {downloads.length > 0 && (
        <details open={downloads.length <= FEW}>
          <summary>What the downloads show</summary>
          {downloads.map((sentence) => (
            <p>
              <Prose text={sentence} />
            </p>
          ))}
        </details>
      )}
      {sources.length > 0 && <Sources sources={sources} />}
      <div>
        {page?.items.map((register, at) => (
          <Register key={`${at} ${register.source}`} register={register} />
        ))}
      </div>
    </Card>
  );
}
