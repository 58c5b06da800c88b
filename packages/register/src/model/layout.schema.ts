import { isIsoDate } from "@attest/rulebook";
import * as v from "valibot";
import { COLUMNS, FIELD_RECORDS, SOURCE_FIELDS } from "./fields.js";
import { SECTIONS } from "./layout.js";

// Each message says what is wanted, and follows the word "write".

function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.optional(v.pipe(schema, v.description(description)));
}

function text(wanted: string, isValid = (value: string) => /\S/.test(value)) {
  return v.pipe(v.string(wanted), v.check(isValid, wanted));
}

function objectOf<Key extends string>(
  keys: readonly Key[],
  schemaOf: (key: Key) => v.GenericSchema,
  wanted: string,
) {
  return v.strictObject(Object.fromEntries(keys.map((key) => [key, v.optional(schemaOf(key))])), wanted);
}

function namesFor(keys: readonly string[], description: string) {
  const name = "a name of up to 100 characters, with a letter or digit";
  const names = v.array(
    v.pipe(
      v.string(name),
      v.maxLength(100, name),
      v.check((text) => /[\p{L}\p{N}]/u.test(text), name),
    ),
    'a list of names, such as ["Team"]',
  );
  return described(
    objectOf(keys, () => names, "an object of lists of names"),
    description,
  );
}

/** Whether the runtime takes a name, which it says by throwing or not. */
function isTakenBy(make: () => unknown): boolean {
  try {
    make();
    return true;
  } catch {
    return false;
  }
}

export function isTimeZone(timeZone: string): boolean {
  return isTakenBy(() => new Intl.DateTimeFormat("en", { timeZone }));
}

export function isEncoding(encoding: string): boolean {
  return isTakenBy(() => new TextDecoder(encoding));
}

const dateOrder = () => v.picklist(["dmy", "mdy"], '"dmy" or "mdy"');
const encoding = () => text('an encoding, such as "shift_jis"', isEncoding);
const timeZone = () => text('a time zone, such as "America/New_York"', isTimeZone);

function sourceSchema() {
  const header = text('a header, such as "Email"');
  const headers = v.array(header, 'a list of headers, such as ["Email"]');
  const someHeaders = v.union(
    [header, v.pipe(headers, v.minLength(1, "at least one header"))],
    'a header or a list of them, such as ["First Name", "Last Name"]',
  );
  const cell = v.string('the text of a cell, in quotation marks, such as "Completed"');
  const cells = v.array(cell, 'a list of cells, such as ["Outstanding"]');
  const cellsOrRest = v.union(
    [cells, v.literal("rest")],
    'a list of cells, such as ["Completed"], or "rest"',
  );
  const meanings = v.record(
    v.string(),
    v.nullable(v.string("what the cell stands for, in quotation marks, or null")),
    'an object of cells and what they stand for, such as { "Q1": "2026-03-31" }',
  );
  const filter = v.strictObject(
    { keep: cellsOrRest, drop: cellsOrRest },
    'an object, such as { "keep": ["Completed"], "drop": ["Draft"] }',
  );
  const flag = v.boolean("true or false");
  return v.strictObject(
    {
      file: v.pipe(
        text('a file\'s name without its folder, such as "employees*.csv"', (name) => /^[^/\\]+$/.test(name)),
        v.description("The file's name without its folder, in any case, where * is any text."),
      ),
      sheet: described(text("the name of a sheet"), "The sheet of a workbook. By default, the first."),
      optional: described(flag, "Whether the file may be absent."),
      several: described(flag, "Whether more than one file may fit, and earlier downloads' returns count."),
      absent: described(v.literal("left", '"left"'), "What became of somebody whom a later download lacks."),
      columns: v.pipe(
        objectOf(
          SOURCE_FIELDS,
          (field) => (FIELD_RECORDS[field].several ? someHeaders : header),
          'an object of fields and their headers, such as { "person": "Email" }',
        ),
        v.description("Each field's header."),
      ),
      alsoHeaded: described(
        v.record(v.string(), headers, "an object of headers, each with a list of its other wordings"),
        "For a header that the source names, its other wordings.",
      ),
      fixed: described(
        objectOf(
          SOURCE_FIELDS,
          // A form's blank may say that there is nothing to declare, and a roster need not know its roles.
          (field) =>
            text(
              "the field's value, in quotation marks",
              field === "declared" || field === "role" ? () => true : undefined,
            ),
          'an object of fields and their values, such as { "declared": "none" }',
        ),
        "The fields that have one value on every row.",
      ),
      values: described(
        objectOf(
          SOURCE_FIELDS,
          () => meanings,
          'an object of fields, such as { "role": { "G7": "partner" } }',
        ),
        "For a field, what a cell stands for. Cells that are not listed stand for themselves.",
      ),
      rows: described(
        v.record(v.string(), filter, 'an object of headers, each with "keep" and "drop"'),
        "For a header, the cells whose rows are kept and dropped.",
      ),
      periods: described(
        v.record(
          v.string(),
          text('a real date, such as "2026-03-31"', isIsoDate),
          'an object of headers and days, such as { "Q1 2026": "2026-03-31" }',
        ),
        "For a grid, each header that holds filing dates, with the day that those returns cover to.",
      ),
      answers: described(
        v.record(
          v.string(),
          header,
          'an object of questions and headers, such as { "complies": "I confirm" }',
        ),
        "Each question of the rulebook, with the header of its answers.",
      ),
      blank: described(cells, "More cells that mean nothing, in any column."),
      dateOrder: described(dateOrder(), "The order of day and month."),
      stampedIn: described(timeZone(), "The zone of the time stamps that name none."),
      encoding: described(encoding(), "The encoding of a CSV file."),
      carry: described(headers, "The columns to copy to the reports."),
      ignore: described(
        v.union([headers, v.literal("rest")], 'a list of headers, such as ["Birth Date"], or "rest"'),
        'The columns to pass over, or "rest" for all that the source does not name.',
      ),
    },
    'an object, such as { "file": "staff.csv", "columns": { "person": "Email", "role": "Job Title" } }',
  );
}

export function layoutSchema() {
  const absent = v.picklist(
    ["returns", "holdings", "rosterChanges"],
    '"returns", "holdings" or "rosterChanges"',
  );
  const sources = "a list of at least one source";
  return v.strictObject(
    {
      $schema: v.optional(v.string("the address of the JSON Schema")),
      formatVersion: v.literal(1, "1"),
      headings: namesFor(SECTIONS, "More headings for each section of a text register."),
      columns: namesFor(COLUMNS, "More names for each column of a spreadsheet."),
      absentSections: described(
        v.array(absent, 'a list of sections, such as ["holdings"]'),
        "The sections that the firm's registers never have.",
      ),
      ignoreColumns: described(
        v.array(text('a header, such as "Client"'), 'a list of headers, such as ["Client"]'),
        "The columns of a plain sheet that do not matter.",
      ),
      engagement: described(text("the firm's name"), "The name of the firm's own register."),
      timeZone: described(
        timeZone(),
        "The zone in which a timestamp that gives its own offset falls on a day.",
      ),
      dateOrder: described(dateOrder(), "The order of day and month, in any file."),
      encoding: described(encoding(), "The encoding of any text or CSV file that is not Unicode."),
      sources: described(
        v.pipe(v.array(sourceSchema(), sources), v.minLength(1, sources)),
        "The exports that are joined into one register.",
      ),
    },
    'an object, such as { "formatVersion": 1 }',
  );
}
