// One column of an export: its first cells, what it is, and whatever more that needs said.
import type { Source, SourceField } from "@attest/register";
import type { DraftedColumn } from "@attest/register/files";
import { isIsoDate } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import { DateInput, Field, Hint, Select, TextInput, Tick } from "../parts.js";
import * as edits from "./edits.js";

export interface SourceProps {
  source: Source;
  change: (source: Source) => void;
}

type ColumnProps = SourceProps & { column: DraftedColumn };

/** Each use in the words of somebody who has never seen a layout. */
export const USES = {
  "Who it is": {
    person: "Person: their ID or address",
    "part of person": "Person: one part, such as a surname",
    name: "Name, or part of it",
    "also known as": "Another ID or address of theirs",
    engagement: "Engagement or client",
  },
  "Their post": {
    role: "Job title or role",
    joined: "Date they joined",
    left: "Date they left",
    "role from": "First day in that role",
    "role until": "Last day in that role",
    "cycle opened": "Date their cycle opened",
  },
  "Their return": {
    filed: "Date filed or signed",
    rows: "Status, such as Completed or Draft",
    "covers to": "Period that it covers",
    declared: "What they declared",
    answers: "Answer to a question",
    kind: "Kind of return",
    periods: "Date filed, for one period of a tracker",
  },
  "Their holdings": {
    holding: "Holding or relationship",
    acquired: "Date acquired",
    disposed: "Date disposed of",
  },
  "Leave and other changes": {
    "roster change": "Change, such as leave or an extension",
    "change date": "Date of that change",
    until: "Last day of that leave or extension",
  },
  "Closed matters": {
    closes: "Matter that is closed",
    period: "Period of that matter",
    about: "What that matter is about",
    "closed on": "Date closed",
    "closed by": "Closed by",
  },
  Other: {
    "as at": "Date of the register",
    rulebook: "Name of the rulebook",
    note: "Note",
    ignore: "Not needed for the check",
  },
} satisfies Record<string, Partial<Record<edits.Use, string>>>;

function UsePicker({
  header,
  use,
  onChange,
}: {
  header: string;
  use: edits.Use;
  onChange: (use: edits.Use) => void;
}) {
  return (
    <Select label={`${header} is`} value={use} choices={use ? [] : [["", "Choose…"]]} onChange={onChange}>
      {Object.entries(USES).map(([group, uses]) => (
        <optgroup key={group} label={group}>
          {Object.entries(uses).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}

function NotListed({ column: { values, distinct } }: { column: DraftedColumn }) {
  return (
    <Hint>
      {distinct > values.length &&
        `${counted(distinct - values.length, "rarer value is", "rarer values are")} not listed.`}
    </Hint>
  );
}

function Statuses({ column, source, change }: ColumnProps) {
  const filter = edits.lookUp(source.rows, column.header) ?? { keep: [], drop: [] };
  const choices = [
    ["", "Not sorted"],
    ["keep", "Counts"],
    ["drop", "Does not count"],
  ] as const;
  return (
    <div class="more">
      <p>Which of these rows count? One that is not sorted is reported, and its person is not decided.</p>
      <div class="fields">
        {column.values.map(({ value, count }) => (
          <Field key={value} label={`${value || "Blank"} (${counted(count, "row")})`}>
            <Select
              value={edits.sortingOf(filter, value)}
              choices={choices}
              onChange={(sorting) => change(edits.withSorting(source, column.header, value, sorting))}
            />
          </Field>
        ))}
      </div>
      <NotListed column={column} />
    </div>
  );
}

const DECLARATIONS = [
  ["", "Itself"],
  ["none", "Nothing to declare"],
  ["nothing", "Nothing: another column has the details"],
] as const;

function Meaning({ field, cell, source, change }: SourceProps & { field: SourceField; cell: string }) {
  const meaning = edits.lookUp(source.values?.[field], cell);
  const set = (to: string | null) => change(edits.withMeaning(source, field, cell, to));
  if (field === "covers to") return <DateInput value={meaning ?? ""} onChange={set} />;
  const choice = DECLARATIONS.find(([each]) => each === (meaning === null ? "nothing" : (meaning ?? "")));
  if (field !== "declared" || !choice) return <TextInput value={meaning ?? ""} onChange={set} />;
  return (
    <Select value={choice[0]} choices={DECLARATIONS} onChange={(to) => set(to === "nothing" ? null : to)} />
  );
}

/** Subject lines that stand for periods, and other cells that stand for something else. */
function Meanings({ field, column, ...props }: ColumnProps & { field: SourceField }) {
  const cells = column.values
    .filter(({ value }) => value && !isIsoDate(value))
    .sort((a, b) => a.value.localeCompare(b.value));
  if (cells.length === 0) return null;
  const isPeriod = field === "covers to";
  return (
    <details class="meanings" open={isPeriod && cells.some(({ value }) => /\p{L}/u.test(value))}>
      <summary>
        {isPeriod ? "The last day of the period that each stands for" : "What its cells stand for"}
      </summary>
      <div class="more fields">
        {cells.map(({ value }) => (
          <Field key={value} label={value}>
            <Meaning field={field} cell={value} {...props} />
          </Field>
        ))}
      </div>
      <NotListed column={column} />
    </details>
  );
}

const MAY_STAND_FOR_OTHERS: readonly SourceField[] = ["covers to", "kind", "declared", "roster change"];

/** A column may have a second use in a layout that was drafted or written by hand, so each is looked for. */
function More({ use, ...props }: ColumnProps & { use: edits.Use }) {
  const { source, change } = props;
  const { header } = props.column;
  const field = MAY_STAND_FOR_OTHERS.find((each) => each === use);
  const endsOn = edits.lookUp(source.periods, header);
  const question = edits.questionOf(source, header);
  return (
    <>
      {edits.lookUp(source.rows, header) && <Statuses {...props} />}
      {field && <Meanings field={field} {...props} />}
      {endsOn !== undefined && (
        <div class="beside">
          <Field label={`Last day of ${header}`}>
            <DateInput value={endsOn} onChange={(day) => change(edits.withPeriod(source, header, day))} />
          </Field>
        </div>
      )}
      {question !== undefined && (
        <div class="beside">
          <Field label="The rulebook's name for this question">
            <TextInput
              value={question}
              onChange={(text) => change(edits.withQuestion(source, header, text))}
            />
          </Field>
        </div>
      )}
    </>
  );
}

export function Column({ cells, headers, ...props }: ColumnProps & { cells: string[]; headers: string[] }) {
  const { source, change } = props;
  const { header, why, values } = props.column;
  const example = !cells.some(Boolean) && values.find(({ value }) => value)?.value;
  const use = edits.useOf(source, header);
  return (
    <li class={use === "ignore" ? "unused" : undefined}>
      <div>
        <b>{header}</b>
        <Hint>{why}</Hint>
      </div>
      <ol class="cells" aria-label="First rows">
        {(example ? ["", `Further down: ${example}`] : cells).map((cell) => (
          <li>{cell}</li>
        ))}
      </ol>
      <div>
        <UsePicker
          header={header}
          use={use}
          onChange={(to) => change(edits.withUse(source, header, to, headers))}
        />
        <Tick
          label={`Show in reports: ${header}`}
          value={edits.isCarried(source, header)}
          onChange={(to) => change(edits.withCarry(source, header, to))}
        >
          Show in reports
        </Tick>
      </div>
      <More use={use} {...props} />
    </li>
  );
}
