import * as v from "valibot";

/** One reply, as `--cache` keeps it. */
export function cacheEntrySchema() {
  const count = v.optional(v.number());
  return v.object({
    formatVersion: v.literal(1),
    request: v.pipe(
      v.string(),
      v.description("The SHA-256 of the request and the model. It names the file."),
    ),
    reply: v.object({
      text: v.string(),
      finish: v.picklist(["stop", "length", "refused"]),
      usage: v.optional(
        v.object({
          inputTokens: count,
          cachedInputTokens: count,
          cacheWriteTokens: count,
          outputTokens: count,
          reasoningTokens: count,
        }),
      ),
    }),
    sha256: v.pipe(v.string(), v.description("The SHA-256 of [request, reply] as JSON, to show damage.")),
  });
}
