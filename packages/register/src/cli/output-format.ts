import { extname } from "node:path";
import type { Io } from "../node/command.js";
import { CommandError } from "../node/command.js";

const FORMAT_OF_EXTENSION: Record<string, string> = {
  "": "text",
  ".txt": "text",
  ".md": "text",
  ".log": "text",
  ".json": "json",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".csv": "csv",
  ".xlsx": "xlsx",
  ".html": "html",
  ".htm": "html",
};

export interface OutputFlags<Format> {
  format?: Format;
  output?: string;
}

/** The format that was asked for, or else the one that the output's extension stands for, or else text. */
export function chooseFormat<Format extends string>(
  { format, output = "-" }: OutputFlags<Format>,
  formats: readonly Format[],
  { stdout }: Io,
): Format {
  if (output === "") throw new CommandError("--output is empty. Name a file.");
  const extension = extname(output).toLowerCase();
  const chosen = format ?? formats.find((name) => name === FORMAT_OF_EXTENSION[extension]);
  if (!chosen) {
    throw new CommandError(
      `No format goes with "${extension}". Change the extension, or give --format: ${formats.join(", ")}.`,
    );
  }
  if (chosen === "xlsx" && output === "-" && stdout.isTTY) {
    throw new CommandError("A workbook cannot be shown on a terminal. Add --output FILE.xlsx.");
  }
  return chosen;
}
