// Runs the built command against a real llama-server whose model has random weights: a true peer for both wire
// formats, and a reader that is reliably wrong. Exits 1 unless every request is accepted and nobody is cleared.
import { ok } from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { checkFile } from "@attest/register/files";
import { parseReply } from "../../src/pipeline/reply.js";
import { PROVIDERS } from "../../src/providers/endpoint.js";
import { randomModel } from "./gguf.js";
import { findServer, startServer } from "./server.js";

const BIN = fileURLToPath(new URL("../../bin/attest-extract.js", import.meta.url));

/** The parser reads P-1, so that there is a register whatever the model says. Only a model could clear P-2. */
const PARTLY_PROSE = `Register As At
2026-06-30
Attesters On Record
P-1   senior_manager   cycle opened 2025-04-01
P-2   engagement_lead   cycle opened 2025-11-03
Returns Filed
P-2 sent in a return on 6 May 2026 for the period to 31 May 2026: nil
Holdings And Relationships On File
Roster Changes
P-2 says that she went away on 1 June 2026
`;
const PROSE =
  "Ann Lee is the engagement lead, and her cycle opened on 3 November 2025.\nShe filed on 6 May 2026.\n";

async function tryProvider(provider: string, url: string, folder: string): Promise<void> {
  const cache = join(folder, provider);
  const args = [
    BIN,
    "partly.txt",
    "prose.txt",
    "--send",
    "--as-at=2026-06-30",
    "--max-output-tokens=400",
    "--cache",
    cache,
  ];
  const env = { PROVIDER: provider, BASE_URL: url, MODEL: "random" };
  const child = spawn(process.execPath, args, { cwd: folder, env });
  const [printed, said] = await Promise.all([buffer(child.stdout), text(child.stderr)]);
  console.log(`\n${provider}\n${said.trimEnd()}`);
  ok(!printed.includes("extraction_failed"), "A request was not accepted.");

  const replies = readdirSync(cache).flatMap(
    (name) => JSON.parse(readFileSync(join(cache, name), "utf8")).reply ?? [],
  );
  ok(
    replies.some(({ usage }) => usage?.outputTokens > 0),
    "The server generated nothing.",
  );
  const outcomes = await checkFile(printed, { name: "stdin" });
  const checked = outcomes.filter((outcome) => outcome.ok);
  const statuses = checked.flatMap(({ decisions }) => decisions.map(({ ref, status }) => `${ref} ${status}`));
  const wellFormed = replies.filter((reply) => parseReply(reply.text)).length;
  console.log(
    `${replies.length} requests accepted, ${wellFormed} replies well formed. Statuses: ${statuses.join(", ")}.`,
  );
  ok(
    checked.length > 0 && checked.every((each) => each.needsOwnerReview),
    "A register did not go to owner review.",
  );
  ok(
    !statuses.some((status) => /satisfied|not_required|not_yet_due/.test(status)),
    "Nonsense cleared somebody.",
  );
}

const folder = mkdtempSync(join(tmpdir(), "attest-llama-"));
try {
  writeFileSync(join(folder, "random.gguf"), randomModel());
  writeFileSync(join(folder, "partly.txt"), PARTLY_PROSE);
  writeFileSync(join(folder, "prose.txt"), PROSE);
  const server = await startServer(findServer(), join(folder, "random.gguf"));
  try {
    for (const provider of PROVIDERS) await tryProvider(provider, server.url, folder);
  } finally {
    server.stop();
  }
  console.log("\nEvery request was accepted, and the nonsense cleared nobody.");
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
