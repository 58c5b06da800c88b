// A layout without JSON. The packages draft it, and draft it again after each thing that the user says.
import { FIELD_RECORDS, type Layout, parseLayout, type Source, type SourceField } from "@attest/register";
import type { LayoutDraft } from "@attest/register/files";
import { groupBy } from "@attest/rulebook/internal";
import { useRef } from "preact/hooks";
import { engine } from "../../engine.js";
import { withDrafted } from "../../firm/arrivals.js";
import { baseName, layoutOf, sourcesOf } from "../../firm/firm.js";
import { request, useAsking } from "../../state/check.js";
import { today } from "../../state/files.js";
import { edit, firm } from "../../state/firm.js";
import { RESULTS } from "../../state/screen.js";
import { Editor } from "../editor.js";
import { FilePicker } from "../files.js";
import { Hint } from "../parts.js";
import { FileCard } from "./file.js";
import { keepAssumptions, Question } from "./question.js";
import { FirmSettings } from "./settings.js";

/** What is still to be said before a source can be read. */
function lackOf({ columns, fixed, periods, rows = {} }: Source): string | undefined {
  const gives = (field: SourceField) => columns[field] ?? fixed?.[field] ?? (field === "filed" && periods);
  const needs = (Object.keys(columns) as SourceField[]).flatMap((field) => FIELD_RECORDS[field]?.needs ?? []);
  const [lacking] = [["person" as const, ...needs].find((need) => ![need].flat().some(gives)) ?? []].flat();
  if (lacking) return `Say which column is "${FIELD_RECORDS[lacking].label}"`;
  const [undated] = Object.entries(periods ?? {}).find(([, endsOn]) => !endsOn) ?? [];
  if (undated) return `Give the last day of ${undated}`;
  const [unsorted] = Object.entries(rows).find(([, { keep, drop }]) => !keep.length && drop !== "rest") ?? [];
  return unsorted && `Say which rows count under ${unsorted}`;
}

function obstacleIn(layout: Layout | undefined, draft: LayoutDraft | undefined): string | undefined {
  if (!layout) return "Leave out layout.json, which is damaged, to start again.";
  if (!draft) return "Reading the files…";
  const unfinished = layout.sources?.find(lackOf);
  if (unfinished) return `${lackOf(unfinished)}, in ${unfinished.file.replaceAll("*", "")}.`;
  if (!layout.sources?.some(({ columns, fixed }) => columns.role || fixed?.role !== undefined))
    return "Add your staff list, or say which column has each person's job title.";
  if (draft.mends.length > 0) return "Confirm what has changed, at the top.";
  return parseLayout(layout).ok ? undefined : "Two of these choices do not go together. Undo the last.";
}

/** Drafts after each change, and takes the sources that the draft adds into the firm's layout. */
function useDraft(): LayoutDraft | undefined {
  const isFirst = useRef(true);
  return useAsking(async () => {
    const of = firm.value;
    const layout = layoutOf(of);
    const draft = layout && (await engine.draft(request.value, layout));
    if (!draft || of !== firm.peek()) return draft;
    if ((draft.layout.sources?.length ?? 0) > sourcesOf(of).length) {
      keepAssumptions(draft);
      const drafted = withDrafted(of, draft.layout, today());
      // Undoing it leaves this screen, which would only draft it again.
      if (isFirst.current) edit("the first reading of the files", () => drafted, RESULTS);
      else firm.value = drafted;
    }
    isFirst.current = false;
    return draft;
  }).value;
}

export function ColumnsEditor() {
  const draft = useDraft();
  const layout = layoutOf(firm.value);
  return (
    <Editor
      title="Say what the columns are"
      lead="This is how attest reads your files. Answer its questions, and correct what is wrong."
      obstacle={obstacleIn(layout, draft)}
    >
      {draft && layout && (
        <>
          {draft.mends.map(({ file, message, edits }) => (
            <Question
              key={file + message}
              tone="info"
              question={{
                message: `${baseName(file)}: ${message}`,
                choices: [{ label: "That is right", edits }],
              }}
            />
          ))}
          {draft.questions.map((question) => (
            <Question key={question.message} question={question} />
          ))}
          {[...groupBy(draft.tables, ({ file }) => baseName(file))].map(([name, tables]) => (
            <FileCard key={name} tables={tables} roster={draft.roster} />
          ))}
          {draft.passedOver.map(({ file, why }) => (
            <Hint>{`${baseName(file)}: ${why}`}</Hint>
          ))}
          <FirmSettings layout={layout} />
        </>
      )}
      <p>
        <FilePicker>Add files</FilePicker>
      </p>
    </Editor>
  );
}
