import { describe, expect, test } from "vitest";
import { readClean, type Sections } from "./register-text.js";

// The forms that people save, in combination: each must give the facts of the clean file.

const facts = (sections: Sections) => ({ ...readClean(sections, { dateOrder: "dmy" }), factLines: [] });
const changed = (sections: Record<string, string>, change: (text: string) => string) =>
  Object.fromEntries(Object.entries(sections).map(([name, text]) => [name, change(text)]));

const CLEAN = {
  roster: [
    "Ann Lee   senior manager   cycle opened 2026-01-05",
    "Zoë O'Neill   -- not recorded   cycle opened -- not recorded",
    "P-3   tax partner   cycle opened 2026-01-05",
  ].join("\n"),
  returns: [
    "Ann Lee   filed 2026-01-05   covering the period to 2026-01-05   declared: a loan",
    "P-3   filed on 2026-01-05   covering the period to -- not stated   declared: -- not stated",
  ].join("\n"),
  holdings: [
    "Zoë O'Neill   a loan -- acquired on 2026-01-05, disposed on 2026-01-05",
    "Ann Lee   a fund -- acquired 2026-01-05, current",
  ].join("\n"),
  changes: [
    "Ann Lee   joined the engagement 2026-01-05 -- inside the new-joiner window",
    "Zoë O'Neill   on leave from 2026-01-05 until 2026-01-05 -- abroad",
    "P-3   extension granted 2026-01-05 until 2026-01-05",
    "P-3   role vacated on 2026-01-05",
  ].join("\n"),
};
const DATED = { ...CLEAN, below: "## Register As At\n2026-01-05 -- draft" };

const FORMS: Record<string, (text: string) => string> = {
  "as it is": (text) => text,
  "single spaces": (text) => text.replace(/ +/g, " "),
  "no-break spaces": (text) => text.replace(/ +/g, "\u00A0"),
  "tabs and bullets": (text) => text.replaceAll("   ", "\t").replace(/^(?!#)/gm, "•\t"),
  "numbers and en dashes": (text) => text.replaceAll("--", "–").replace(/^(?!#)/gm, " 1. "),
  "bullets, single spaces and wrapping": (text) =>
    text
      .replace(/ +/g, " ")
      .replace(/^(?!#)/gm, "- ")
      .replace("declared: a ", "declared: a\n  "),
};

describe.each(Object.entries(FORMS))("%s", (_, form) => {
  test("each spelling of a date is read in each position", () => {
    const expected = facts(DATED);
    for (const date of [
      "2026-1-5",
      "2026/01/05",
      "20260105",
      "5 Jan 2026",
      "5th January 2026",
      "05-Jan-26",
      "January 5, 2026",
      "Monday, January 5, 2026 at 9:30 am",
      "05/01/2026",
      "05.01.26",
      "2026-01-05T23:30:00-08:00",
      "2026-01-05 23:30",
    ]) {
      expect(facts(changed(DATED, (text) => form(text.replaceAll("2026-01-05", date)))), date).toEqual(
        expected,
      );
    }
  });
});

test("the words of the format may stand any distance apart", () => {
  const roster = CLEAN.roster.replace(/ (opened|-- not recorded$)/gm, "  $1");
  const { returns, holdings, changes } = changed(CLEAN, (text) =>
    text.replace(/ (?!Lee|O'Neill|not|stated)/g, "  "),
  );
  expect(facts({ roster, returns, holdings, changes })).toEqual(facts(CLEAN));
});

test.each([
  "no  returns  on  file  for  this  register",
  "no  holdings  or  relationships  recorded  on  this  register",
  "no  roster  changes  recorded  in  this  cycle",
])("%j is an empty section", (nothing) => {
  expect(facts({ returns: nothing })).toEqual(facts({}));
});
