import type { Reply } from "../../src/pipeline/reply.js";

type Text = string | null;

export const about = (lines: number[], field: Reply["register"][number]["field"], value: string) => ({
  lines,
  field,
  value,
});

export const member = (lines: number[], person: string, role: Text, cycle_opened: Text = null) => ({
  lines,
  person,
  role,
  cycle_opened,
});

export const filing = (
  lines: number[],
  person: string,
  filed: string,
  covers_to: Text = null,
  ...declared: string[]
) => ({ lines, person, filed, covers_to, declared: declared.length > 0 ? declared : null });

export const interest = (
  lines: number[],
  person: string,
  holding: string,
  disposed: Text = null,
  acquired: Text = null,
) => ({ lines, person, holding, acquired, disposed });

export const change = (
  lines: number[],
  person: string,
  kind: Reply["changes"][number]["kind"],
  on: Text = null,
  until: Text = null,
) => ({ lines, person, kind, on, until });
