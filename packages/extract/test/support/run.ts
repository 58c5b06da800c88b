import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { attestExtract } from "../../src/cli/program.js";

export const BIN = fileURLToPath(new URL("../../bin/attest-extract.js", import.meta.url));

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "attest-extract-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the command in this process, in an empty folder, so that no `.env` of the developer's is read. */
export async function run(args: string[], { stdin = "", env = {}, cwd = scratchFolder() } = {}) {
  const written = { stdout: "", stderr: "" };
  const stream = (name: keyof typeof written) =>
    new Writable({
      write(chunk, _encoding, done) {
        written[name] += chunk;
        done();
      },
    });
  const io = { stdin: Readable.from([stdin]), stdout: stream("stdout"), stderr: stream("stderr"), env };
  const before = process.cwd();
  process.chdir(cwd);
  const code = await attestExtract(args, io).finally(() => process.chdir(before));
  return { code, ...written };
}

/** Runs the built command as a process of its own. */
export function start(args: string[], env: Record<string, string>) {
  return spawn(process.execPath, [BIN, ...args], { env, cwd: scratchFolder(), stdio: "ignore" });
}
