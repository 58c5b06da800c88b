/** One question for a model. */
export interface ModelRequest {
  /** The instructions. They are the same for every request, so a provider can cache them. */
  system: string;
  /** Some numbered lines of the register. */
  prompt: string;
  /** The JSON Schema that the reply must follow. */
  schema: Record<string, unknown>;
  /** The longest reply that is wanted, with any reasoning. */
  maxOutputTokens: number;
  /** Aborted when the reply is no longer wanted. */
  signal: AbortSignal;
}

/** The tokens of one call. Leave out what the provider did not report: it is then unknown, and not zero. */
export interface TokenUsage {
  /** All of the input, with what was read from or written to the provider's cache. */
  inputTokens?: number | undefined;
  /** The part of the input that was read from the provider's cache. */
  cachedInputTokens?: number | undefined;
  /** The part of the input that was written to the provider's cache. */
  cacheWriteTokens?: number | undefined;
  /** All of the output, with the reasoning. */
  outputTokens?: number | undefined;
  /** The part of the output that was reasoning. */
  reasoningTokens?: number | undefined;
}

/** What a model answered. Nothing in it is trusted. */
export interface ModelReply {
  /** The reply, which should be JSON. A Markdown fence round it does no harm. */
  text: string;
  /** Why it ended: it was complete (`stop`), it was cut off (`length`), or the model declined (`refused`). */
  finish: "stop" | "length" | "refused";
  /** What it cost, if that is known. */
  usage?: TokenUsage | undefined;
}

/**
 * A language model: any function that answers a request. It should make one call and not retry, so that
 * every call is counted.
 *
 * @remarks
 * If it throws a {@link ModelError} that is `transient`, it is asked again. If it throws a
 * {@link ModelRejection}, it is asked about fewer lines. Anything else that it throws makes the extraction a
 * failure, with the error's message.
 */
export type Model = (request: ModelRequest) => Promise<ModelReply>;

/**
 * What follows from a call that failed.
 *
 * - `transient`: the same call may work later, so it is tried again, up to three more times.
 * - `failed`: the file is a failure. Calls that are under way are left to finish, since they are paid for.
 * - `fatal`: no call can work, as when the key is refused. Everything stops at once.
 */
export type ModelErrorKind = "transient" | "failed" | "fatal";

/**
 * What a {@link Model} throws to say whether it is worth asking again.
 *
 * @example
 * ```ts
 * new ModelError("transient", "The server is busy.", 2000).retryAfterMs; // => 2000
 * ```
 */
export class ModelError extends Error {
  /** Always `ModelError`. */
  override readonly name = "ModelError";
  /** What follows from it. */
  readonly kind: ModelErrorKind;
  /** How long the provider asked to be left alone, in milliseconds, if it said. */
  readonly retryAfterMs: number | undefined;

  /**
   * @param kind - What follows from it.
   * @param message - The cause and the fix. It goes into reports, so it must hold no secret.
   * @param retryAfterMs - How long to wait before the next try.
   */
  constructor(kind: ModelErrorKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * Why a server gave no reply about some lines, though it may about others.
 *
 * - `too_long`: the request does not fit the model's context. If one ordinary line does not fit either, the
 *   file is a failure, because the server needs mending.
 * - `unusable`: a content filter stopped the request, or the server threw the model's output away. A line
 *   that is rejected by itself is an `unreadable_line`.
 */
export type RejectionReason = "too_long" | "unusable";

/**
 * What a {@link Model} throws when its server rejects one request for what is in it. The lines are then halved
 * and asked about again. A rejection is never taken for the model's reply.
 *
 * @example
 * ```ts
 * new ModelRejection("too_long", "The prompt exceeds the context size.").reason; // => "too_long"
 * ```
 */
export class ModelRejection extends ModelError {
  /** Why the server gave no reply. */
  readonly reason: RejectionReason;

  /**
   * @param reason - Why the server gave no reply.
   * @param message - What the server said. It goes into reports, so it must hold no secret.
   */
  constructor(reason: RejectionReason, message: string) {
    super("failed", message);
    this.reason = reason;
  }
}

export function isRejection(error: ModelError): error is ModelRejection {
  return (error as Partial<ModelRejection>).reason !== undefined;
}

/** Goes by name and not by class, because a program may hold both the ESM and the CommonJS build. */
export function asModelError(thrown: unknown): ModelError {
  const error = thrown as Partial<ModelError> | null | undefined;
  if (error?.name === "ModelError") return thrown as ModelError;
  return new ModelError("failed", `The model failed: ${error?.message ?? String(thrown)}`);
}
