import * as v from "valibot";
import type { Problem } from "../decision.js";
import { describeValue, isRecord } from "../values.js";
import { unknownKeyFix } from "./unknown-key.js";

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

function writeInstead(wanted: string | undefined, value: unknown): string {
  return value === undefined ? `is absent: write ${wanted}` : `write ${wanted}, not ${describeValue(value)}`;
}

function objectProblems(
  { entries, value: each, message }: Container,
  value: unknown,
  path: string,
): Problem[] {
  if (!isRecord(value)) return [{ path, message: writeInstead(message, value) }];
  const known = entries ?? Object.fromEntries(Object.keys(value).map((key) => [key, each as Container]));
  const unknownKeys = Object.keys(value).filter((key) => !Object.hasOwn(known, key));
  return [
    ...unknownKeys.map((key) => ({
      path: pathTo(path, key),
      message: unknownKeyFix(key, Object.keys(known)),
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
  if (schema.wrapped) return value === undefined ? [] : shapeProblems(schema.wrapped, value, path);
  if (schema.entries || schema.value) return objectProblems(schema, value, path);

  const { item } = schema;
  if (item?.entries && Array.isArray(value) && value.length > 0) {
    return Array.from(value).flatMap((entry, index) => shapeProblems(item, entry, `${path}[${index}]`));
  }

  const { issues = [] } = v.safeParse(schema, value, { abortPipeEarly: true });
  return issues.map(({ path: within, message, input }) => ({
    path: within ? `${path}[${within[0].key}]` : path,
    message: Array.isArray(input) && !within ? `write ${message}` : writeInstead(message, input),
  }));
}
