// A layout without JSON. The packages draft it, and draft it again after each thing that the user says.
import { fitsSource, type Layout, parseLayout, type Source } from "@attest/register";
import type { DraftedTable, LayoutDraft } from "@attest/register/files";
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { engine } from "../../engine.js";
import { baseName } from "../../folders.js";
import { placeForResolutions } from "../../resolutions.js";
import { jsonBlob, request, useAsking } from "../../state/check.js";
import { files, filesOf, keep, removeFiles, save } from "../../state/files.js";
import { Editor } from "../editor.js";
import { Button, Card, Field, Hint, Notice, Select, TextInput } from "../parts.js";
import { tidied } from "./edits.js";
import { Export, titleOf } from "./export.js";

const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

/** The first thing that keeps the layout from being used, by the name of its file. */
function obstacleIn(layout: Layout | undefined): string | undefined {
  if (!layout) return "Reading the files…";
  const sources = layout.sources ?? [];
  if (sources.length === 0) return "No file is used yet.";
  for (const { file, columns, periods = {}, rows = {} } of sources) {
    if (!columns.person) return `${file}: say which column is the person.`;
    const [undated] = Object.entries(periods).find(([, endsOn]) => !endsOn) ?? [];
    if (undated) return `${file}: give the last day of ${undated}.`;
    const [unsorted] = Object.entries(rows).find(([, { keep }]) => keep.length === 0) ?? [];
    if (unsorted) return `${file}: say which rows count, under ${unsorted}.`;
  }
  const result = parseLayout(layout);
  if (result.ok) return undefined;
  const { path = "", message } = result.problems[0] ?? {};
  const [, index, key] = /^sources\[(\d+)\]\.?(.*)/.exec(path) ?? [];
  return [index ? sources[Number(index)]?.file : path, key, message].filter(Boolean).join(": ");
}

function Firm({
  layout,
  draft,
  change,
}: {
  layout: Layout;
  draft: LayoutDraft;
  change: (to: Layout) => void;
}) {
  const { engagement = "", timeZone = "" } = layout;
  const zones = [...new Set([...TIME_ZONES, timeZone])]
    .filter(Boolean)
    .map((zone) => [zone, zone.replaceAll("_", " ")] as const);
  return (
    <Card title="Your firm">
      {draft.questions.map(({ message }) => (
        <Notice tone="warning">{message}</Notice>
      ))}
      <div class="fields">
        <Field label="Firm's name" hint="Reports give it as the name of the register.">
          <TextInput value={engagement} onChange={(to) => change({ ...layout, engagement: to })} />
        </Field>
        <Field label="Time zone" hint="It settles the day of a form that was signed near midnight.">
          <Select
            value={timeZone}
            choices={[["", "None: as times are written"], ...zones]}
            onChange={(to) => change({ ...layout, timeZone: to })}
          />
        </Field>
      </div>
    </Card>
  );
}

/**
 * A draft gives its reasons, and owns up to what it assumed, only the first time. They stay on show for as long
 * as the user lets those choices stand.
 */
function withFirstReasons(table: DraftedTable, source: Source, first: LayoutDraft | undefined): DraftedTable {
  const was = first?.tables.find((each) => titleOf(each) === titleOf(table));
  const columns = table.columns.map((column, at) => {
    const drafted = was?.columns[at];
    return { ...column, why: drafted?.uses.join() === column.uses.join() ? drafted.why : "" };
  });
  const assumptions = {
    answers: source.answers,
    "fixed.declared": source.fixed?.declared,
    "fixed.kind": source.fixed?.kind,
  };
  const standing = Object.entries(assumptions).flatMap(([key, value]) => {
    const isAskedAgain = table.questions.some((question) => question.key === key);
    return (value && !isAskedAgain && was?.questions.filter((question) => question.key === key)) || [];
  });
  return { ...table, columns, questions: [...standing, ...table.questions] };
}

interface AbsentProps {
  source: Source;
  /** The files that it may have become. */
  tables: readonly DraftedTable[];
  onRename: (table: DraftedTable) => void;
  onRemove: () => void;
}

/** A source that no file fits. Nothing is checked until it has one, or is taken out. */
function Absent({ source, tables, onRename, onRemove }: AbsentProps) {
  const choices = tables.map((table, at) => [String(at), titleOf(table)] as const);
  return (
    <Card
      title={source.file}
      lead="The layout needs this file, and none of yours has that name. Drop it on the page, or say what became of it."
    >
      <div class="fields">
        <Field label="It is now called">
          <Select
            value=""
            choices={[["", "Choose…"], ...choices]}
            onChange={(at) => onRename(tables[Number(at)] as DraftedTable)}
          />
        </Field>
      </div>
      <p>
        <Button look="link" onClick={onRemove}>
          Take {source.file} out of the layout
        </Button>
      </p>
    </Card>
  );
}

