// What was found about somebody, and the forms that close a matter, correct a closing and raise a concern.
import { type Closing, type Exception, matterInWords } from "@attest/register/report";
import { isIsoDate, type MatterCode } from "@attest/rulebook";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine.js";
import { isSameRow, type Row, resolutionsPath, withRows } from "../firm/resolutions.js";
import { isTyped, isUnsaved, save, typed } from "../state/files.js";
import { edit, firm } from "../state/firm.js";
import type { PersonKey } from "../worker/people.js";
import type { PersonDetail } from "../worker/person.js";
import { DateInput, Field, TextInput } from "./controls.js";
import { Badge, Button, Hint, Notice, type Parent, Prose } from "./parts.js";

interface Props {
  person: PersonDetail;
  personKey: PersonKey;
}

/** One person usually closes several matters at a sitting. */
let lastClosedBy = "";
/** Each entry that is to be pasted into a register. It outlasts the panel, as what is typed does. */
const written = new Map<string, Closing | undefined>();

function formsOf({ outcome, ref }: PersonKey): string {
  return `${outcome}\n${ref}\n`;
}

export function hasTyping(key: PersonKey): boolean {
  return Object.entries(typed.value).some(([form, cells]) => isTyped(cells) && form.startsWith(formsOf(key)));
}

/** A form's cells, or `undefined` while it is shut. They are kept until it is recorded or cancelled. */
function typing(key: PersonKey, name: string): [Row | undefined, (cells?: Row) => void] {
  const form = formsOf(key) + name;
  return [typed.value[form], (cells) => (typed.value = { ...typed.value, [form]: cells })];
}

interface FormProps extends Parent {
  action: string;
  /** Each thing that may keep it from being recorded, with whether it does. */
  obstacles: [unknown, string][];
  onSubmit: () => unknown;
  onCancel: () => unknown;
}

function Form({ action, obstacles, onSubmit, onCancel, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector("input")?.focus(), []);
  const obstacle = obstacles.find(([holds]) => holds)?.[1];
  const submit = (event: Event) => {
    event.preventDefault();
    if (!obstacle && !form.current?.querySelector(".refusal")) onSubmit();
  };
  return (
    <form ref={form} class="more stack" onSubmit={submit}>
      {children}
      <div class="row">
        <button type="submit" class="primary" aria-disabled={Boolean(obstacle)}>
          {action}
        </button>
        <Button look="quiet" onClick={onCancel}>
          Cancel
        </Button>
        <span class="hint" aria-live="polite">
          {obstacle}
        </span>
      </div>
    </form>
  );
}

/** A register that is one file holds its own resolutions, and the page never changes a register. */
function ToPaste({ closing: { where, header, text } }: { closing: Closing }) {
  const [isCopied, setCopied] = useState(false);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  return (
    <Notice tone="info" action={<Button onClick={copy}>{isCopied ? "Copied" : "Copy"}</Button>}>
      <p>{where} The matter stays open until you have saved that file, and dropped it here again.</p>
      {header && <code>{header}</code>}
      <code class="to-paste">{text}</code>
    </Notice>
  );
}

function isRecordable({ isJoined }: PersonDetail): boolean {
  return isJoined && resolutionsPath(firm.value) !== undefined;
}

/** A matter, with the row of the file of resolutions that closes it. */
interface Entry {
  matter: Pick<Exception, "state" | "code" | "endsOn" | "about" | "since" | "sentence" | "resolution">;
  row?: Row;
}

