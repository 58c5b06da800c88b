// The parts of a rulebook that the page can set: job titles, kinds of return, answers and dates.
import { findRole, type Period, type Rulebook, type RulebookData } from "@attest/rulebook";
import { counted, inFigures } from "@attest/rulebook/internal";
import type { Vocabulary, Word } from "../../worker/vocabulary.js";
import { Badge, Card, DateInput, Field, Hint, inWords, Select, Table, Tick } from "../parts.js";
import * as edits from "./edits.js";

export interface Terms {
  rulebook: Rulebook;
  change: (data: RulebookData) => void;
}

export function JobTitles({ titles, rulebook, change }: Terms & { titles: readonly Word[] }) {
  const title = "Sort your job titles";
  if (titles.length === 0) {
    return (
      <Card
        title={title}
        lead="None has been read yet. Add your files, and then change this rulebook to sort them."
      />
    );
  }
  const roles = Object.entries(rulebook.roles).map(
    ([name, { exempt }]) => [name, `${inWords(name)} (${exempt ? "exempt" : "owes returns"})`] as const,
  );
  const left = titles.filter(({ text }) => !findRole(text, rulebook)).length;
  const progress =
    left > 0 ? (
      <Badge tone="warning">{inFigures(left)} to sort</Badge>
    ) : (
      <Badge tone="satisfied">All sorted</Badge>
    );
  return (
    <Card
      title={title}
      lead="Nobody is decided, or taken as exempt, until their job title is sorted."
      aside={progress}
    >
      <Table heads={["Job title", "Counts as"]}>
        {titles.map(({ text, people }) => (
          <tr key={text}>
            <th scope="row">
              {text}
              <Hint>{counted(people, "person", "people")}</Hint>
            </th>
            <td>
              <Select
                label={`${text} counts as`}
                value={findRole(text, rulebook)?.name ?? ""}
                choices={[["", "Not sorted"], ...roles]}
                isDisabled={edits.isRoleName(rulebook, text)}
                onChange={(role) => change(edits.withTitle(rulebook, text, role))}
              />
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function Kinds({ kinds, rulebook, change }: Terms & { kinds: readonly Word[] }) {
  // A preset may list kinds that no return here has, and would then count none of them.
  const listed = (rulebook.kinds ?? []).filter(
    (kind) => !kinds.some(({ text }) => edits.hasKind({ kinds: [kind] }, text)),
  );
  const all = [...kinds.map(({ text }) => text), ...listed];
  if (all.length === 0) return null;
  return (
    <Card
      title="Which returns is it about?"
      lead="Make a rulebook for each obligation. With nothing ticked, a return of any kind counts."
    >
      <div class="row">
        {all.map((text) => (
          <Tick
            key={text}
            value={edits.hasKind(rulebook, text)}
            onChange={(to) => change(edits.withKind(rulebook, text, to))}
          >
            {text}
          </Tick>
        ))}
      </div>
    </Card>
  );
}

interface QuestionsProps extends Terms, Pick<Vocabulary, "questions"> {
  /** The questions that the user says this rulebook is not to look at. */
  passedOver: readonly string[];
  onPassOver: (questions: string[]) => void;
}

export function Questions({ questions, passedOver, onPassOver, rulebook, change }: QuestionsProps) {
  if (questions.length === 0) return null;
  return (
    <Card title="Which answers are in order?" lead="Any other answer, or none, sends the person for review.">
      {questions.map(({ question, answers }) => (
        <fieldset key={question} class="field">
          <legend>
            <b>{question}</b>
          </legend>
          <div class="row">
            {answers.map(({ text, people }) => (
              <Tick
                key={text}
                value={edits.accepts(rulebook, question, text)}
                onChange={(to) => change(edits.withAnswer(rulebook, question, text, to))}
              >
                {`${text} (${counted(people, "person", "people")})`}
              </Tick>
            ))}
            {!edits.asks(rulebook, question) && (
              <Tick
                value={passedOver.includes(question)}
                onChange={(to) =>
                  onPassOver(
                    to ? [...passedOver, question] : passedOver.filter((other) => other !== question),
                  )
                }
              >
                Do not look at this question
              </Tick>
            )}
          </div>
        </fieldset>
      ))}
    </Card>
  );
}

const twoDigits = (number: number) => String(number).padStart(2, "0");
const MONTHS = Array.from({ length: 12 }, (_, month) => {
  const name = new Date(2000, month).toLocaleString("en", { month: "long" });
  return [twoDigits(month + 1), name] as const;
});

/** A day of the year, as `mm-dd`. */
function YearlyDay({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (day: string) => void;
}) {
  const [month = "", day = ""] = value.split("-");
  const daysIn = (each: string) => new Date(2000, Number(each), 0).getDate();
  const days = Array.from({ length: daysIn(month) }, (_, at) => [twoDigits(at + 1), String(at + 1)] as const);
  const setMonth = (to: string) => onChange(`${to}-${twoDigits(Math.min(Number(day), daysIn(to)))}`);
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="row">
        <Select label="Day" value={day} choices={days} onChange={(to) => onChange(`${month}-${to}`)} />
        <Select label="Month" value={month} choices={MONTHS} onChange={setMonth} />
      </div>
    </fieldset>
  );
}

/** A period that is in months has no control here, and is left as it is. */
function Days({ label, value, onChange }: { label: string; value: Period; onChange: (to: Period) => void }) {
  if (value.months) return null;
  return (
    <Field label={label}>
      <input
        type="number"
        autocomplete="off"
        min={0}
        value={value.days}
        onChange={({ currentTarget }) => onChange({ days: currentTarget.valueAsNumber })}
      />
    </Field>
  );
}

export function Dates({ rulebook, change }: Terms) {
  const { recurring, roles, grace } = rulebook;
  const from = recurring ? "each period ends" : "the cycle opens";
  const deadlines = Object.entries(roles).map(([role, { due }]) => {
    if (!due) return null;
    if (!due.on) {
      const label = `${inWords(role)}: days to file`;
      return (
        <Days
          key={role}
          label={label}
          value={due}
          onChange={(to) => change(edits.withDue(rulebook, role, to))}
        />
      );
    }
    const setDay = (day: string) => change(edits.withDue(rulebook, role, { on: [day] }));
    const [day, another] = due.on;
    return (
      day &&
      !another && <YearlyDay key={role} label={`${inWords(role)}: due on`} value={day} onChange={setDay} />
    );
  });
  const [periodEnd, another] = recurring?.periodsEnd ?? [];
  return (
    <Card
      title="Set the dates"
      lead={`Time to file counts from the day that ${from}. A change here applies to past periods too.`}
    >
      <div class="fields">
        {recurring && (
          <Field
            label="First day that counts"
            hint="The day from which your records are complete. Nothing earlier is asked for."
          >
            <DateInput
              value={recurring.trackedFrom}
              onChange={(day) => change(edits.withFirstDay(rulebook, day))}
            />
          </Field>
        )}
        {periodEnd && !another && (
          <YearlyDay
            label="Each period ends on"
            value={periodEnd}
            onChange={(day) => change(edits.withPeriodEnd(rulebook, day))}
          />
        )}
        {deadlines}
        <Days label="Days of grace" value={grace} onChange={(to) => change({ ...rulebook, grace: to })} />
      </div>
    </Card>
  );
}
