import type { Field } from "@attest/rulebook";
import type * as v from "valibot";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Place } from "../../model/place.js";
import { FIELDS, type Statement } from "../../model/statement.js";
import {
  asSeen,
  checked,
  isObject,
  type JsonDocument,
  type JsonObject,
  misspeltKey,
  repeatedKey,
  slipFor,
  unreadable,
  unusedKeys,
  written,
} from "./document.js";
import type { factShapes } from "./shapes.js";

export type FactShapes = ReturnType<typeof factShapes>;
type List = "returns" | "holdings" | "rosterEvents";
type FactShape = v.ObjectSchema<v.ObjectEntries, string>;

const KEYS = ["ref", ...FIELDS, "unreadable"];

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

    this.list(
      "returns",
      () => shapes.filedReturn,
      (fact, origin) => ({ type: "return", ref, origin, ...fact }),
    );
    this.list(
      "holdings",
      () => shapes.holding,
      (fact, origin) => ({ type: "holding", ref, origin, ...fact }),
    );
    this.list(
      "rosterEvents",
      (fact) =>
        isObject(fact) && (fact.kind === "extended" || fact.kind === "waived")
          ? shapes.concession
          : shapes.movement,
      (fact, origin) => ({ type: "change", ref, origin, ...fact }),
    );

    const marks = checked(shapes.unreadable, attester.unreadable, "unreadable");
    if (!marks.ok) this.reject(FIELDS, marks.diagnostic, place);
    else {
      for (const { field, detail } of marks.value ?? []) {
        out.push({ type: "unread", origin: place, fault: null, refs: [ref], fields: [field], detail });
      }
    }
    for (const key of document.repeatedKeys(attester).filter((each) => KEYS.includes(each))) {
      this.reject(FIELDS.includes(key as Field) ? [key as Field] : FIELDS, repeatedKey(key), place);
    }
    this.context.warn(unusedKeys(attester, KEYS), place);
  }

  private reject(fields: readonly Field[], { code, message }: Diagnostic, origin: Place): void {
    const fault = { code, message: `For ${this.ref}, ${message}` };
    this.context.out.push({ type: "unread", origin, fault, refs: [this.ref], fields });
  }

  private value(field: Field, shape: v.GenericSchema<string | null>): string | null {
    const result = checked(shape, asSeen(this.attester[field]), field);
    if (!result.ok) this.reject([field], result.diagnostic, this.place);
    return result.ok ? result.value : null;
  }

  private list<Shape extends FactShape>(
    field: List,
    shapeOf: (fact: unknown) => Shape,
    state: (fact: v.InferOutput<Shape>, origin: Place) => Statement,
  ): void {
    const { out, document } = this.context;
    const facts = this.attester[field];
    if (!Array.isArray(facts)) {
      this.reject(
        [field],
        unreadable(`"${field}" is not given as a list. Write one, or [] if there are none.`),
        this.place,
      );
      return;
    }
    for (const [index, fact] of facts.entries()) {
      const place = document.place(fact, facts);
      const seen = asSeen(fact);
      const shape = shapeOf(seen);
      const result = checked(shape, seen, `${field}[${index}]`);
      const [repeated] = document.repeatedKeys(fact);
      // Any other key that counts is required, so a slip in it shows as a missing key.
      const slip = field === "holdings" && isObject(fact) ? slipFor("acquiredOn", fact) : undefined;
      if (!result.ok) this.reject([field], result.diagnostic, place);
      else if (repeated !== undefined) this.reject([field], repeatedKey(repeated), place);
      else if (slip) this.reject([field], misspeltKey(slip, "acquiredOn"), place);
      else out.push(state(result.value, place));
      if (isObject(fact) && !slip) this.context.warn(unusedKeys(fact, Object.keys(shape.entries)), place);
    }
  }
}

export interface Context {
  /** The statements so far. */
  out: Statement[];
  document: JsonDocument;
  shapes: FactShapes;
  /** Reports each warning the first time only: an export repeats its extra keys for everybody. */
  warn(warnings: readonly Diagnostic[], place: Place): void;
}

/** Puts one entry of `attesters` on the roster, if it says who it is. */
export function readAttester(attesters: readonly unknown[], index: number, context: Context): void {
  const attester = attesters[index];
  const path = `attesters[${index}]`;
  if (!isObject(attester)) {
    const diagnostic = unreadable(
      `"${path}" is not a person. Write an object with ${KEYS.slice(0, -1).join(", ")}.`,
    );
    context.out.push({ type: "notice", diagnostic, place: context.document.place(attester, attesters) });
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
    context.out.push({ type: "notice", diagnostic: result.diagnostic, place });
    return;
  }
  new AttesterReader(attester, String(result.value), place, context).read();
}
