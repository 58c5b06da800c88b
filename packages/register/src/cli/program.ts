import { Command, Option } from "commander";
import type { Io } from "../node/command.js";
import { runCommand } from "../node/command.js";
import { printable } from "../report/safe-text.js";
import { TOOL_VERSION } from "../report/version.js";
import { check } from "./check/index.js";
import {
  addOutputFlags,
  addReadingFlags,
  CHECK_FORMATS,
  DIFF_FORMATS,
  parseDays,
  parseFailOn,
  TEMPLATE_FORMATS,
} from "./flags.js";
import { CHECK_HELP, DIFF_HELP, EXPLAIN_HELP, LAYOUT_HELP, PROGRAM_HELP, TEMPLATE_HELP } from "./help.js";
import { addRulebookCommands } from "./rulebook/index.js";

// All but `check` are loaded when they are run, so that a check starts quickly.

function addCheck(program: Command, io: Io): void {
  const command = program
    .command("check")
    .summary("list who needs chasing, and why")
    .description("List who needs chasing and why, and which registers their owner must open.")
    .argument(
      "<paths...>",
      "registers (text, CSV, TSV, XLSX or JSON), folders of them, or - for standard input",
    );
  addOutputFlags(addReadingFlags(command), CHECK_FORMATS)
    .option("--due-within <days>", "also list those with a return due in this many days", parseDays)
    .option("--all", "in text, also list those who need nothing")
    .option(
      "--fail-on <what>",
      'exit 1 if anybody is on the "worklist", or any register needs "review"',
      parseFailOn,
    )
    .addHelpText("after", CHECK_HELP)
    .action((paths, flags) => check(paths, flags, io));
}

function addExplain(program: Command, io: Io): void {
  const command = program
    .command("explain")
    .summary("show how one person's status was reached")
    .description(
      "Show how one person's status was reached: each gate, the date arithmetic and the source lines.",
    )
    .argument("<file>", "a register, a folder of them, or - for standard input")
    .argument("<person...>", "their name or any of their references, which may be several words");
  addReadingFlags(command)
    .addHelpText("after", EXPLAIN_HELP)
    .action(async (path, words, flags) =>
      (await import("./explain/index.js")).explainPerson(path, words.join(" "), flags, io),
    );
}

function addDiff(program: Command, io: Io): void {
  const command = program
    .command("diff")
    .summary("show what changed between two reports")
    .description("Show who is new on the worklist, changed, resolved or gone between two JSON reports.")
    .argument("<old>", "the earlier report, from attest check --format json")
    .argument("<new>", "the later one");
  addOutputFlags(command, DIFF_FORMATS)
    .addHelpText("after", DIFF_HELP)
    .action(async (older, newer, flags) => (await import("./diff/index.js")).diff(older, newer, flags, io));
}

function addLayout(program: Command, io: Io): void {
  program
    .command("layout")
    .description("say what the columns of your firm's exports are")
    .command("init")
    .summary("draft a layout from your exports")
    .description(
      "Draft a layout from the headers and values of your exports, and say how each column was taken.",
    )
    .argument("<paths...>", "your firm's folder, or exports (CSV, TSV or XLSX)")
    .addOption(
      new Option("--write", "save layout.json in the folder, or mend the one that is there").conflicts(
        "output",
      ),
    )
    .option("-o, --output <file>", "write to a new file, never over an existing one")
    .option(
      "--rulebook <file>",
      "your firm's policy, for the names of its questions and kinds; may be repeated",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .option("--time-zone <zone>", "where your firm's day ends, such as Europe/London")
    .option("--encoding <name>", "the encoding of the CSV files, such as shift_jis")
    .option("--layout <file>", "a layout to go on from: its choices are kept, and mends are proposed")
    .addHelpText("after", LAYOUT_HELP)
    .action(async (paths, flags) => (await import("./layout.js")).initLayout(paths, flags, io));
}

function addTemplate(program: Command, io: Io): void {
  const command = program
    .command("template")
    .summary("write a blank register")
    .description("Write a blank register to fill in. It never replaces a file.");
  addOutputFlags(command, TEMPLATE_FORMATS)
    .addHelpText("after", TEMPLATE_HELP)
    .action(async (flags) => (await import("./template.js")).template(flags, io));
}

/** The whole command, as a function of its arguments and streams. It returns the exit code, and never throws. */
export function attest(args: readonly string[], io: Io): Promise<number> {
  const program = new Command("attest")
    .description("Works out who needs chasing for an independence attestation, and why.")
    .version(TOOL_VERSION)
    .addHelpText("after", PROGRAM_HELP)
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      outputError: (text, write) => write(text.split("\n").map(printable).join("\n")),
      getOutHelpWidth: () => io.stdout.columns || 80,
      getErrHelpWidth: () => io.stderr.columns || 80,
    });
  for (const add of [addCheck, addExplain, addDiff, addLayout, addRulebookCommands, addTemplate])
    add(program, io);
  return runCommand("attest", io, () => program.parseAsync(args, { from: "user" }));
}
