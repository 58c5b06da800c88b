import * as v from "valibot";

/** A server's latest rejection of a request, as `--cache` keeps it. Only `--replay` reads it. */
export function cacheRejectionSchema() {
  return v.object({
    formatVersion: v.literal(1),
    request: v.pipe(
      v.string(),
      v.description("The SHA-256 of the request and the model. It names the file."),
    ),
    rejection: v.object({ reason: v.picklist(["too_long", "unusable"]), message: v.string() }),
    sha256: v.pipe(v.string(), v.description("The SHA-256 of [request, rejection] as JSON, to show damage.")),
  });
}
