// One export, or one sheet of it, under the layout so far.
import { type DateOrder, fitsSource } from "@attest/register";
import type { DraftedTable, PeopleMatch } from "@attest/register/files";
import { counted, inFigures } from "@attest/rulebook/internal";
import { useState } from "preact/hooks";
import { Badge, Button, Card, Field, Hint, Notice, Select, TextInput, Tick } from "../parts.js";
import { Column, type SourceProps } from "./column.js";
import { lostHeaders, withFixed, withMeaning, withoutHeader } from "./edits.js";

const ROWS_SHOWN = 3;

export const DATE_ORDERS: [DateOrder | "", string][] = [
  ["", "Its other dates show"],
  ["dmy", "5 January (day first)"],
  ["mdy", "May 1 (month first)"],
];

export function titleOf({ file, sheet }: DraftedTable): string {
  return sheet ? `${file}, sheet ${sheet}` : file;
}

function Match({ people: { matched, total } }: { people: PeopleMatch }) {
  return (
    <span role="status">
      <Badge tone={matched === total ? "satisfied" : "warning"}>
        {`${inFigures(matched)} of ${counted(total, "person", "people")} on the roster`}
      </Badge>
    </span>
  );
}

/** Nobody is merged on a likeness: the user says who is who. */
function Unmatched({ reference, looksLike, source, change }: SourceProps & PeopleMatch["unmatched"][number]) {
  const [other, setOther] = useState(looksLike ?? "");
  return (
    <li>
      <span>{reference}</span>
      <TextInput label={`${reference} is on the roster as`} value={other} onChange={setOther} />
      <Button
        label={`Same person: ${reference}`}
        isDisabled={!other.trim()}
        onClick={() => change(withMeaning(source, "person", reference, other.trim()))}
      >
        Same person
      </Button>
    </li>
  );
}

function WhoIsWho({ people, ...props }: SourceProps & { people: PeopleMatch | null }) {
  const { source, change } = props;
  const joined = Object.entries(source.values?.person ?? {});
  const unmatched = people?.unmatched ?? [];
  if (joined.length + unmatched.length === 0) return null;
  return (
    <div class="more">
      <h4>Who is who</h4>
      <Hint>
        {unmatched.length > 0 &&
          "These are not on the roster. If one is somebody's old address or ID, give the one that the roster has. If most are listed here, choose another column for the person."}
      </Hint>
      <ul class="who">
        {unmatched.map((each) => (
          <Unmatched key={each.reference} {...each} {...props} />
        ))}
        {joined.map(([reference, other]) => (
          <li key={`joined ${reference}`}>
            <span>{reference}</span>
            <span>is {other ?? "nobody"}</span>
            <Button
              label={`Undo: ${reference}`}
              onClick={() => change(withMeaning(source, "person", reference, ""))}
            >
              Undo
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Settings({ table, source, change }: SourceProps & { table: DraftedTable }) {
  const [pattern, setPattern] = useState(source.file);
  const [blank, setBlank] = useState(source.blank?.join("; ") ?? "");
  const fits = (file: string) => fitsSource(table.file, { ...source, file });
  const rename = (file: string) => {
    setPattern(file);
    if (fits(file)) change({ ...source, file });
  };
  const reblank = (text: string) => {
    setBlank(text);
    change({
      ...source,
      blank: text
        .split(";")
        .map((cell) => cell.trim())
        .filter(Boolean),
    });
  };
  const hasReturns = Boolean(source.columns.filed ?? source.periods);
  return (
    <>
      {hasReturns && !source.columns.declared && (
        <Tick
          value={Boolean(source.fixed?.declared)}
          onChange={(isSo) => change(withFixed(source, "declared", isSo ? "none" : ""))}
        >
          This file does not record what people declared. Take each return as declaring nothing.
        </Tick>
      )}
      <div class="fields">
        <Field
          label="Next week's file is called"
          hint={
            fits(pattern)
              ? "* stands for any text, such as a date."
              : "This does not fit today's file, so it is not used."
          }
        >
          <TextInput value={pattern} onChange={rename} />
        </Field>
        <Field label="Read 05/01/2026 as">
          <Select
            value={source.dateOrder ?? ""}
            choices={DATE_ORDERS}
            onChange={(to) => change({ ...source, dateOrder: to || undefined })}
          />
        </Field>
        <Field label="Cells that mean nothing" hint="Such as: Outstanding; Not yet">
          <TextInput value={blank} onChange={reblank} />
        </Field>
        {hasReturns && !source.columns.kind && (
          <Field label="Kind of return" hint="Only if your rulebooks are for different kinds.">
            <TextInput
              value={source.fixed?.kind ?? ""}
              onChange={(kind) => change(withFixed(source, "kind", kind))}
            />
          </Field>
        )}
      </div>
      <div class="row">
        <Tick value={source.optional === true} onChange={(optional) => change({ ...source, optional })}>
          Some weeks there is no such file
        </Tick>
        <Tick value={source.several === true} onChange={(several) => change({ ...source, several })}>
          There may be several, and all of them count
        </Tick>
      </div>
    </>
  );
}

export function Export({
  table,
  onLeaveOut,
  ...props
}: SourceProps & { table: DraftedTable; onLeaveOut: () => void }) {
  const { columns, firstRows, people, questions } = table;
  const headers = columns.map(({ header }) => header);
  return (
    <Card
      title={titleOf(table)}
      lead={`${counted(table.rowCount, "row")}, taken for ${table.takenFor}.`}
      aside={people && <Match people={people} />}
    >
      {questions.map(({ message }) => (
        <Notice tone="warning">{message}</Notice>
      ))}
      <div class="row">
        {lostHeaders(props.source, headers).map((header) => (
          <Button key={header} onClick={() => props.change(withoutHeader(props.source, header))}>
            Stop looking for {header}
          </Button>
        ))}
      </div>
      <div>
        <div class="column-heads" aria-hidden="true">
          <span>Column</span>
          <span>First rows</span>
          <span>What it is</span>
        </div>
        <ul class="columns">
          {columns.map((column, at) => (
            <Column
              key={at}
              column={column}
              headers={headers}
              cells={firstRows.slice(0, ROWS_SHOWN).map((row) => row[at] ?? "")}
              {...props}
            />
          ))}
        </ul>
      </div>
      <WhoIsWho people={people} {...props} />
      <Settings table={table} {...props} />
      <p>
        <Button look="link" onClick={onLeaveOut}>
          Leave out {titleOf(table)}
        </Button>
      </p>
    </Card>
  );
}
