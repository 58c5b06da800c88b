import type { APICallError } from "ai";
import { asModelError, ModelError, ModelRejection } from "../model.js";
import { ADVICE } from "../options.js";
import { withoutAddress } from "../providers/redact.js";

/** Thrown by a `fetch` that stops reading a response which is too big to be a reply. */
export class OversizeResponse extends Error {}

const OVERFLOW =
  /context (size|length|window|limit)|prompt is too long|exceeds the maximum number of tokens/i;
/** OpenAI's HTTP 429 for one request that is larger than a whole minute's allowance, which no wait mends. */
const OVER_ALLOWANCE = /request too large/i;
/** llama.cpp answers with a server error when its model's output is malformed. It may go on to quote that output. */
const BAD_OUTPUT =
  /^Failed to parse input( at pos \d+)?|The model produced output that does not match the expected .{0,40}format/;
const UNKNOWN_MODEL = /model.{0,200}(not found|does not exist)|(unknown|invalid) model/i;
/** Anthropic has no code for these, as OpenAI has. */
const NO_CREDIT = /credit balance is too low|reached your .{0,40}usage limits/i;
/** A server may quote a key in part, or behind asterisks, where a search for the whole key would miss it. */
const KEY_SHAPED = /\bsk-[\w*.-]+|[\w-]*\*{3,}[\w-]*|\b(?=[\w-]*\d)[\w-]{32,}/g;
const LONGEST_QUOTE = 400;

function causesOf(error: unknown): Error[] {
  const causes = new Set<Error>();
  for (let cause = error; cause instanceof Error && !causes.has(cause); cause = cause.cause)
    causes.add(cause);
  return [...causes];
}

/** By name, so that it holds for whichever copy of the SDK the provider uses, and the SDK need not be loaded. */
function isCallError(error: unknown): error is APICallError {
  return error instanceof Error && error.name === "AI_APICallError";
}

/** The error that a body holds. A gateway may send one under HTTP 200, where the SDK looks only for a reply. */
function errorIn({ responseBody = "" }: APICallError): Record<string, unknown> | undefined {
  try {
    const { error } = JSON.parse(responseBody);
    return typeof error === "string" ? { message: error } : (error ?? undefined);
  } catch {
    return undefined;
  }
}

/** Where the body is not in the provider's own form, the SDK's message is only the status, such as "Bad Request". */
function serverMessage(failure: APICallError): string {
  const { message } = errorIn(failure) ?? {};
  return (typeof message === "string" ? message : failure.responseBody?.trim()) || failure.message;
}

function hasCode(failure: APICallError, wanted: string): boolean {
  const error = errorIn(failure);
  return error?.code === wanted || error?.type === wanted;
}

/** The start of what a server said, without the address or anything like a key. */
function quoted(said: string, { url }: APICallError): string {
  const text = withoutAddress(said.slice(0, 2 * LONGEST_QUOTE), url)
    .replace(KEY_SHAPED, "[removed]")
    .replace(/\s+/g, " ");
  // It is cut between words, because a part of a key could not be found and removed.
  return `"${text.length > LONGEST_QUOTE ? text.slice(0, LONGEST_QUOTE).replace(/\S*$/, "…") : text}"`;
}

/** `retry-after-ms` is the more exact, and comes first. `Retry-After` is a number of seconds, or a date. */
function retryAfterMs({ responseHeaders: headers = {} }: APICallError): number | undefined {
  const { "retry-after-ms": exact, "retry-after": rough } = headers;
  const waits = [
    Number(exact || undefined),
    Number(rough || undefined) * 1000,
    Date.parse(rough ?? "") - Date.now(),
  ];
  const wait = waits.find((ms) => !Number.isNaN(ms));
  return wait && Math.max(wait, 0);
}

function noAnswer(error: APICallError): ModelError {
  const cause = causesOf(error).at(-1) as Error & { code?: string };
  if (/redirect/i.test(cause.message)) {
    return new ModelError(
      "fatal",
      `The model's server answered with a redirect. It was not followed, because that would send the text and the key elsewhere. Set ${ADVICE.address} to the final address.`,
    );
  }
  if (cause.code === "UND_ERR_HEADERS_TIMEOUT") {
    return new ModelError(
      "failed",
      `The model gave no reply in 300 s. Check its server, or ${ADVICE.chunkLines}.`,
    );
  }
  const why = cause.code ?? withoutAddress(cause.message, error.url);
  return new ModelError(
    "transient",
    `The model's server cannot be reached (${why}). Check ${ADVICE.address}, and that it is running.`,
  );
}

function badAnswer(error: APICallError, status: number): ModelError {
  const kind = error.isRetryable ? "transient" : "failed";
  const said = serverMessage(error);
  const answered = (words = said) => `The provider answered HTTP ${status}: ${quoted(words, error)}.`;
  if (status < 300 && !errorIn(error)) {
    return new ModelError(
      kind,
      `The server's answer is not a whole reply of this provider. ${ADVICE.protocol}`,
    );
  }

  // These hold for every request, so the run stops. What is said of a refused key may quote it, and is not repeated.
  if (status === 401)
    return new ModelError("fatal", `The provider refused the key (HTTP 401). ${ADVICE.key}`);
  if (status === 402 || hasCode(error, "insufficient_quota") || NO_CREDIT.test(said)) {
    return new ModelError(
      "fatal",
      `${answered()} Waiting will not help: check the account's credit and spending limit.`,
    );
  }
  if (status === 403) {
    return new ModelError(
      "fatal",
      `${answered()} Check that the model may be used by this account, from this network and region.`,
    );
  }
  if (status === 404 || (status === 400 && UNKNOWN_MODEL.test(said))) {
    return new ModelError(
      "fatal",
      `The provider knows no such model or address (HTTP ${status}). ${ADVICE.modelAndAddress}`,
    );
  }

  // These hold only for the lines that were sent.
  const [badOutput] = BAD_OUTPUT.exec(said) ?? [];
  if (badOutput) return new ModelRejection("unusable", answered(badOutput));
  if (hasCode(error, "content_filter")) return new ModelRejection("unusable", answered());
  if (
    status === 413 ||
    hasCode(error, "exceed_context_size_error") ||
    hasCode(error, "context_length_exceeded") ||
    (status <= 400 && OVERFLOW.test(said)) ||
    (status === 429 && OVER_ALLOWANCE.test(said))
  ) {
    return new ModelRejection("too_long", answered());
  }
  return new ModelError(kind, answered(), retryAfterMs(error));
}

/** Keeps nothing of the SDK's error but words, because it also holds the address and the whole request. */
export function toModelError(error: unknown): ModelError {
  if (causesOf(error).some((cause) => cause instanceof OversizeResponse)) {
    return new ModelRejection("unusable", "The response was too large to be a reply.");
  }
  if (!isCallError(error)) return asModelError(error);
  return error.statusCode === undefined ? noAnswer(error) : badAnswer(error, error.statusCode);
}
