// One file under the layout so far: its questions, its columns, and who in it is who.
import { fitsSource, type Source } from "@attest/register";
import type { DraftedTable, LayoutDraft } from "@attest/register/files";
import { counted, groupBy, inFigures } from "@attest/rulebook/internal";
import { withoutGuesses } from "../../firm/arrivals.js";
import { baseName, fullName, inUse, leaveOut, sourcesOf } from "../../firm/firm.js";
import { edit, firm, setLayout } from "../../state/firm.js";
import { Entry, Tick } from "../controls.js";
import { Badge, Button, Card, Hint } from "../parts.js";
import { Column, type SourceProps } from "./column.js";
import { namedAs, tidied, useOf, withFixed, withMeaning } from "./edits.js";
import { Question, questionsOn } from "./question.js";
import { FileSettings } from "./settings.js";

const ROWS_SHOWN = 3;

function titleOf({ file, sheet }: DraftedTable): string {
  return sheet ? `${baseName(file)}, sheet ${sheet}` : baseName(file);
}

type WhoProps = SourceProps & Pick<DraftedTable, "people"> & Pick<LayoutDraft, "roster">;

/** Nobody is merged on a likeness: the user says who is who. */
function WhoIsWho({ people, roster, source, change }: WhoProps) {
  const joined = Object.entries(source.values?.person ?? {});
  const unmatched = people?.unmatched ?? [];
  if (joined.length + unmatched.length === 0) return null;
  const choices = roster
    .map(({ reference, name }): [string, string] => [reference, name ? `${name} (${reference})` : reference])
    .sort(([, a], [, b]) => a.localeCompare(b));
  const say = (reference: string, other: string) =>
    change(`who ${reference} is`, (was) => withMeaning(was, "person", reference, other));
  return (
    <div class="more stack">
      <div>
        <h4>Who is who</h4>
        <Hint>
          {unmatched.length > 0 &&
            "These are not on the roster. If one is somebody's old address or ID, pick that person. If most people are listed here, choose another column for the person."}
        </Hint>
      </div>
      {unmatched.map(({ reference, looksLike }) => (
        <Entry
          key={reference}
          label={`${reference} is`}
          action="Same person"
          choices={choices}
          initial={looksLike ?? ""}
          onEnter={(other) => say(reference, other)}
        />
      ))}
      {joined.map(([reference, other]) => (
        <p key={`joined ${reference}`}>
          {reference} is {choices.find(([each]) => each === other)?.[1] ?? other ?? "nobody"}.{" "}
          <Button look="link" label={`Not so: ${reference}`} onClick={() => say(reference, "")}>
            Not so
          </Button>
        </p>
      ))}
    </div>
  );
}

interface SheetProps extends Pick<LayoutDraft, "roster"> {
  /** The table, once for each source that reads it. */
  readings: [DraftedTable, ...DraftedTable[]];
  isResolutions: boolean;
}

function Sheet({ readings, roster, isResolutions }: SheetProps) {
  const sources = sourcesOf(firm.value);
  const [table] = readings;
  const { file, sheet, columns, firstRows } = table;
  const indexes = readings.flatMap(({ source }) => (source !== null && sources[source] ? source : []));
  if (indexes.length === 0) {
    const pattern = sources.find((source) => fitsSource(file, source))?.file ?? baseName(file);
    const added = [...sources, { file: pattern, sheet: sheet ?? undefined, columns: {} }];
    return (
      <div class="row">
        {sheet ? `Sheet ${sheet} is` : "It is"} not used.
        <Button
          label={`Use it: ${titleOf(table)}`}
          onClick={() => setLayout(`using ${titleOf(table)}`, (was) => ({ ...was, sources: added }))}
        >
          Use it
        </Button>
      </div>
    );
  }
  const editing = (...chosen: number[]): SourceProps => ({
    source: sources[chosen.at(-1) ?? 0] as Source,
    change: (what, to) =>
      setLayout(`${what}, in ${titleOf(table)}`, (layout) => ({
        ...layout,
        sources: layout.sources?.map((source, at) => (chosen.includes(at) ? tidied(to(source)) : source)),
      })),
  });
  // Where two sources read one table, a column is changed in the one that reads it.
  const last = indexes.at(-1) ?? 0;
  const reads = (header: string) => (at: number) =>
    !["", "ignore"].includes(useOf(sources[at] as Source, header));
  const readerOf = (header: string) => editing(indexes.find(reads(header)) ?? last);
  const all = editing(...indexes);
  const { source, change } = editing(last);
  const headers = columns.map(({ header }) => namedAs(source, header));
  const people = readings.map((each) => each.people).find(Boolean) ?? null;
  return (
    <>
      {!isResolutions && (
        <div>
          {sheet && <h4>Sheet {sheet}</h4>}
          <ul class="rows columns">
            {columns.map((column, at) => (
              <Column
                key={at}
                column={column}
                headers={headers}
                cells={firstRows.slice(0, ROWS_SHOWN).map((row) => row[at] ?? "")}
                {...readerOf(headers[at] ?? "")}
              />
            ))}
          </ul>
        </div>
      )}
      {(source.columns.filed || source.periods) && !source.columns.declared && (
        <Tick
          value={Boolean(source.fixed?.declared)}
          onChange={(isSo) =>
            change("what returns declare", (was) => withFixed(was, "declared", isSo ? "none" : ""))
          }
        >
          This file does not record what people declared. Take each return as declaring nothing.
        </Tick>
      )}
      <WhoIsWho people={people} roster={roster} {...all} />
      <FileSettings file={file} {...all} />
    </>
  );
}

interface FileProps extends Pick<LayoutDraft, "roster"> {
  tables: [DraftedTable, ...DraftedTable[]];
}

export function FileCard({ tables, roster }: FileProps) {
  const [{ file }] = tables;
  const name = baseName(file);
  const held = inUse(firm.value).find((each) => fullName(firm.value, each) === file);
  const sheets = [...groupBy(tables, titleOf).values()];
  const { matched, total } = tables.findLast(({ people }) => people)?.people ?? {};
  const purposes = new Set(tables.flatMap(({ source, takenFor }) => (source === null ? [] : takenFor)));
  const rows = sheets.reduce((sum, [{ rowCount }]) => sum + rowCount, 0);
  const pins = tables.flatMap((table) => table.pins);
  const questions = tables.flatMap(questionsOn);
  const isResolutions = held?.kind === "resolutions";
  // The page's own file needs a card only if something in it is to be settled.
  if (isResolutions && questions.length === 0 && matched === total) return null;
  // What the user has said of the export stays, for its other downloads or for when the file is put back.
  const leave = () => held && edit(`leaving out ${name}`, (was) => withoutGuesses(leaveOut(was, held), held));
  return (
    <Card
      title={name}
      lead={`${counted(rows, "row")}, taken for ${[...purposes].join(" and ") || "nothing"}.`}
      aside={
        <div class="row">
          {total !== undefined && (
            <Badge tone={matched === total ? "satisfied" : "warning"}>
              {`${inFigures(matched ?? 0)} of ${counted(total, "person", "people")} on the roster`}
            </Badge>
          )}
          <Button look="link" label={`Leave out ${name}`} onClick={leave}>
            Leave out
          </Button>
        </div>
      }
    >
      {questions.map((question) => (
        <Question key={question.message} question={question} />
      ))}
      {pins.map((pin) => (
        <Question key={pin.message} question={pin} tone="info" />
      ))}
      {sheets.map((readings) => (
        <Sheet key={titleOf(readings[0])} readings={readings} roster={roster} isResolutions={isResolutions} />
      ))}
    </Card>
  );
}
