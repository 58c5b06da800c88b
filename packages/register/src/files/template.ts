/** The forms in which a blank register comes. */
export type TemplateFormat = "text" | "csv" | "xlsx";

// The examples stand under Prepared By, where nothing is read, so they can be left in a finished register.
const TEXT_TEMPLATE = `Independence attestation register
Write under each heading. Lines to copy are at the foot of the file.

Engagement
----------


Register As At
--------------


Cycle Rulebook
--------------


Attesters On Record
-------------------


Returns Filed
-------------


Holdings And Relationships On File
----------------------------------


Roster Changes
--------------


Register Notes
--------------


Prepared By
-----------


Nothing from here on is read. Write dates as yyyy-mm-dd, and leave a section empty if it has no lines.
For the engagement, write its reference; for the register's date, the day that it speaks of; for the rulebook, its name.

On the roster:
  PERSON senior_manager cycle opened DATE
A return:
  PERSON filed DATE covering the period to DATE declared: no interests to report
  PERSON filed DATE covering the period to DATE declared: one item; another item
  PERSON filed DATE covering the period to DATE kind: KIND answers: QUESTION = yes; ANOTHER = no declared: none
A holding, in the words of the declaration:
  PERSON one item -- current
  PERSON one item -- disposed DATE
A roster change:
  PERSON joined the engagement DATE
  PERSON role vacated DATE
  PERSON extension granted DATE until DATE
  PERSON extension granted DATE until DATE of kind "KIND"
  PERSON on leave from DATE until DATE
An event, a concern, an earlier role, and a matter that somebody has closed, also go under the roster changes:
  PERSON event "NAME" on DATE
  PERSON concern "WHAT" on DATE
  PERSON earlier role ROLE until DATE
  PERSON closed MATTER for the period to DATE on DATE by NAME -- WHY
  PERSON closed MATTER about "one item" on DATE until DATE by NAME -- WHY
`;

/**
 * A blank register, ready to be filled in. The text form ends with lines to copy, and the workbook has a sheet
 * that explains each column. Neither needs to be removed.
 *
 * @throws TypeError if the format is none of the three.
 *
 * @example
 * ```ts
 * const csv = new TextDecoder().decode(await registerTemplate("csv"));
 * csv.startsWith("engagement,as at,rulebook,person,role"); // => true
 * ```
 */
export async function registerTemplate(format: TemplateFormat): Promise<Uint8Array> {
  if (format === "text") return new TextEncoder().encode(TEXT_TEMPLATE);
  if (format !== "csv" && format !== "xlsx") {
    throw new TypeError(`format must be "text", "csv" or "xlsx", not ${JSON.stringify(format)}`);
  }
  const { csvTemplate, workbookTemplate } = await import("./table-template.js");
  return format === "csv" ? new TextEncoder().encode(csvTemplate()) : workbookTemplate();
}
