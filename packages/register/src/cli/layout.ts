// `attest layout init`: the draft as a file, and as an account of how each column was taken.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { counted, inFigures, sortedJson } from "@attest/rulebook/internal";
import type { NamedFile } from "../check/check.js";
import { editLayout, valueAt } from "../draft/edits.js";
import type { DraftedTable, DraftQuestion, LayoutDraft, LayoutEdit, ValueCount } from "../draft/types.js";
import { draftLayout } from "../files/tables.js";
import { shortened } from "../model/characters.js";
import type { Layout } from "../model/layout.js";
import type { Io } from "../node/command.js";
import { CommandError } from "../node/command.js";
import { type Input, statOf } from "../node/inputs.js";
import { writeOutput } from "../node/output.js";
import { readInput } from "../node/read.js";
import { writeWholeFile } from "../node/whole-file.js";
import { readSettings } from "../read/settings.js";
import { prepareRun, type ReadingFlags } from "./check-input.js";
import { createFile, editableJson, onOneLine, schemaLink } from "./starter-file.js";
import { type Screen, screenOf } from "./terminal/screen.js";

interface LayoutInitFlags extends Pick<ReadingFlags, "rulebook" | "layout" | "encoding" | "timeZone"> {
  output?: string;
  write?: boolean;
}

/** More choices than this would bury the next question. */
const CHOICES_SHOWN = 8;

function listed(values: readonly ValueCount[]): string {
  return values
    .map(({ value, count }) => `${shortened(value) || "a blank"} (${inFigures(count)})`)
    .join(", ");
}

function nameOf({ file, sheet }: DraftedTable): string {
  return sheet === null ? file : `${file}, sheet "${sheet}"`;
}

function tableText(table: DraftedTable, screen: Screen): string {
  const { takenFor, rowCount, columns, people } = table;
  const isRoster = takenFor.startsWith("the roster");
  const matched =
    people &&
    (isRoster
      ? `, ${counted(people.total, "person", "people")}`
      : `. The roster has ${inFigures(people.matched)} of its ${counted(people.total, "person", "people")}`);
  const shown = columns.filter(({ uses }) => !uses.includes("ignore"));
  const ignored = columns
    .filter(({ uses }) => uses.includes("ignore"))
    .map(({ header }) => `"${shortened(header)}"`);
  const lines = shown.map(({ header, uses, why, values }) => {
    const isPinned = table.pins.some(({ column }) => column === header);
    const found =
      uses.includes("rows") && !isPinned
        ? ` It has ${listed(values.slice(0, 12))}${values.length > 12 ? " and more" : ""}.`
        : "";
    const label = (isPinned ? "pinned" : (uses[0] ?? "left out")).padEnd(15);
    return screen.paragraph(`"${shortened(header)}". ${why}${found}`, { indent: 2, label });
  });
  return [
    screen.heading(`${nameOf(table)}: ${table.source === null ? "left out" : takenFor}`),
    screen.paragraph(`${counted(rowCount, "row")}${matched ?? ""}.`),
    ...(table.source === null ? [] : lines),
    ignored.length > 0 ? screen.paragraph(ignored.join(", "), { indent: 2, label: "ignore".padEnd(15) }) : "",
  ].join("");
}

/** An edit as it would be typed in the layout, such as `"rows": { "Status": { "drop": ["Void"] } }`. */
function lineOf(edit: LayoutEdit, layout: Layout): string {
  const keys = edit.path.slice(edit.path[0] === "sources" ? 2 : 0);
  if ("unset" in edit)
    return keys.length > 0 ? `no "${keys.join(".")}"` : `no source ${Number(edit.path[1]) + 1}`;
  // A list is shown whole, or pasting it would lose what it held.
  const value =
    "add" in edit && !Array.isArray(edit.add)
      ? edit.add
      : valueAt(editLayout(layout, [edit], "…"), edit.path);
  return onOneLine(keys.reduceRight((inner, key) => ({ [key]: inner }), value)).slice(2, -2);
}

function numbered(heading: string, items: readonly [string, ...string[]][], screen: Screen): string {
  const texts = items.flatMap(([text, ...lines], at) => [
    screen.paragraph(text, { label: `${at + 1}.`.padEnd(4) }),
    // A line of the layout is not wrapped, so that it can be copied.
    ...lines.map((line) => `      ${screen.span(line)}\n`),
  ]);
  return items.length > 0 ? screen.heading(heading) + texts.join("") : "";
}

function questionItem(
  { message, key, choices }: DraftQuestion,
  layout: Layout,
  where = "",
): [string, ...string[]] {
  const isShort = choices.length <= CHOICES_SHOWN && key !== "sources";
  const lines = (isShort ? choices.filter(({ edits }) => edits.length > 0) : []).map(
    ({ label, edits }) => `${label}: ${edits.map((edit) => lineOf(edit, layout)).join(", ")}`,
  );
  return [`${where}${message}${key && lines.length === 0 ? ` (${key})` : ""}`, ...lines];
}

