import type { APICallError } from "ai";
import { asModelError, ModelError } from "../model.js";
import { withoutAddress } from "../providers/redact.js";

/** Thrown by a `fetch` that stops reading a response which is too big to be a reply. */
export class OversizeResponse extends Error {}

const OVERFLOW = /context (size|length|window)|prompt is too long/i;
const UNKNOWN_MODEL = /model.{0,200}(not found|does not exist)|(unknown|invalid) model/i;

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

/** Whether the request or the reply was too big, so that asking about fewer lines may work. */
export function isOverflow(error: unknown): boolean {
  if (causesOf(error).some((cause) => cause instanceof OversizeResponse)) return true;
  if (!isCallError(error)) return false;
  return error.statusCode === 413 || (error.statusCode === 400 && OVERFLOW.test(error.message));
}

/** llama.cpp answers with a server error when it is its model's output that is malformed. */
export function isGarbled(error: unknown): boolean {
  return isCallError(error) && error.statusCode === 500 && error.message.startsWith("Failed to parse input");
}

/** `Retry-After` is a number of seconds, or a date. */
function retryAfterMs({ responseHeaders }: APICallError): number | undefined {
  const value = responseHeaders?.["retry-after"];
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

function noAnswer(error: APICallError): ModelError {
  const cause = causesOf(error).at(-1) as Error & { code?: string };
  if (/redirect/i.test(cause.message)) {
    return new ModelError(
      "fatal",
      "The model's server answered with a redirect. It was not followed, because that would send the text and the key elsewhere. Set BASE_URL to the final address.",
    );
  }
  if (cause.code === "UND_ERR_HEADERS_TIMEOUT") {
    return new ModelError(
      "failed",
      "The model gave no reply in 300 s. Check its server, or lower --chunk-lines.",
    );
  }
  const why = cause.code ?? withoutAddress(cause.message, error.url);
  return new ModelError(
    "transient",
    `The model's server cannot be reached (${why}). Check BASE_URL, and that it is running.`,
  );
}

function badAnswer(error: APICallError, status: number): ModelError {
  // What a server says of a key that it refuses may quote the key, whole or in part, so it is not repeated.
  if (status === 401 || status === 403) {
    return new ModelError("fatal", `The provider refused the key (HTTP ${status}). Check API_KEY.`);
  }
  if (status === 404 || (status === 400 && UNKNOWN_MODEL.test(error.message))) {
    return new ModelError(
      "fatal",
      `The provider knows no such model or address (HTTP ${status}). Check MODEL and BASE_URL.`,
    );
  }
  const kind = error.isRetryable ? "transient" : "failed";
  if (status < 300) {
    return new ModelError(
      kind,
      "The server's answer is not a whole reply of this provider. Check PROVIDER and BASE_URL.",
    );
  }
  const said = withoutAddress(error.message, error.url);
  return new ModelError(kind, `The provider answered HTTP ${status}: "${said}".`, retryAfterMs(error));
}

/** Keeps nothing of the SDK's error but words, because it also holds the address and the whole request. */
export function toModelError(error: unknown): ModelError {
  if (!isCallError(error)) return asModelError(error);
  return error.statusCode === undefined ? noAnswer(error) : badAnswer(error, error.statusCode);
}
