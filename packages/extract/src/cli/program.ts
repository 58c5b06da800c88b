import { type Io, runCommand } from "@attest/register/internal";
import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { PROFILE_NAMES } from "../eval/profiles.js";
import { addAdapterFlags, atLeast } from "./adapter-flags.js";
import { type ExtractFlags, extractFiles } from "./extract.js";

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  attest-extract ${line}`).join("\n")}`;

const format = (description: string) =>
  new Option("--format <format>", description).choices(["text", "json"]);

function name(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give a name, such as 2026-Q2.");
  return text.trim();
}

function addReadingFlags(command: Command): Command {
  return command
    .option(
      "--rulebook <file>",
      "the firm's rulebook, which may be given several times (default: IAR-1, which is illustrative)",
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .option("--layout <file>", "what the firm's exports, headings and columns are")
    .addOption(new Option("--date-order <order>", "how to read 05/01/2026").choices(["dmy", "mdy"]))
    .option("--time-zone <zone>", "your firm's time zone, for time stamps, such as Europe/London")
    .option("--encoding <name>", "the encoding of text and CSV files, such as shift_jis");
}

/** The flags of a command that gives statuses, as well as reading. */
function addCheckingFlags(command: Command): Command {
  return addReadingFlags(command)
    .option("--under <id>", "where there are several rulebooks, the ID of the one that counts here")
    .option("--restricted <file>", "the entities that nobody may have an interest in");
}

function addCorpus(program: Command, io: Io): void {
  program
    .command("corpus")
    .description("make up registers, and a labels.jsonl with their right answers")
    .argument("<folder>", "where to write them")
    .requiredOption("--seed <n>", "the same seed gives the same corpus", atLeast(0))
    .requiredOption("--count <n>", "how many registers", atLeast(1))
    .option("--people <n>", "how many people are on each", atLeast(1), 7)
    .addOption(
      new Option("--style <style>", "how they are written")
        .choices(["clean", "messy", "prose"])
        .default("clean"),
    )
    .option("--quota <n>", "fail if a case has fewer people (default: half of an even share)", atLeast(0))
    .addHelpText(
      "after",
      examples("corpus corpus --seed 1 --count 40", "corpus mails --seed 1 --count 12 --style prose"),
    )
    .action(async (folder, flags) => (await import("./corpus.js")).corpus(folder, flags, io));
}

function addDraftLabels(program: Command, io: Io): void {
  const command = program
    .command("draft-labels")
    .description("write the tool's own answers as labels, for somebody to check and put right")
    .argument("<paths...>", "the registers")
    .option("--output <file>", "write there, and not to standard output")
    .option("--as-at <date>", "the day of the check (default: each register's own)");
  addCheckingFlags(command)
    .addHelpText("after", examples("draft-labels ours --output ours/labels.jsonl"))
    .action(async (paths, flags) => (await import("./labels.js")).draftLabels(paths, flags, io));
}

function addEval(program: Command, io: Io): void {
  const profiles = new Option("--profile <names...>", "the readers to grade; a model needs --send");
  const command = program
    .command("eval")
    .description("grade readers of registers against labels")
    .argument("<folder>", "the registers")
    .option("--labels <file>", "their right answers (default: labels.jsonl in the folder)")
    .addOption(profiles.choices(PROFILE_NAMES).default(["box-tick", "parser"]))
    .addOption(format("a table, or a scorecard (default: by the output's extension, or text)"))
    .option("--output <file>", "write there, and not to standard output")
    .option("--details", "add the confusion matrices, each field's score, and the first mistakes")
    .option("--against <scorecard>", "exit 1 if a profile does worse than it did there")
    .option("--as-at <date>", "the date of a register that gives none")
    .addOption(
      new Option("--dry-run", "print what a model would be sent to read; send nothing").conflicts([
        "send",
        "replay",
      ]),
    );
  addAdapterFlags(addCheckingFlags(command))
    .addHelpText(
      "after",
      examples(
        "eval corpus --labels corpus/labels.jsonl --profile box-tick parser",
        "eval mails --profile parser model --send --cache replies --output scorecard.json",
        "eval mails --profile parser model --send --against scorecard.json",
      ),
    )
    .action(async (folder, flags) => (await import("./eval.js")).evalCommand(folder, flags, io));
}

/** A command that reads a marked report. Its registers are checked again, with the flags that made the report. */
function reportCommand(accept: Command, commandName: string): Command {
  const command = accept
    .command(commandName)
    .argument("<report>", "attest's CSV report, with review and critical columns added");
  return addCheckingFlags(command).option(
    "--as-at <date>",
    "the day of the check, if it was given to attest check",
  );
}

function addAccept(program: Command, io: Io): void {
  const record = "accept record q2-marked.csv --ledger ledger.jsonl --period 2026-Q2";
  const status = "accept status --ledger ledger.jsonl";
  const labels = "accept labels q2-marked.csv --registers q2 --output q2/labels.jsonl";
  const accept = program
    .command("accept")
    .description("run the tool beside a manual review, until it has earned trust")
    .addHelpText("after", examples(record, status, labels));

  reportCommand(accept, "record")
    .description(
      "add a period to the ledger, from a report in which each row is marked approve, modify or skip",
    )
    .requiredOption("--ledger <file>", "the ledger; it is started if there is none")
    .requiredOption("--period <name>", "what to call the period, such as 2026-Q2", name)
    .option(
      "--registers <paths...>",
      "what the report was made from, to catch rows that were deleted or edited",
    )
    .option("--scorecard <file>", "where a model read them: its scorecard, from eval --format json")
    .option("--replayed <files...>", "where a model read them: what attest-extract --replay prints")
    .addHelpText(
      "after",
      examples(`${record} --registers q2`, `${record} --scorecard scorecard.json --replayed replay.json`),
    )
    .action(async (report, flags) => (await import("./accept-record.js")).acceptRecord(report, flags, io));

  accept
    .command("status")
    .description("verify the ledger, and say whether it is eligible or what is missing")
    .requiredOption("--ledger <file>", "the ledger")
    .option("--hash <hash>", "a hash that record printed; fail unless its period is still there")
    .addOption(format("how to print it").default("text"))
    .addHelpText("after", examples(status, `${status} --format json`))
    .action(async (flags) => (await import("./ledger.js")).acceptStatus(flags, io));

  reportCommand(accept, "labels")
    .description("write a marked report's corrections as labels, so that a mistake is tested from then on")
    .requiredOption("--registers <paths...>", "what the report was made from")
    .option("--output <file>", "write there, and not to standard output")
    .addHelpText("after", examples(labels))
    .action(async (report, flags) => (await import("./labels.js")).acceptLabels(report, flags, io));
}

function addEvaluationCommands(program: Command, io: Io): void {
  addCorpus(program, io);
  addDraftLabels(program, io);
  addEval(program, io);
  addAccept(program, io);
}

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
  addReadingFlags(addAdapterFlags(program))
    .option("--as-at <date>", 'the date of a register that gives none, or "today"')
    .action((files: string[], flags: ExtractFlags) => extractFiles(files, flags, io));
  addEvaluationCommands(program, io);
  return runCommand("attest-extract", io, () => program.parseAsync(args, { from: "user" }));
}
