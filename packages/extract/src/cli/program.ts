import { type Io, runCommand } from "@attest/register/node";
import { Command, Option } from "commander";
import { version } from "../../package.json";
import { addAdapterFlags } from "./adapter-flags.js";
import { addEvaluationCommands } from "./evaluation/index.js";
import { type ExtractFlags, extractFiles } from "./extract-files.js";

const AFTER_HELP = `
PROVIDER, BASE_URL, MODEL, API_KEY and MAX_CALLS_PER_DAY are read from the
environment, or from .env in this folder. Exits 2 if any file was not read.

  attest-extract mail.txt --dry-run
  attest-extract mail.txt --send | attest check -`;

/** The command, as a function of its arguments and streams. Gives the exit code. */
export function attestExtract(args: readonly string[], io: Io): Promise<number> {
  const program = new Command("attest-extract")
    .description(
      "Reads registers, with a model for what the parser cannot read, and prints them for attest check.",
    )
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: (text) => io.stdout.write(text), writeErr: (text) => io.stderr.write(text) })
    .showHelpAfterError("(add --help for the usage)")
    .addHelpText("after", AFTER_HELP)
    .argument("<files...>", "files, folders, or - for standard input")
    .addOption(
      new Option("--dry-run", "print what would be sent, and where; send nothing").conflicts([
        "send",
        "replay",
      ]),
    );
  addAdapterFlags(program)
    .option("--rulebook <file>", "the firm's rulebook, for its roles (default: IAR-1)")
    .option("--layout <file>", "the firm's own headings and column names")
    .option("--as-at <date>", 'the date of a register that gives none, or "today"')
    .addOption(new Option("--date-order <order>", "how to read 05/01/2026").choices(["dmy", "mdy"]))
    .action((files: string[], flags: ExtractFlags) => extractFiles(files, flags, io));
  addEvaluationCommands(program, io);
  return runCommand("attest-extract", io, () => program.parseAsync(args, { from: "user" }));
}
