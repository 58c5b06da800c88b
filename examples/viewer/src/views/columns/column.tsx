// One column of an export: its first cells, what it is, and whatever more that needs said.
import { FIELD_RECORDS, type Source, type SourceField } from "@attest/register";
import type { DraftedColumn } from "@attest/register/files";
import { isIsoDate } from "@attest/rulebook";
import { counted, groupBy } from "@attest/rulebook/internal";
import { DateInput, Field, Select, TextInput, Tick } from "../controls.js";
import { Hint } from "../parts.js";
import * as edits from "./edits.js";

export interface SourceProps {
  source: Source;
  change: (what: string, to: (source: Source) => Source) => void;
}

type ColumnProps = SourceProps & { column: DraftedColumn };

const { person, filed, note } = FIELD_RECORDS;
/** The fields, and the other things that a source can do with a column. */
const USES = groupBy(
  Object.entries({
    person,
    "part of person": { ...person, label: "Person: one part, such as a surname" },
    ...(FIELD_RECORDS as Partial<typeof FIELD_RECORDS>),
    rows: { ...filed, label: "Status, such as Completed or Draft" },
    answers: { ...filed, label: "Answer to a question" },
    periods: { ...filed, label: "Date filed, for one period of a tracker" },
    ignore: { ...note, label: "Not needed for the check" },
  }).sort(([, a], [, b]) => Number(a.group === note.group) - Number(b.group === note.group)),
  ([, { group }]) => group,
);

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
      {[...USES].map(([group, uses]) => (
        <optgroup key={group} label={group}>
          {uses.map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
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
      <p>Which of these rows count? The person of one that is not sorted is not decided.</p>
      <div class="fields">
        {column.values.map(({ value, count }) => (
          <Field key={value} label={`${value || "Blank"} (${counted(count, "row")})`}>
            <Select
              value={edits.sortingOf(filter, value)}
              choices={choices}
              onChange={(sorting) =>
                change(`whether "${value}" under ${column.header} counts`, (was) =>
                  edits.withSorting(was, column.header, value, sorting),
                )
              }
            />
          </Field>
        ))}
      </div>
      <NotListed column={column} />
    </div>
  );
}

/** What a cell may stand for, where that is picked and not typed. */
const MEANINGS: Partial<Record<SourceField, [string, string][]>> = {
  declared: [
    ["", "Itself"],
    ["none", "Nothing to declare"],
    ["nothing", "Nothing: another column has the details"],
  ],
  "in post": [
    ["", "Itself"],
    ["yes", "They work here"],
    ["no", "They have left"],
    ["nothing", "It does not say"],
  ],
};

function Meaning({ field, cell, source, change }: SourceProps & { field: SourceField; cell: string }) {
  const meaning = edits.lookUp(source.values?.[field], cell);
  const set = (to: string | null) =>
    change(`what "${cell}" stands for`, (was) => edits.withMeaning(was, field, cell, to));
  if (field === "covers to") return <DateInput isOptional value={meaning ?? ""} onChange={set} />;
  const choices = MEANINGS[field] ?? [];
  const choice = choices.find(([each]) => each === (meaning === null ? "nothing" : (meaning ?? "")));
  if (!choice) return <TextInput value={meaning ?? ""} onChange={set} />;
  return <Select value={choice[0]} choices={choices} onChange={(to) => set(to === "nothing" ? null : to)} />;
}

/** Subject lines that stand for periods, and other cells that stand for something else. */
function Meanings({ field, column, ...props }: ColumnProps & { field: SourceField }) {
  const cells = column.values
    .filter(({ value }) => value && !isIsoDate(value))
    .sort((a, b) => a.value.localeCompare(b.value));
  if (cells.length === 0) return null;
  return (
    <details>
      <summary>
        {field === "covers to" ? "Give or change the last day of a period" : "What its cells stand for"}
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

const MAY_STAND_FOR_OTHERS: readonly SourceField[] = [
  "covers to",
  "kind",
  "declared",
  "in post",
  "roster change",
  "event",
];

/** A column may have a second use in a layout that was drafted or written by hand, so each is looked for. */
function More({ use, ...props }: ColumnProps & { use: edits.Use }) {
  const { source, change } = props;
  const { header } = props.column;
  const field = MAY_STAND_FOR_OTHERS.find((each) => each === use);
  const endsOn = edits.lookUp(source.periods, header);
  return (
    <>
      {edits.lookUp(source.rows, header) && <Statuses {...props} />}
      {field && <Meanings field={field} {...props} />}
      {endsOn !== undefined && (
        <div class="more fields">
          <Field label={`Last day of ${header}`}>
            <DateInput
              value={endsOn}
              onChange={(day) =>
                change(`the last day of ${header}`, (was) => edits.withPeriod(was, header, day))
              }
            />
          </Field>
        </div>
      )}
    </>
  );
}

export function Column({ cells, headers, ...props }: ColumnProps & { cells: string[]; headers: string[] }) {
  const { source, change } = props;
  const { header, values } = props.column;
  const named = edits.namedAs(source, header);
  const example = !cells.some(Boolean) && values.find(({ value }) => value)?.value;
  const use = edits.useOf(source, named);
  return (
    <li class={use === "ignore" ? "unused" : undefined}>
      <div>
        <b>{header}</b>
        <Hint>{named !== header && `It was called ${named}.`}</Hint>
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
          onChange={(to) => change(`what ${header} is`, (was) => edits.withUse(was, named, to, headers))}
        />
        <Tick
          label={`Show in reports: ${header}`}
          value={edits.isCarried(source, named)}
          onChange={(to) => change(`showing ${header} in reports`, (was) => edits.withCarry(was, named, to))}
        >
          Show in reports
        </Tick>
      </div>
      <More use={use} {...props} column={{ ...props.column, header: named }} />
    </li>
  );
}
