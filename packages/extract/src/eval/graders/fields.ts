import { findRole, type Rulebook } from "@attest/rulebook";
import type { Aligned, Pair } from "../align.js";
import { FIELDS, type FlatValues } from "../labels/label.js";

type Field = (typeof FIELDS)[number];

/**
 * How well the facts were read. A reference is not a cell: it is what people are aligned by.
 *
 * @public
 */
export interface FieldsGrade {
  /** The registers that gave an answer at all. */
  registersRead: number;
  /** Of those, the ones whose own date was read as the label has it. */
  asAtCorrect: number;
  /** The cells compared: eight for each person who is in both the label and the answer. */
  fields: number;
  /** The cells that match. */
  fieldsCorrect: number;
  /** The cells that match, by the name of the field. */
  correctByField: Record<string, number>;
  /** People on a register that was read, who are not in its answer. */
  dropped: number;
  /** People in an answer who are not on its register. */
  invented: number;
}

/** Only how the text was saved is set aside: Unicode forms and runs of white space. A role may be an alias. */
function cell(values: FlatValues, field: Field, rulebook: Rulebook): string | null {
  const value = values[field];
  if (value === null) return null;
  return (
    (field === "role" && findRole(value, rulebook)?.name) ||
    value.normalize("NFKC").replace(/\s+/g, " ").trim()
  );
}

export function wrongFields({ label, answer }: Pair, rulebook: Rulebook): Field[] {
  return FIELDS.filter((field) => answer && cell(label, field, rulebook) !== cell(answer, field, rulebook));
}

export function gradeFields(registers: readonly Aligned[], rulebook: Rulebook): FieldsGrade {
  const read = registers.filter(({ answer }) => answer);
  const pairs = read.flatMap((register) => register.pairs);
  const found = pairs.filter(({ answer }) => answer).length;
  const wrong = pairs.flatMap((pair) => wrongFields(pair, rulebook));
  return {
    registersRead: read.length,
    asAtCorrect: read.filter(({ label, answer }) => answer?.asAt === label.as_at_date).length,
    fields: found * FIELDS.length,
    fieldsCorrect: found * FIELDS.length - wrong.length,
    correctByField: Object.fromEntries(
      FIELDS.map((field) => [field, found - wrong.filter((name) => name === field).length]),
    ),
    dropped: pairs.length - found,
    invented: read.flatMap((register) => register.invented).length,
  };
}
