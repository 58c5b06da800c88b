import { printable } from "@attest/register/report";
import { counted } from "@attest/rulebook/internal";
import { type Chunk, contextFrom, cut, mostRecoveryCalls } from "../pipeline/ask.js";
import type { Step } from "../pipeline/plan.js";
import { INSTRUCTIONS, promptFor } from "../pipeline/prompt.js";
import type { ProviderSettings } from "./settings.js";

export interface PlannedFile {
  name: string;
  steps: Step[];
}

function firstRequests({ steps }: PlannedFile, chunkLines: number): Chunk[] {
  return steps.flatMap((step) =>
    step.needsModel ? cut(step.task.open, chunkLines).map(contextFrom(step.task.lines)) : [],
  );
}

function destination({ provider, baseUrl, model }: ProviderSettings): string {
  const path = provider === "anthropic" ? "messages" : "chat/completions";
  return `${baseUrl ? `${baseUrl}/${path}` : "(no BASE_URL is set)"}, as ${provider}, for ${model ?? "(no MODEL is set)"}`;
}

/** Every request that `--send` would begin with. Recovery asks only about lines that are among these. */
export function dryRun(
  files: readonly PlannedFile[],
  chunkLines: number,
  settings: ProviderSettings,
): string {
  const requests = files.flatMap((file) =>
    firstRequests(file, chunkLines).map((chunk) => ({ name: file.name, chunk })),
  );
  if (requests.length === 0) return "Nothing would be sent: no file needs a model.\n";
  const most = requests.reduce((sum, { chunk }) => sum + mostRecoveryCalls(chunk), 0);
  const text = [
    `Nothing was sent. With --send, ${counted(requests.length, "request")} would go to ${destination(settings)}.`,
    `Recovery could add at most ${counted(most, "call")}, and a call that fails for a temporary reason is tried up to 3 more times.`,
    `\n=== The instructions, sent with each request ===\n${INSTRUCTIONS}`,
    ...requests.map(({ name, chunk }, at) => `\n=== Request ${at + 1}: ${name} ===\n${promptFor(chunk)}`),
  ].join("\n");
  return `${text.split("\n").map(printable).join("\n")}\n`;
}
