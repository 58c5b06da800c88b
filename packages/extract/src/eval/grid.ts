/** A count as a percentage, rounded down so that only all of them is 100%, and 94.99% is not 95%. */
export function percent(part: number, whole: number): string {
  return `${Math.floor((part * 1000) / whole) / 10}%`;
}

/** Lines of cells in columns: the first to the left and, unless told otherwise, the rest to the right. */
export function grid(rows: readonly (readonly string[])[], align: "left" | "right" = "right"): string[] {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const padded = (cell: string, at: number) =>
    at === 0 || align === "left" ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0);
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

/** Cuts a table that is too wide into parts that fit, one under another, each with the first column again. */
export function foldedGrid(rows: readonly (readonly string[])[], width: number): string[] {
  const upTo = (end: number) => grid(rows.map((row) => row.slice(0, end)));
  let end = rows[0]?.length ?? 0;
  while (end > 2 && upTo(end).some((line) => line.length > width)) end -= 1;
  if (end === rows[0]?.length) return upTo(end);
  return [
    ...upTo(end),
    "",
    ...foldedGrid(
      rows.map((row) => row.toSpliced(1, end - 1)),
      width,
    ),
  ];
}
