import { type Command, InvalidArgumentError, Option } from "commander";
import { ADVICE } from "../options.js";
import { PROVIDERS, type Provider } from "../providers/endpoint.js";

/** The flags that choose a model and bound its use. A key is never among them. */
export interface AdapterFlags {
  send?: boolean;
  replay?: boolean;
  provider?: Provider;
  baseUrl?: string;
  model?: string;
  cache?: string;
  prices?: string;
  maxCalls?: number;
  concurrency?: number;
  chunkLines?: number;
  maxOutputTokens?: number;
  /** In seconds. */
  timeout?: number;
}

const ADVICE_WITH_FLAGS: typeof ADVICE = {
  send: "Allow it with --send (in code, send: true), after seeing with --dry-run what would go.",
  maxCalls: "Raise it with --max-calls.",
  chunkLines: "lower --chunk-lines",
  maxOutputTokens: "a higher --max-output-tokens",
  rulebook: "Give the labels' own with --rulebook",
  key: "Check API_KEY.",
  address: "BASE_URL",
  modelAndAddress: "Check MODEL and BASE_URL.",
  protocol: "Check PROVIDER and BASE_URL.",
};

/** Rewords the library's advice in each message, so that it names the command's flags and variables. */
export function adviseWithFlags(problems: readonly { message: string }[]): void {
  for (const problem of problems) {
    for (const setting of Object.keys(ADVICE) as (keyof typeof ADVICE)[]) {
      problem.message = problem.message.replace(ADVICE[setting], ADVICE_WITH_FLAGS[setting]);
    }
  }
}

/** A seed has 32 bits, and no count needs more. */
const LARGEST = 2 ** 32 - 1;

export function atLeast(least: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= least && number <= LARGEST) return number;
    const limit = number > LARGEST ? `at most ${LARGEST}` : `at least ${least}`;
    throw new InvalidArgumentError(`Give a whole number of ${limit}.`);
  };
}

export function addAdapterFlags(command: Command): Command {
  return command
    .option("--send", "allow text to be sent to the model; without it, nothing is")
    .addOption(new Option("--replay", "answer from --cache alone, with no call").conflicts("send"))
    .addOption(
      new Option(
        "--provider <name>",
        "the server's protocol (default: PROVIDER, or openai-compatible)",
      ).choices(PROVIDERS),
    )
    .option("--base-url <url>", "the server's address (default: BASE_URL)")
    .option("--model <name>", "the model (default: MODEL)")
    .option("--cache <folder>", "keep replies there, and never ask for one twice")
    .option("--prices <file>", "prices of tokens, to report the cost")
    .option("--max-calls <n>", "the most calls of this run, with retries", atLeast(0))
    .option("--concurrency <n>", "how many calls run at once (default: 4)", atLeast(1))
    .option("--chunk-lines <n>", "the most lines that one call accounts for (default: 20)", atLeast(1))
    .option("--max-output-tokens <n>", "the longest reply, with reasoning (default: 4096)", atLeast(1))
    .option("--timeout <seconds>", "how long to wait for a reply (default: 300)", atLeast(1));
}
