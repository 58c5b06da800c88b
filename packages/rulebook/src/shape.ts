// Turning what valibot finds into problems, each with its path and its fix.
import * as v from "valibot";
import type { Problem } from "./decision.js";
import { listed } from "./explain/phrases.js";
import { counted, describeValue, isRecord, nearestWord } from "./values.js";

/** The parts of a valibot schema that hold other schemas. */
interface Container extends v.GenericSchema {
  wrapped?: Container;
  entries?: Record<string, Container>;
  value?: Container;
  item?: Container;
  message?: string;
}

function pathTo(parent: string, key: string): string {
  return parent ? `${parent}.${key}` : key;
}

/** Where an issue is, such as `roles.partner.due.on[0]`, below the path of the value that was checked. */
export function pathOf(
  { path = [] }: { path?: readonly { key: unknown }[] | undefined },
  parent = "",
): string {
  return path.reduce(
    (above: string, { key }) => (typeof key === "number" ? `${above}[${key}]` : pathTo(above, String(key))),
    parent,
  );
}

/** What to do about a key. One is suggested only if it is like it, since another may well mean something else. */
export function unknownKeyFix(key: string, known: readonly string[]): string {
  const nearest = nearestWord(key, known);
  return nearest
    ? `is not a known key: remove it, or write "${nearest}" if that is meant`
    : `is not a known key: remove it. The keys here are ${listed(known.filter((each) => each !== "$schema"))}`;
}

function wrongAt(path: string, wanted: string | undefined, value: unknown): Problem {
  return value === undefined
    ? { path, message: `is absent: write ${wanted}`, code: "absent" }
    : { path, message: `write ${wanted}, not ${describeValue(value)}`, code: "invalid" };
}

function objectProblems(
  { entries, value: each, message }: Container,
  value: unknown,
  path: string,
): Problem[] {
  if (!isRecord(value)) return [wrongAt(path, message, value)];
  const known = entries ?? Object.fromEntries(Object.keys(value).map((key) => [key, each as Container]));
  const unknownKeys = Object.keys(value).filter((key) => !Object.hasOwn(known, key));
  return [
    ...unknownKeys.map((key) => ({
      path: pathTo(path, key),
      message: unknownKeyFix(key, Object.keys(known)),
      code: "unknown_key" as const,
    })),
    ...Object.entries(known).flatMap(([key, schema]) => shapeProblems(schema, value[key], pathTo(path, key))),
  ];
}

/**
 * Every way in which a value departs from a schema whose messages say what is wanted. Objects are walked
 * here, because valibot stops at an object's first unknown key, and takes a list for an object.
 */
export function shapeProblems(schema: Container, value: unknown, path = ""): Problem[] {
  if (schema.type === "nullable" && value === null) return [];
  if (schema.wrapped && schema.type !== "nullable" && value === undefined) return [];
  if (schema.wrapped) return shapeProblems(schema.wrapped, value, path);
  if (schema.entries || schema.value) return objectProblems(schema, value, path);

  const { item } = schema;
  if (item?.entries && Array.isArray(value) && value.length > 0) {
    const problems = Array.from(value).flatMap((entry, index) =>
      shapeProblems(item, entry, `${path}[${index}]`),
    );
    // With its entries sound, the list itself may still be too long.
    if (problems.length > 0) return problems;
  }

  const { issues = [] } = v.safeParse(schema, value, { abortPipeEarly: true });
  return issues.map((issue) =>
    Array.isArray(issue.input) && !issue.path
      ? { path, message: `write ${issue.message}`, code: "invalid" }
      : wrongAt(pathOf(issue, path), issue.message, issue.input),
  );
}

/** The error of a function that takes checked data or nothing. Its `cause` is the list of problems. */
export function refusal(what: string, problems: readonly Problem[]): TypeError {
  const lines = problems.map(({ path, message }) => `\n  ${path ? `${path}: ` : ""}${message}`);
  return new TypeError(`The ${what} has ${counted(problems.length, "problem")}:${lines.join("")}`, {
    cause: problems,
  });
}

export type Shaped<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

/** Reads a value that a program wrote, such as a report. Its schema needs no messages of its own. */
export function readShape<T>(schema: v.GenericSchema<unknown, T>, value: unknown): Shaped<T> {
  const result = v.safeParse(schema, value, { message: ({ expected }) => `must be ${expected}` });
  if (result.success) return { ok: true, value: result.output };
  const problems = result.issues.map((issue) => ({
    path: pathOf(issue),
    message: issue.input === undefined ? "is missing" : issue.message,
  }));
  return { ok: false, problems };
}
