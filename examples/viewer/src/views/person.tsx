// Why one person stands where they do.
import { cycleInWords, OUTCOME_LABELS, owedInWords } from "@attest/register/report";
import type { CycleOutcome, GateStep, HistoryEntry, Status } from "@attest/rulebook";
import { comparableRole, counted } from "@attest/rulebook/internal";
import { engine } from "../engine.js";
import { useAnswer } from "../state/check.js";
import type { PersonKey } from "../worker/people.js";
import type { PersonDetail, ShownLine } from "../worker/person.js";
import { Matters } from "./matters.js";
import { AsWritten, Badge, Dialog, Hint, Notice, type Parent, Prose, Said, Table, Wide } from "./parts.js";
import { asTheFormAsks } from "./rulebook/words.js";
import { Timeline } from "./timeline.js";

const GATE_OUTCOMES: Record<GateStep["outcome"], string> = {
  passed: "Passed",
  stopped: "Stopped here",
  not_reached: "Not reached",
};

const OUTCOME_TONES: Record<CycleOutcome, Status> = {
  on_time: "satisfied",
  in_grace: "satisfied",
  late: "stale",
  wrong_period: "stale",
  missing: "missing",
  excused: "not_required",
  not_yet_due: "not_yet_due",
};

function Part({ title, children }: Parent & { title: string }) {
  return (
    <section class="stack part">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function LeftOut({ count, what }: { count: number; what: string }) {
  return (
    <Hint>{count > 0 && `Not shown: ${counted(count, what)}. The report to print has every line.`}</Hint>
  );
}

function History({ entries }: { entries: readonly HistoryEntry[] }) {
  return (
    <Wide label="History">
      <Table heads={["Owed for", "Outcome", "Due", "Filed"]}>
        {entries.map((entry) => (
          <tr>
            <th scope="row">
              <Prose text={cycleInWords(entry).replace(/^./, (first) => first.toUpperCase())} />
            </th>
            <td>
              <Badge tone={OUTCOME_TONES[entry.outcome]}>{OUTCOME_LABELS[entry.outcome]}</Badge>
              <Hint>{entry.closedBy && `Closed by ${entry.closedBy.by}`}</Hint>
            </td>
            <td>
              <time>{entry.dueOn}</time>
              {entry.graceEndsOn !== entry.dueOn && (
                <Hint>
                  grace to <time>{entry.graceEndsOn}</time>
                </Hint>
              )}
            </td>
            <td>
              <time>{entry.filedOn}</time>
              <Hint>{entry.daysLate ? `${counted(entry.daysLate, "day")} late` : null}</Hint>
            </td>
          </tr>
        ))}
      </Table>
    </Wide>
  );
}

function Gates({ steps, status }: { steps: readonly GateStep[]; status: Status }) {
  return (
    <ol class={`gates ${status}`}>
      {steps.map(({ gate, question, outcome }) => (
        <li class={outcome}>
          <span>{gate}</span>
          <span>{question}</span>
          <span>{GATE_OUTCOMES[outcome]}</span>
        </li>
      ))}
    </ol>
  );
}

function Lines({ lines }: { lines: readonly ShownLine[] }) {
  return (
    <ol class="source">
      {lines.map(({ line, text, is }, at) => {
        const Text = is === "theirs" ? "mark" : "span";
        const isAfterGap = at > 0 && lines[at - 1]?.line !== line - 1;
        return (
          <li class={isAfterGap ? `${is} after-gap` : is}>
            <span>{line}</span>
            <Text>
              <AsWritten text={text} />
            </Text>
          </li>
        );
      })}
    </ol>
  );
}

function Details({ person: { alsoKnownAs, details } }: { person: PersonDetail }) {
  const carried = Object.entries(details).filter(([, cell]) => cell);
  const others = alsoKnownAs.filter((other) => !Object.values(details).includes(other)).join(", ");
  const facts = others ? [...carried, ["Also known as", others]] : carried;
  return (
    <dl class="row details">
      {facts.map(([label, text]) => (
        <div>
          <dt class="hint">{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Person({ personKey, onClose }: { personKey: PersonKey; onClose: () => void }) {
  const person = useAnswer(() => engine.person(personKey));
  if (!person) return null;
  const { decision, explanation, name, roleAsWritten, history, model, standing } = person;
  const { ref, role, status, asAt, rulebookId } = decision;
  // A matter's sentence is given with the matter, and that of a finding for review at the top.
  const findings = explanation.findings.filter(
    ({ code, review }) => !review && !person.exceptions.some((matter) => matter.code === code),
  );
  const roles =
    role && roleAsWritten && comparableRole(role) !== comparableRole(roleAsWritten)
      ? `${roleAsWritten} (${role})`
      : roleAsWritten;
  const about = [name && ref, roles, person.engagementRef, `as at ${asAt} under ${rulebookId}`];
  const title = (
    <>
      <bdi>{name ?? ref}</bdi> <Badge tone={standing} />
    </>
  );
  return (
    <Dialog title={title} subtitle={<Prose text={about.filter(Boolean).join(" · ")} />} onClose={onClose}>
      <Notice tone={standing}>
        <Said text={asTheFormAsks(person.why)} />
        <Said label="Next" text={person.next} />
        <Said label="Coming due" text={owedInWords(person.comingDue)} />
        <Said label="Take care" text={person.cautions.join(" ")} />
      </Notice>
      <Details person={person} />
      <Matters person={person} personKey={personKey} />
      {findings.length > 0 && (
        <Part title="Also found">
          {findings.map(({ sentence }) => (
            <Said text={sentence} />
          ))}
        </Part>
      )}
      {history?.length !== 0 && (
        <Part title="History">
          {history ? (
            <History entries={history} />
          ) : (
            <Hint>The records say too little to tell what was owed.</Hint>
          )}
        </Part>
      )}
      <Part title="Timeline">
        <Timeline events={person.events} />
        <LeftOut count={person.eventsLeftOut} what="earlier event" />
        <Hint>
          <Prose text={explanation.arithmetic.join(" ")} />
        </Hint>
      </Part>
      <Part title="How it was decided">
        <Said text={standing === "for_review" ? explanation.summary : null} />
        <Gates steps={explanation.gates} status={status} />
        <Said label="To resolve" text={explanation.remedy} />
      </Part>
      {person.quoted.map(({ title: file, lines }) => (
        <Part title={`In ${file}`}>
          <Lines lines={lines} />
        </Part>
      ))}
      <LeftOut count={person.linesLeftOut} what="more line" />
      <Hint>{model && `A model (${model}) read the facts. Check them against these lines.`}</Hint>
      <Hint>{explanation.notice}</Hint>
    </Dialog>
  );
}
