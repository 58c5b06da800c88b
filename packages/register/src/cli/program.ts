import { Command } from "commander";
import { runCommand } from "../node/command.js";
import type { Io } from "../node/io.js";
import { TOOL_VERSION } from "../report/version.js";
import { addRulebookCommands } from "./rulebook/index.js";

/** The whole command, as a function of its arguments and streams. It returns the exit code, and never throws. */
export function attest(args: readonly string[], io: Io): Promise<number> {
  const program = new Command("attest")
    .version(TOOL_VERSION)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
    });
  addRulebookCommands(program, io);
  return runCommand("attest", io, () => program.parseAsync(args, { from: "user" }));
}
