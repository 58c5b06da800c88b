const WIDTH = 100;

function membersOf(value: object): [label: string, member: unknown][] {
  const isList = Array.isArray(value);
  return Object.entries(value).map(([key, member]) => [isList ? "" : `${JSON.stringify(key)}: `, member]);
}

function onOneLine(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = membersOf(value).map(([label, member]) => label + onOneLine(member));
  return Array.isArray(value) ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`;
}

/** JSON as a person would type it: whatever fits on a line stays on one. */
export function editableJson(value: unknown, indent = "", label = ""): string {
  const line = indent + label + onOneLine(value);
  if (line.length < WIDTH || typeof value !== "object" || value === null) return line;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = membersOf(value).map(([key, member]) => editableJson(member, `${indent}  `, key));
  return `${indent}${label}${open}\n${members.join(",\n")}\n${indent}${close}`;
}