/** The account of a draft. Of the sources that were given, it tells only what has changed. */
function draftText(draft: LayoutDraft, layout: Layout, given: number, screen: Screen): string {
  const { tables, roles, passedOver, mends } = draft;
  const notRead = passedOver.map(({ file, why }) => screen.paragraph(`${file}: ${why}`));
  const questions = [
    ...draft.questions.map((question) => questionItem(question, layout)),
    ...tables.flatMap((table) =>
      table.questions.map((question) => questionItem(question, layout, `${nameOf(table)}: `)),
    ),
  ];
  return [
    ...tables.filter(({ source }) => (source ?? given) >= given).map((table) => tableText(table, screen)),
    given === 0 &&
      roles.length > 0 &&
      screen.heading("Roles, each of which the rulebook must list") + screen.paragraph(listed(roles)),
    passedOver.length > 0 && screen.heading("Passed over") + notRead.join(""),
    numbered(
      "Mends",
      mends.map(({ file, message, edits }) => [
        `${file}: ${message}`,
        ...edits.map((edit) => lineOf(edit, layout)),
      ]),
      screen,
    ),
    numbered("Questions, with what answers each in the layout", questions, screen),
  ]
    .filter(Boolean)
    .join("\n");
}

async function filesOf(inputs: readonly Input[], io: Io): Promise<NamedFile[]> {
  const files: NamedFile[] = [];
  for (const input of inputs) {
    if (input.path === "-")
      throw new CommandError("A layout finds its files by name, so give their paths and not standard input.");
    const read = await readInput(input, io);
    if (!read.ok) throw new CommandError(`${input.name}: ${read.failure.diagnostics[0]?.message}`);
    files.push({ name: input.name, bytes: read.bytes });
  }
  return files;
}

export async function initLayout(
  paths: string[],
  { output = "-", write, ...flags }: LayoutInitFlags,
  io: Io,
): Promise<void> {
  const isFirm = paths.length === 1 && statOf(paths[0] as string)?.isDirectory() === true;
  const { options, firm, inputs, passedOver } = await prepareRun(paths, flags, output, io, { isFirm });
  const givenAt = flags.layout ?? firm?.layouts[0];
  const path = write ? (givenAt ?? (isFirm && join(paths[0] as string, "layout.json"))) : output;
  if (!path)
    throw new CommandError("--write needs one folder, in which to save layout.json. Or use --output.");

  const { rulebook, rulebooks = rulebook ? [rulebook] : [], timeZone } = options;
  const before: Layout = options.layout ?? { formatVersion: 1 };
  const draft = await draftLayout(await filesOf(inputs, io), {
    ...options,
    rulebooks,
    layout: { ...before, ...(timeZone && { timeZone }) },
  });
  const why = "Only CSV and XLSX are read. If it is an export, save it as one of those.";
  draft.passedOver.push(...passedOver.map((file) => ({ file, why })));
  const layout = editLayout(
    draft.layout,
    draft.mends.flatMap(({ edits }) => edits),
  );

  // The account goes beside the layout, never into it.
  const account = path === "-" ? io.stderr : io.stdout;
  const text = draftText(
    draft,
    layout,
    before.sources?.length ?? 0,
    screenOf({ stdout: account, env: io.env }),
  );
  if (!layout.sources) {
    io.stderr.write(`${text}\n`);
    throw new CommandError("No layout was written, since no file was recognised as a list of people.");
  }
  // A layout that is mended in place keeps its own link, which may be one that works on everybody's machine.
  const saved = write && givenAt ? readSettings(await readFile(givenAt)) : undefined;
  const $schema = saved?.ok ? Object(saved.value).$schema : schemaLink("layout", dirname(path));
  const json = `${editableJson({ ...($schema && { $schema }), ...layout })}\n`;
  const isSame = sortedJson(layout) === sortedJson(before);
  if (path === "-") await writeOutput(json, {}, io);
  else if (!write || !givenAt) await createFile(path, json);
  else if (!isSame) await writeWholeFile(path, [json]);
  account.write(text);

  const next =
    write && !flags.layout ? `run attest check ${paths[0]}` : "give it to attest check with --layout";
  const closing =
    isSame && (write || path === "-")
      ? `${givenAt} needs no mend${text ? ", beyond any answers to the questions" : ""}.`
      : path !== "-"
        ? `Wrote ${path}. Look it over, and ${next}.`
        : `Nothing was saved. To save this layout, add ${givenAt || isFirm ? "--write" : "--output layout.json"}.`;
  io.stderr.write(screenOf(io).paragraph(closing));
}
