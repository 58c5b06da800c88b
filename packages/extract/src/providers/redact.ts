import { asModelError, isRejection, type Model, ModelError, ModelRejection } from "../model.js";

const LONGEST_MESSAGE = 700;
/** A shorter secret, such as the dummy key of a local server, may be part of an ordinary word. */
const SHORTEST_DISTINCT = 6;

function without(text: string, secrets: readonly string[]): string {
  const patterns = secrets
    .filter((secret) => secret !== "")
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return secret.length < SHORTEST_DISTINCT ? `\\b${literal}\\b` : literal;
    });
  return patterns.length > 0 ? text.replace(new RegExp(patterns.join("|"), "g"), "[removed]") : text;
}

function formsOfAddress(address: string): string[] {
  if (!URL.canParse(address)) return [address];
  const { origin, host, hostname, pathname, search } = new URL(address);
  return [
    address,
    origin + pathname,
    origin,
    host,
    hostname,
    pathname.length > 1 ? pathname : "",
    search.slice(1),
  ];
}

export function withoutAddress(text: string, address: string): string {
  return without(text, formsOfAddress(address));
}

/** Removes the key and the address from all that a model says or throws, before it is shown or stored. */
export function withRedaction(
  model: Model,
  { apiKey = "", baseUrl }: { apiKey?: string | undefined; baseUrl: string },
): Model {
  const secrets = [apiKey, encodeURIComponent(apiKey), ...formsOfAddress(baseUrl)];
  return async (request) => {
    try {
      const reply = await model(request);
      // A key such as "none" may be a word of the register, which the model is right to copy.
      const unasked = secrets.filter((secret) => !(request.system + request.prompt).includes(secret));
      return { ...reply, text: without(reply.text, unasked) };
    } catch (thrown) {
      const error = asModelError(thrown);
      const message = without(error.message, secrets).slice(0, LONGEST_MESSAGE);
      throw isRejection(error)
        ? new ModelRejection(error.reason, message)
        : new ModelError(error.kind, message, error.retryAfterMs);
    }
  };
}
