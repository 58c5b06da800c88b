import { expect, test } from "vitest";
import { readAs } from "../support/outcome.js";
import { letter, list, meeting, table, thread } from "./readings.js";

test.each(Object.entries({ thread, table, list, letter }))(
  "a right reading of a %s raises no error",
  async (_, reading) => {
    const { text, facts, statuses } = reading();
    expect(await readAs(text, facts)).toMatchObject({ statuses, errors: [] });
  },
);

test("in a right reading of minutes, only the line that names somebody and gives no fact is an error", async () => {
  const { text, facts, statuses } = meeting();
  expect(await readAs(text, facts)).toMatchObject({ statuses, errors: ["line_dismissed 18"] });
});

test.each([
  ["a recipient's sale", "Cc: Owen Pryce <owen.pryce@firm.example>", "Cc: Owen Pryce, who sold gilts", 3],
  ["a subject", "RE: Independence confirmations,", "RE: Owen's gilts,", 5],
  ["a greeting that goes on", "Hi Jo,", "Hi Jo, Owen has gilts.", 7],
  ["somebody present who is on no roster", "Hi Jo,", "Present: Owen Pryce, Cy Dunn (senior manager)", 7],
  ["another role in a signature", "Quill | Engagement Lead", "Quill | Quality Reviewer", 26],
  ["an interest under a sign-off", "regards,\nMarta", "regards,\nMarta: Gilts", 24],
  ["a date told at a meeting", "Hi Jo,", "The meeting heard that the gilts went on 3 May 2026.", 7],
  ["a date that stands alone", "Tel: 020 7946 0000", "3 May 2026", 27],
])("%s does not pass for boilerplate", async (_, before, after, line) => {
  const { text, facts } = thread();
  facts.register.shift();
  expect((await readAs(text.replace(before, after), facts)).errors).toEqual([`line_dismissed ${line}`]);
});