function Matter({ matter, row, person, personKey }: Props & Entry) {
  const { state, sentence, since, resolution } = matter;
  const { asAt } = person.decision;
  const title = matterInWords(matter);
  const [cells, setCells] = typing(personKey, `${title} ${row ? resolution?.on : ""}`);
  const toPaste = written.get(formsOf(personKey) + title);
  const { by = "", on = asAt, note = "", until = "" } = cells ?? {};
  const set = (field: string) => (to: string) => setCells({ ...cells, [field]: to });
  const begin = () => {
    const { by = lastClosedBy, on = asAt, note, until } = (row ? resolution : toPaste?.resolution) ?? {};
    setCells({ by, on, note: note ?? "", until: until ?? "" });
  };
  const record = (what: string, made?: Row) => {
    const isKept = (each: Row) => !isSameRow(each, row) && !isSameRow(each, made);
    edit(`${what} ${title}`, (was) => withRows(was, (rows) => rows.filter(isKept).concat(made ?? [])));
  };
  const submit = async () => {
    lastClosedBy = by.trim();
    const how = { by: lastClosedBy, on, note: note.trim(), ...(until && { until }) };
    const closing = row ? undefined : await engine.closing(personKey, matter, how);
    // A correction keeps what the row says of its matter, and any column that the firm has added.
    const { until: _, ...kept } = row ?? closing?.cells ?? {};
    const made = { ...kept, "closed by": how.by, "closed on": on, note: how.note, ...(until && { until }) };
    if (isRecordable(person)) record(row ? "correcting" : "closing", made);
    else written.set(formsOf(personKey) + title, closing);
    setCells(undefined);
  };
  const [verb, undoing] = row
    ? ["Correct", state === "closed" ? "Reopen" : "Remove"]
    : [state === "open" && "Close this matter"];
  const followUp = resolution?.until ? `, to be looked at again after ${resolution.until}` : "";
  return (
    <li class="card stack">
      <div class="row">
        <b>
          <Prose text={title} />
        </b>
        <Badge tone={state === "open" ? "warning" : "not_required"}>
          {{ open: "Open", closed: "Closed", recorded: "Recorded" }[state]}
        </Badge>
        {!cells && verb && (
          <Button label={`${verb}: ${title}`} onClick={begin}>
            {verb}
          </Button>
        )}
        {!cells && undoing && (
          <Button label={`${undoing}: ${title}`} onClick={() => record("removing the closing of")}>
            {undoing}
          </Button>
        )}
      </div>
      <p>
        <Prose text={sentence} />
      </p>
      {resolution && (
        <Hint>
          <Prose
            text={`Closed by ${resolution.by} on ${resolution.on}${followUp}. ${resolution.note ?? ""}`}
          />
        </Hint>
      )}
      {toPaste && !cells && state === "open" && <ToPaste closing={toPaste} />}
      {cells && (
        <Form
          action={isRecordable(person) ? "Record it" : "Write the entry"}
          obstacles={[
            [!/[\p{L}\p{N}]/u.test(by), "Say who closes it."],
            [!isIsoDate(on) || (until && !isIsoDate(until)), "Give the days again."],
            [since && on < since, `It arose on ${since}, and cannot be closed before that.`],
            [until && until < on, "The follow-up cannot be before the closing."],
            [!note.trim(), "Say why. An inspector will read it."],
          ]}
          onSubmit={submit}
          onCancel={() => setCells(undefined)}
        >
          <div class="fields">
            <Field label="Closed by" hint="attest does not check who has the authority.">
              <TextInput value={by} onChange={set("by")} />
            </Field>
            <Field label="Closed on" hint={on > asAt ? `It will still be open as at ${asAt}.` : undefined}>
              <DateInput value={on} onChange={set("on")} />
            </Field>
          </div>
          <Field label="Why">
            <TextInput value={note} onChange={set("note")} />
          </Field>
          <Field
            label="Follow up after"
            hint="If you give a day, the matter opens again once that day has passed."
          >
            <DateInput isOptional value={until} onChange={set("until")} />
          </Field>
        </Form>
      )}
    </li>
  );
}

function Concern({ person: { decision }, personKey }: Props) {
  const [cells, setCells] = typing(personKey, "concern");
  if (!cells) return <Button onClick={() => setCells({ concern: "" })}>Raise a concern</Button>;
  const { concern = "" } = cells;
  const submit = () => {
    const row = { person: decision.ref, concern: concern.trim(), "concern date": decision.asAt };
    edit("raising a concern", (was) => withRows(was, (rows) => [...rows, row]));
    setCells(undefined);
  };
  const obstacles: FormProps["obstacles"] = [[!/[\p{L}\p{N}]/u.test(concern), "Say what it is about."]];
  return (
    <Form action="Raise it" obstacles={obstacles} onSubmit={submit} onCancel={() => setCells(undefined)}>
      <Field
        label="The concern"
        hint={`It is dated ${decision.asAt}, and keeps them in review until it is closed.`}
      >
        <TextInput value={concern} onChange={(to) => setCells({ concern: to })} />
      </Field>
    </Form>
  );
}

/** Dates are compared only where a spreadsheet has left them as they were written. */
function isRowOf({ state, resolution }: Exception, row: Row): boolean {
  const { closes, about, by, note, endsOn, on } = (state !== "open" && resolution) || {};
  const texts = Object.entries({ closes, about, "closed by": by, note });
  const days = Object.entries({ period: endsOn, "closed on": on });
  return (
    texts.every(([field, text]) => (text ?? "") === (row[field]?.trim() ?? "")) &&
    days.every(([field, day]) => !isIsoDate(row[field]) || row[field] === day)
  );
}

function entryOfRow(row: Row): Entry {
  const { period, about, "closed by": by = "", "closed on": on = "", note, until } = row;
  const code = row.closes as MatterCode;
  const resolution = { closes: code, by, on, note, until };
  const sentence = "This is recorded among the firm's closings.";
  return {
    row,
    matter: {
      state: "recorded",
      code,
      endsOn: period || null,
      about: about || null,
      since: null,
      sentence,
      resolution,
    },
  };
}

/** A row that cannot be told to be one matter's is listed by itself, so that every closing can be corrected. */
function entriesOf({ exceptions, closings: rows }: PersonDetail): Entry[] {
  const entries = exceptions.map((matter) => {
    const [row, another] = rows.filter((each) => isRowOf(matter, each));
    return { matter, row: another ? undefined : row };
  });
  const others = rows.filter((row) => !entries.some((entry) => entry.row === row));
  return [...entries, ...others.map(entryOfRow)];
}

export function Matters(props: Props) {
  const { person } = props;
  const entries = entriesOf(person);
  if (entries.length === 0 && !isRecordable(person)) return null;
  return (
    <section class="stack" aria-label="Matters">
      {entries.length > 0 && (
        <ul class="stack matters">
          {entries.map((entry, at) => (
            <Matter key={at} {...entry} {...props} />
          ))}
        </ul>
      )}
      <div class="row">
        {isRecordable(person) && <Concern {...props} />}
        {isUnsaved.value && <Button onClick={save}>Save changes</Button>}
      </div>
    </section>
  );
}
