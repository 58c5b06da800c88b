// Looking at values that came from outside, and that may be anything.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A short name for a value in a message. It never throws, and never quotes much. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Object(value) !== value) return String(value);
  if (Array.isArray(value)) return "a list";
  return (value as { getTime?: unknown }).getTime ? "a Date" : "an object";
}
