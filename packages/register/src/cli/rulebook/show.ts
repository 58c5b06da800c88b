import { IAR1, rulebookHash } from "@attest/rulebook";
import { type DescribeOptions, describeRulebook } from "@attest/rulebook/authoring";
import type { Io } from "../../node/command.js";
import { loadRulebook } from "../../node/options.js";
import { writeOutput } from "../../node/output.js";

export async function show(path: string | undefined, flags: DescribeOptions, io: Io): Promise<void> {
  const rulebook = path === undefined ? IAR1 : await loadRulebook(path);
  await writeOutput(describeRulebook(rulebook, { ...flags, hash: await rulebookHash(rulebook) }), {}, io);
}
