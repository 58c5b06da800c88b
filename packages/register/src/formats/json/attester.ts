import type { Field } from "@attest/rulebook";
import { isRecord } from "@attest/rulebook/internal";
import type { JSONPath } from "jsonc-parser";
import type * as v from "valibot";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Place } from "../../model/place.js";
import { FIELDS, type Statement } from "../../model/statement.js";
import {
  asSeen,
  checked,
  type JsonDocument,
  type JsonObject,
  misspeltKey,
  repeatedKey,
  slipFor,
  unreadable,
  written,
} from "./document.js";
import type { factShapes } from "./shapes.js";

export type FactShapes = ReturnType<typeof factShapes>;
type FactShape = v.ObjectSchema<v.ObjectEntries, string>;

interface List {
  /** What each entry states. */
  type: Statement["type"];
  shape: Exclude<keyof FactShapes, "ownKeys" | "ref" | "role" | "cycleOpenedOn" | "unreadable">;
  /** What is unreadable if an entry is at fault. */
  field: Field;
  /** An optional key whose loss could clear somebody. A slip in any other shows as a missing key, or leaves a matter open. */
  guarded?: string;
}

const LISTS: Record<string, List> = {
  returns: { type: "return", shape: "filedReturn", field: "returns" },
  holdings: { type: "holding", shape: "holding", field: "holdings", guarded: "acquiredOn" },
  rosterEvents: { type: "change", shape: "movement", field: "rosterEvents", guarded: "returnKind" },
  earlierRoles: { type: "datedRole", shape: "earlierRole", field: "role" },
  resolutions: { type: "resolution", shape: "resolution", field: "rosterEvents", guarded: "until" },
  events: { type: "event", shape: "event", field: "rosterEvents" },
  concerns: { type: "concern", shape: "concern", field: "rosterEvents" },
};

const REQUIRED_KEYS = ["ref", ...FIELDS];
const KEYS = [...new Set([...REQUIRED_KEYS, ...Object.keys(LISTS), "unreadable"])];
/** The optional lists whose loss could clear somebody. */
const GUARDED_LISTS = ["earlierRoles", "events", "concerns"];

/** Reads one person. A bad value makes only its own field unreadable. */
class AttesterReader {
  constructor(
    private readonly attester: JsonObject,
    private readonly ref: string,
    private readonly place: Place,
    private readonly context: Context,
  ) {}

  read(): void {
    const { attester, ref, place } = this;
    const { out, shapes, document } = this.context;
    const role = this.value("role", shapes.role);
    const cycleOpenedOn = this.value("cycleOpenedOn", shapes.cycleOpenedOn);
    out.push({ type: "roster", ref, origin: place, role, cycleOpenedOn, mayRepeat: false });

    const slips: string[] = [];
    for (const [key, list] of Object.entries(LISTS)) {
      this.list(key, list);
      const slip = GUARDED_LISTS.includes(key) && slipFor(key, attester);
      if (!slip) continue;
      slips.push(slip);
      this.reject([list.field], misspeltKey(slip, key), [slip]);
    }

    const marks = checked(shapes.unreadable, attester.unreadable, "unreadable");
    if (!marks.ok) this.reject(FIELDS, marks.diagnostic, ["unreadable", ...marks.keys]);
    else {
      for (const { field, detail } of marks.value ?? []) {
        out.push({ type: "unread", origin: place, fault: null, refs: [ref], fields: [field], detail });
      }
    }
    for (const key of document.repeatedKeys(attester).filter((each) => KEYS.includes(each))) {
      const field = LISTS[key]?.field ?? FIELDS.find((each) => each === key);
      this.reject(field ? [field] : FIELDS, repeatedKey(key), [key]);
    }
    this.context.warn(attester, [...KEYS, ...slips], place);
  }

  private reject(
    fields: readonly Field[],
    { code, message }: Diagnostic,
    keys: JSONPath,
    origin = this.place,
  ): void {
    const place = this.context.document.range(this.attester, keys, origin);
    const fault = { code, message: `For ${this.ref}, ${message}`, place };
    this.context.out.push({ type: "unread", origin, fault, refs: [this.ref], fields });
  }

  private value(field: Field, shape: v.GenericSchema<string | null>): string | null {
    const result = checked(shape, asSeen(this.attester[field]), field);
    if (!result.ok) this.reject([field], result.diagnostic, [field]);
    return result.ok ? result.value : null;
  }

  private list(list: string, { type, shape: name, field, guarded = "" }: List): void {
    const { out, document, shapes } = this.context;
    const fields = [field];
    const facts = REQUIRED_KEYS.includes(list) ? this.attester[list] : (this.attester[list] ?? []);
    if (!Array.isArray(facts)) {
      const fault = unreadable(`"${list}" is not given as a list. Write one, or [] if there are none.`);
      this.reject(fields, fault, [list]);
      return;
    }
    for (const [index, fact] of facts.entries()) {
      const place = document.place(fact, facts);
      const reject = (fault: Diagnostic, keys: JSONPath) =>
        this.reject(fields, fault, [list, index, ...keys], place);
      const seen = asSeen(fact);
      const isConcession =
        name === "movement" && isRecord(seen) && ["extended", "waived"].includes(seen.kind as string);
      const shape: FactShape = isConcession ? shapes.concession : shapes[name];
      const result = checked(shape, seen, `${list}[${index}]`);
      const [repeated] = [...document.repeatedKeys(fact), ...document.repeatedKeys(fact?.answers)];
      const slip = guarded in shape.entries && isRecord(fact) ? slipFor(guarded, fact) : undefined;
      if (!result.ok) reject(result.diagnostic, result.keys);
      else if (repeated !== undefined) reject(repeatedKey(repeated), [repeated]);
      else if (slip) reject(misspeltKey(slip, guarded), [slip]);
      else
        out.push({
          type,
          ref: this.ref,
          origin: place,
          ...(type === "datedRole" && { from: null }),
          ...result.value,
        } as Statement);
      if (isRecord(fact) && !slip) this.context.warn(fact, Object.keys(shape.entries), place);
    }
  }
}

export interface Context {
  /** The statements so far. */
  out: Statement[];
  document: JsonDocument;
  shapes: FactShapes;
  /** Warns of each unknown key the first time only: an export repeats its extra keys for everybody. */
  warn(value: JsonObject, known: readonly string[], place: Place): void;
}

/** Puts one entry of `attesters` on the roster, if it says who it is. */
export function readAttester(attesters: readonly unknown[], index: number, context: Context): void {
  const attester = attesters[index];
  const path = `attesters[${index}]`;
  if (!isRecord(attester)) {
    const diagnostic = unreadable(
      `"${path}" is not a person. Write an object with ${REQUIRED_KEYS.join(", ")}.`,
    );
    const place = context.document.range(attesters, [index], context.document.place(attester, attesters));
    context.out.push({ type: "notice", diagnostic, place });
    return;
  }
  const { ref, role = null, cycleOpenedOn = null } = attester;
  const place = context.document.place(
    attester,
    attesters,
    written({ ref: ref ?? null, role, cycleOpenedOn }),
  );
  const result = checked(context.shapes.ref, asSeen(ref ?? null), `${path}.ref`);
  if (!result.ok) {
    context.out.push({
      type: "notice",
      diagnostic: result.diagnostic,
      place: context.document.range(attester, ["ref"], place),
    });
    return;
  }
  new AttesterReader(attester, String(result.value), place, context).read();
}
