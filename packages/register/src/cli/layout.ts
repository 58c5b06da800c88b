// `attest layout init`: the draft as a file, and as an account of how each column was taken.
import { dirname } from "node:path";
import { counted, inFigures } from "@attest/rulebook/internal";
import type { NamedFile } from "../check/check.js";
import type { DraftedTable, DraftQuestion, LayoutDraft, ValueCount } from "../draft/types.js";
import { draftLayout } from "../files/tables.js";
import { shortened } from "../model/characters.js";
import type { Io } from "../node/command.js";
import { CommandError } from "../node/command.js";
import { writeOutput } from "../node/output.js";
import { readInput } from "../node/read.js";
import { prepareRun, type ReadingFlags } from "./check-input.js";
import { createFile, editableJson, schemaLink } from "./starter-file.js";
import { type Screen, screenOf } from "./terminal/screen.js";

interface LayoutInitFlags extends Pick<ReadingFlags, "rulebook" | "layout" | "encoding" | "timeZone"> {
  output?: string;
}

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
    const found = uses.includes("rows")
      ? ` It has ${listed(values.slice(0, 12))}${values.length > 12 ? " and more" : ""}.`
      : "";
    const label = (uses.find((use) => use !== "answers" || uses.length === 1) ?? "left out").padEnd(15);
    return screen.paragraph(`"${shortened(header)}". ${why}${found}`, { indent: 2, label });
  });
  return [
    screen.heading(`${nameOf(table)}: ${table.source === null ? "left out" : takenFor}`),
    screen.paragraph(`${counted(rowCount, "row")}${matched ?? ""}.`),
    ...(table.source === null ? [] : lines),
    ignored.length > 0 ? screen.paragraph(ignored.join(", "), { indent: 2, label: "ignore".padEnd(15) }) : "",
  ].join("");
}

function questionsText({ questions, tables }: LayoutDraft, screen: Screen): string {
  const sentence = ({ message, key }: DraftQuestion, where = "") =>
    `${where}${message}${key ? ` (${key})` : ""}`;
  const all = [
    ...questions.map((question) => sentence(question)),
    ...tables.flatMap((table) => table.questions.map((question) => sentence(question, `${nameOf(table)}: `))),
  ];
  if (all.length === 0) return "";
  const numbered = all.map((text, at) => screen.paragraph(text, { label: `${at + 1}.`.padEnd(4) }));
  return screen.heading("Questions, each with the key of the layout that answers it") + numbered.join("");
}

function draftText(draft: LayoutDraft, screen: Screen): string {
  const { tables, roles, passedOver } = draft;
  const notRead = passedOver.map(({ file, why }) => screen.paragraph(`${file}: ${why}`));
  return [
    ...tables.map((table) => tableText(table, screen)),
    roles.length > 0 &&
      screen.heading("Roles, each of which the rulebook must list") + screen.paragraph(listed(roles)),
    passedOver.length > 0 && screen.heading("Passed over") + notRead.join(""),
    questionsText(draft, screen),
  ]
    .filter(Boolean)
    .join("\n");
}

export async function initLayout(
  paths: string[],
  { output = "-", ...flags }: LayoutInitFlags,
  io: Io,
): Promise<void> {
  const { options, inputs, passedOver } = await prepareRun(paths, flags, output, io);
  const files: NamedFile[] = [];
  for (const input of inputs) {
    if (input.path === "-")
      throw new CommandError("A layout finds its files by name, so give their paths and not standard input.");
    const read = await readInput(input, io);
    if (!read.ok) throw new CommandError(`${input.name}: ${read.failure.diagnostics[0]?.message}`);
    files.push({ name: input.name, bytes: read.bytes });
  }
  const { rulebook, rulebooks = rulebook ? [rulebook] : [], timeZone } = options;
  const before = options.layout ?? { formatVersion: 1 };
  const draft = await draftLayout(files, {
    ...options,
    rulebooks,
    layout: { ...before, ...(timeZone && { timeZone }) },
  });
  draft.passedOver.push(
    ...passedOver.map((file) => ({
      file,
      why: "Only CSV and XLSX are read. If it is an export, save it as one of those.",
    })),
  );

  // The account goes beside the layout, never into it.
  const account = output === "-" ? io.stderr : io.stdout;
  const text = draftText(draft, screenOf({ stdout: account, env: io.env }));
  if (!draft.layout.sources) {
    io.stderr.write(`${text}\n`);
    throw new CommandError("No layout was written, since no file was recognised as a list of people.");
  }
  const json = `${editableJson({ $schema: schemaLink("layout", dirname(output)), ...draft.layout })}\n`;
  await (output === "-" ? writeOutput(json, {}, io) : createFile(output, json));
  account.write(text);
  if (output !== "-")
    io.stderr.write(
      screenOf(io).paragraph(`Wrote ${output}. Look it over, and give it to attest check with --layout.`),
    );
}
