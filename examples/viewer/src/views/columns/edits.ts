// The changes that the page can make to a source of a layout. Each leaves the rest of it as it was.
import { cellKey, FIELD_RECORDS, type RowFilter, type Source, type SourceField } from "@attest/register";

/** What the user can say that a column is. `""` is nothing said, and `part of person` is one of several that are joined. */
export type Use = SourceField | "part of person" | "rows" | "periods" | "answers" | "ignore" | "";

export type Sorting = "keep" | "drop" | "";

/** As a layout compares headers and cells. */
function isSame(a: string, b: string): boolean {
  return cellKey(a) === cellKey(b);
}

function has(list: string | readonly string[] | undefined, text: string): boolean {
  return [list ?? []].flat().some((each) => isSame(each, text));
}

function less(list: string | readonly string[] | undefined, text: string): string[] {
  return [list ?? []].flat().filter((each) => !isSame(each, text));
}

export function lookUp<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return Object.entries(record ?? {}).find(([each]) => isSame(each, key))?.[1];
}

/** The record with another value under a key, or without the key. */
function withEntry<Value>(
  record: Record<string, Value> | undefined,
  key: string,
  value?: Value,
): Record<string, Value> {
  const others = Object.entries(record ?? {}).filter(([each]) => !isSame(each, key));
  return Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
}

/** Leaves out what is empty, so that the saved file holds only what was said. */
export function tidied<Value extends object>(record: Value): Value {
  const isEmpty = (value: unknown) =>
    value === undefined || (typeof value === "object" && value !== null && Object.keys(value).length === 0);
  const entries = Object.entries(record).filter(([key, value]) => key === "columns" || !isEmpty(value));
  return Object.fromEntries(entries) as Value;
}

/** The header by which a source knows a column that has been reworded. */
export function namedAs({ alsoHeaded = {} }: Source, header: string): string {
  return Object.keys(alsoHeaded).find((named) => has(alsoHeaded[named], header)) ?? header;
}

function questionOf(source: Source, header: string): string | undefined {
  return Object.entries(source.answers ?? {}).find(([, each]) => isSame(each, header))?.[0];
}

export function isCarried(source: Source, header: string): boolean {
  return has(source.carry, header);
}

export function useOf(source: Source, header: string): Use {
  const [field, headers] = Object.entries(source.columns).find(([, each]) => has(each, header)) ?? [];
  if (field === "person" && Array.isArray(headers)) return "part of person";
  if (field) return field as SourceField;
  if (lookUp(source.rows, header)) return "rows";
  if (lookUp(source.periods, header) !== undefined) return "periods";
  if (questionOf(source, header) !== undefined) return "answers";
  return source.ignore === "rest" || has(source.ignore, header) || isCarried(source, header) ? "ignore" : "";
}

function withoutUse(source: Source, header: string): Source {
  const columns = Object.entries(source.columns)
    .map(([field, headers]) => [field, has(headers, header) ? less(headers, header) : headers] as const)
    .filter(([, headers]) => headers.length > 0);
  const values = Object.entries(source.values ?? {}).filter(([field]) =>
    columns.some(([kept]) => kept === field),
  );
  return {
    ...source,
    columns: Object.fromEntries(columns),
    values: Object.fromEntries(values),
    rows: withEntry(source.rows, header),
    periods: withEntry(source.periods, header),
    answers: Object.fromEntries(
      Object.entries(source.answers ?? {}).filter(([, each]) => !isSame(each, header)),
    ),
    ignore: source.ignore === "rest" ? "rest" : less(source.ignore, header),
  };
}

/**
 * Says what a column is. A field that has only one column leaves the one that it had.
 *
 * @param headers - All of the table's, since columns that are joined keep their order.
 */
export function withUse(was: Source, header: string, use: Use, headers: readonly string[]): Source {
  if (use === useOf(was, header)) return was;
  const source = withoutUse(was, header);
  if (use === "") return source;
  // No status is sorted for the user, so that one which nobody has looked at is loud.
  if (use === "rows") return { ...source, rows: { ...source.rows, [header]: { keep: [], drop: [] } } };
  if (use === "periods") return withPeriod(source, header, "");
  if (use === "answers") return { ...source, answers: { ...source.answers, [header]: header } };
  if (use === "ignore") {
    const isPassedOver = source.ignore === "rest" || isCarried(source, header);
    return isPassedOver ? source : { ...source, ignore: [...(source.ignore ?? []), header] };
  }
  const field = use === "part of person" ? "person" : use;
  const before = source.columns[field];
  // The field's column has gone from the file, so this is its new name, and all that was said of it stays.
  if (typeof before === "string" && use === field && !has(headers, before))
    return {
      ...source,
      alsoHeaded: withEntry(source.alsoHeaded, before, [
        ...(lookUp(source.alsoHeaded, before) ?? []),
        header,
      ]),
    };
  const joined = headers.filter((each) => each === header || has(source.columns[field], each));
  const isJoined =
    use === "part of person" || (use !== "person" && FIELD_RECORDS[field].several && joined.length > 1);
  const columns = { ...source.columns, [field]: isJoined ? joined : header };
  // What a cell stood for was said of the column that the field had.
  const values = isJoined ? source.values : withEntry(source.values, field);
  return { ...source, columns, values, fixed: withEntry(source.fixed, field) };
}

export function withCarry(source: Source, header: string, isWanted: boolean): Source {
  const carry = [...less(source.carry, header), ...(isWanted ? [header] : [])];
  const isUnused = ["", "ignore"].includes(useOf(source, header));
  return isUnused ? withUse({ ...source, carry }, header, "ignore", []) : { ...source, carry };
}

export function withPeriod(source: Source, header: string, endsOn: string): Source {
  return { ...source, periods: withEntry(source.periods, header, endsOn) };
}

export function sortingOf({ keep, drop }: RowFilter, cell: string): Sorting {
  if (keep !== "rest" && has(keep, cell)) return "keep";
  if (drop === "rest" || has(drop, cell)) return "drop";
  return keep === "rest" ? "keep" : "";
}

export function withSorting(source: Source, header: string, cell: string, sorting: Sorting): Source {
  const sorted = (side: "keep" | "drop") => {
    const cells = lookUp(source.rows, header)?.[side];
    return cells === "rest" ? cells : [...less(cells, cell), ...(side === sorting ? [cell] : [])];
  };
  return { ...source, rows: withEntry(source.rows, header, { keep: sorted("keep"), drop: sorted("drop") }) };
}

/** Says what a cell of a field stands for. With `""` it stands for itself again, and with `null` for nothing. */
export function withMeaning(
  source: Source,
  field: SourceField,
  cell: string,
  meaning: string | null,
): Source {
  const meanings = withEntry(source.values?.[field], cell, meaning === "" ? undefined : meaning);
  return { ...source, values: tidied({ ...source.values, [field]: meanings }) };
}

export function withFixed(source: Source, field: SourceField, value: string): Source {
  return { ...source, fixed: withEntry(source.fixed, field, value || undefined) };
}
