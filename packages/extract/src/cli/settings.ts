import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { decodeText } from "@attest/register";
import { CommandError, type Io } from "@attest/register/internal";
import { type Endpoint, PROVIDERS, type Provider } from "../providers/endpoint.js";
import type { AdapterFlags } from "./adapter-flags.js";

const ANTHROPIC_URL = "https://api.anthropic.com/v1";

/** What is set, from a flag, else the environment, else `.env`. */
export interface ProviderSettings {
  provider: Provider;
  baseUrl: string | undefined;
  model: string | undefined;
  apiKey: string | undefined;
  maxCallsPerDay: number | undefined;
  /** Where the day's calls are counted. */
  callsFolder: string;
}

function readDotEnv(): Io["env"] {
  // A folder of that name is often a Python environment.
  if (!statSync(".env", { throwIfNoEntry: false })?.isFile()) return {};
  try {
    return parseEnv(decodeText(readFileSync(".env"))) as Io["env"];
  } catch (error) {
    throw new CommandError(`.env cannot be read: ${(error as Error).message}.`);
  }
}

function checkedProvider(name = "openai-compatible"): Provider {
  const provider = PROVIDERS.find((known) => known === name);
  if (provider) return provider;
  throw new CommandError(
    `PROVIDER must be ${PROVIDERS.join(" or ")}. For OpenAI or a local server, use the first.`,
  );
}

/** The complaint does not quote the address, which may hold a secret. */
function checkedUrl(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new CommandError(
      "The base URL must begin with http:// or https://, as http://127.0.0.1:8080/v1 does.",
    );
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new CommandError("The base URL cannot hold a user, a password or a query. Put a key in API_KEY.");
  }
  return url.href.replace(/\/$/, "");
}

function checkedKey(key: string | undefined): string | undefined {
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  throw new CommandError("API_KEY holds a line break or another character that no key has. Copy it again.");
}

function checkedLimit(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text)) return Number(text);
  throw new CommandError(`MAX_CALLS_PER_DAY must be a whole number. It is "${text}".`);
}

export function readSettings(flags: AdapterFlags, env: Io["env"]): ProviderSettings {
  const file = readDotEnv();
  const setting = (name: string) => env[name]?.trim() || file[name]?.trim() || undefined;
  const provider = flags.provider ?? checkedProvider(setting("PROVIDER"));
  const state = env.XDG_STATE_HOME || join(env.HOME || homedir(), ".local", "state");
  return {
    provider,
    baseUrl: checkedUrl(
      flags.baseUrl ?? setting("BASE_URL") ?? (provider === "anthropic" ? ANTHROPIC_URL : undefined),
    ),
    model: flags.model ?? setting("MODEL"),
    apiKey: checkedKey(setting("API_KEY")),
    maxCallsPerDay: checkedLimit(setting("MAX_CALLS_PER_DAY")),
    callsFolder: join(state, "attest-extract", "calls"),
  };
}

/** Where calls would go, or what is still to be set before any can. */
export function endpointOf({
  provider,
  baseUrl,
  model,
  apiKey,
}: ProviderSettings): { ok: true; endpoint: Endpoint } | { ok: false; message: string } {
  if (!baseUrl)
    return { ok: false, message: "No server is set. Give its address with --base-url or BASE_URL." };
  if (!model) return { ok: false, message: "No model is set. Name one with --model or MODEL." };
  if (baseUrl === ANTHROPIC_URL && !apiKey)
    return { ok: false, message: "No key is set. Put it in API_KEY, in the environment or .env." };
  return { ok: true, endpoint: { provider, baseUrl, model, apiKey } };
}
