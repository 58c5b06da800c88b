// `attest rulebook`. Each action is loaded only when it runs, so that the other commands start quickly.
import { type Command, Option } from "commander";
import type { Io } from "../../node/command.js";

const OVERVIEW = `
From a preset to a tested rulebook:
  $ attest rulebook init quarterly-report --output mine.json
  $ attest rulebook init quarterly-report --cases --output cases.json
  $ attest rulebook show mine.json --summary
  $ attest rulebook test mine.json cases.json
  $ attest check registers/ --rulebook mine.json`;

const INIT_HELP = `
Presets. Each is illustrative: modelled on the rule named, and not advice.
  iar-1                    The default. One return each, from an opening date
  annual-confirmation      Due 31 January; filing dates only (ISQM 1)
  engagement-confirmation  Due in the 30 days before a report is signed
  quarterly-report         Due 30 days after each quarter (SEC rule 204A-1)
  holdings-report          On joining, then every 12 months (SEC rule 204A-1)
  code-acknowledgement     On joining, and for each new code (SEC rule 204A-1)
  annual-disclosure        Due 15 February (OGE Form 450)
  annual-statement         Due 1 April, and on leaving (California's Form 700)

Examples:
  $ attest rulebook init annual-confirmation > mine.json
  $ attest rulebook init annual-confirmation --cases --output cases.json`;

const SHOW_HELP = `
Examples:
  $ attest rulebook show mine.json --summary
  $ attest rulebook show mine.json --format markdown > policy.md`;

const TEST_HELP = `
It also names the roles, gate rows, amendments and events that no case reached.
Exit 0: every case passed. Exit 1: a case failed. Exit 2: a file has problems.

Examples:
  $ attest rulebook init --cases > cases.json
  $ attest rulebook test mine.json cases.json`;

export function addRulebookCommands(program: Command, io: Io): void {
  const rulebook = program
    .command("rulebook")
    .description("start your own rulebook, read it in words, and test it")
    .addHelpText("after", OVERVIEW);

  rulebook
    .command("init")
    .description("print a rulebook to start from")
    .argument("[preset]", "one of the presets below", "iar-1")
    .option("--cases", "print the preset's test cases instead")
    .option("-o, --output <file>", "write to a new file, never over an existing one")
    .addHelpText("after", INIT_HELP)
    .action(async (name, flags) => (await import("./init.js")).init(name, flags, io));

  rulebook
    .command("show")
    .description("print a rulebook in plain words, with every default and its hash")
    .argument("[file]", "a rulebook (default: the illustrative IAR-1)")
    .option("--summary", "only who must sign, and when, on one screen")
    .addOption(
      new Option("--format <format>", "how to set it out").choices(["text", "markdown"]).default("text"),
    )
    .addHelpText("after", SHOW_HELP)
    .action(async (file, flags) => (await import("./show.js")).show(file, flags, io));

  rulebook
    .command("test")
    .description("run your own cases against a rulebook")
    .argument("<rulebook>", "the rulebook")
    .argument("<cases>", "the cases: facts, and the status that you expect")
    .addHelpText("after", TEST_HELP)
    .action(async (file, cases) => (await import("./test.js")).test(file, cases, io));
}