export function ColumnsEditor() {
  const edited = useSignal<Layout>();
  const leftOut = useSignal<readonly string[]>([]);
  const drafting = useAsking(() => {
    const wanted = request.value.files.filter(({ name }) => !leftOut.value.includes(name));
    return engine.draft({ ...request.value, files: wanted }, edited.value);
  });
  const draft = drafting.value;
  // What the user has just said is shown at once. The draft adds to it a source for each file that has none.
  const layout = drafting.pending.value ? (edited.value ?? draft?.layout) : draft?.layout;
  const sources = layout?.sources ?? [];
  const first = useRef<LayoutDraft>(undefined);
  if (filesOf("layout").length === 0) first.current ??= draft;

  const change = (to: Layout) => {
    edited.value = tidied(to);
  };
  const setSources = (to: Source[]) => layout && change({ ...layout, sources: to.map(tidied) });
  const leaveOut = ({ file, source }: DraftedTable) => {
    const isStillRead = draft?.tables.some(
      (other) => other.file === file && ![null, source].includes(other.source),
    );
    if (!isStillRead) leftOut.value = [...leftOut.value, file];
    setSources(sources.filter((_, index) => index !== source));
  };
  const takeIn = ({ file, sheet }: DraftedTable) =>
    setSources([...sources, { file: baseName(file), sheet: sheet ?? undefined, columns: {} }]);
  // The file was drafted a source of its own, which gives way to the one that has the user's choices.
  const rename = (old: Source, { file, sheet, source }: DraftedTable) => {
    const renamed = {
      ...old,
      file: sources[source ?? -1]?.file ?? baseName(file),
      sheet: sheet ?? undefined,
    };
    setSources(sources.filter((_, index) => index !== source).map((each) => (each === old ? renamed : each)));
  };
  const isAbsent = (source: Source) =>
    !source.optional && !files.value.some(({ name }) => fitsSource(name, source));
  const use = (andSave: boolean) => {
    // Or the change of files would have it draft once more, ahead of the check.
    drafting.dispose();
    const [old] = filesOf("layout");
    // With a source for resolutions from the start, closing a matter needs no change to the layout.
    const blob = jsonBlob(layout && (placeForResolutions(layout, files.value)?.layout ?? layout));
    const kept = keep({ name: old?.name ?? "layout.json", kind: "layout", blob }, old);
    if (andSave) save(kept);
    if (leftOut.value.length > 0) removeFiles(files.value.filter(({ name }) => leftOut.value.includes(name)));
  };

  const card = (table: DraftedTable) => {
    const { source: index } = table;
    const key = `${index} ${titleOf(table)}`;
    const source = index === null ? undefined : sources[index];
    if (index === null || !source) {
      const aside = (
        <Button label={`Use it: ${titleOf(table)}`} onClick={() => takeIn(table)}>
          Use it
        </Button>
      );
      return (
        <Card
          key={key}
          title={titleOf(table)}
          lead={["It is not used.", ...table.questions.map(({ message }) => message)].join(" ")}
          aside={aside}
        />
      );
    }
    return (
      <Export
        key={key}
        table={withFirstReasons(table, source, first.current)}
        source={source}
        change={(to) => setSources(sources.with(index, to))}
        onLeaveOut={() => leaveOut(table)}
      />
    );
  };
  return (
    <Editor
      title="Say what the columns are"
      lead="attest has made a first reading of your files. Correct what is wrong, and save it as a layout. Next week, drop the layout in with the new exports, and you will not be asked again."
      what="layout"
      isChanged={edited.value !== undefined}
      obstacle={obstacleIn(layout)}
      onUse={use}
    >
      {draft && layout && (
        <>
          {sources.filter(isAbsent).map((source) => (
            <Absent
              key={source.file}
              source={source}
              tables={draft.tables}
              onRename={(table) => rename(source, table)}
              onRemove={() => setSources(sources.filter((each) => each !== source))}
            />
          ))}
          {draft.tables.filter(({ file }) => !leftOut.value.includes(file)).map(card)}
          {draft.passedOver.map(({ file, why }) => (
            <Hint>{`${file}: ${why}`}</Hint>
          ))}
          <Firm layout={layout} draft={draft} change={change} />
        </>
      )}
    </Editor>
  );
}
