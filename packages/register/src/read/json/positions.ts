// `JSON.parse` says nothing of where a value stood, and keeps only the last of two equal keys.

export interface Position {
  line: number;
  column: number;
  /** The keys that the object has more than once. */
  repeated?: string[];
}

interface Open {
  /** What `JSON.parse` made of it. */
  value: unknown;
  position: Position;
  /** The key or index of the member being read. */
  member: string | number;
  keys: Set<string> | null;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

function noteKey(open: Open, quoted: string): void {
  const key: string = quoted.includes("\\") ? JSON.parse(quoted) : quoted.slice(1, -1);
  if (open.keys?.has(key)) {
    open.position.repeated ??= [];
    open.position.repeated.push(key);
  }
  open.keys?.add(key);
  open.member = key;
}

/** Where each object and list of `root` starts in `text`, which is the valid JSON that it was parsed from. */
export function positionsIn(text: string, root: unknown): Map<unknown, Position> {
  const positions = new Map<unknown, Position>();
  const stack: Open[] = [];
  let open: Open = { value: [root], position: { line: 1, column: 1 }, member: 0, keys: null };
  let line = 1;
  let lineStart = 0;
  let awaitsKey = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      const end = endOfString(text, at);
      if (awaitsKey) noteKey(open, text.slice(at, end + 1));
      awaitsKey = false;
      at = end;
    } else if (character === "{" || character === "[") {
      const value = (open.value as Record<string, unknown> | null | undefined)?.[open.member];
      const position = { line, column: at - lineStart + 1 };
      if (typeof value === "object" && value !== null) positions.set(value, position);
      stack.push(open);
      awaitsKey = character === "{";
      open = { value, position, member: 0, keys: awaitsKey ? new Set() : null };
    } else if (character === "}" || character === "]") {
      open = stack.pop() as Open;
      awaitsKey = false;
    } else if (character === ",") {
      awaitsKey = open.keys !== null;
      if (!awaitsKey) open.member = (open.member as number) + 1;
    } else if (character === "\n" || (character === "\r" && text[at + 1] !== "\n")) {
      line += 1;
      lineStart = at + 1;
    }
  }
  return positions;
}
