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

/** Each list of facts, and the field that is unreadable if it is at fault. */
const FIELD_OF_LIST = {
  returns: "returns",
  holdings: "holdings",
  rosterEvents: "rosterEvents",
  earlierRoles: "role",
  resolutions: "rosterEvents",
} as const;
type List = keyof typeof FIELD_OF_LIST;

const REQUIRED_KEYS = ["ref", ...FIELDS];
const KEYS = [...REQUIRED_KEYS, "earlierRoles", "resolutions", "unreadable"];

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
        isRecord(fact) && (fact.kind === "extended" || fact.kind === "waived")
          ? shapes.concession
          : shapes.movement,
      (fact, origin) => ({ type: "change", ref, origin, ...fact }),
    );
    this.list(
      "earlierRoles",
      () => shapes.earlierRole,
      (fact, origin) => ({ type: "datedRole", ref, origin, from: null, ...fact }),
    );
    this.list(
      "resolutions",
      () => shapes.resolution,
      (fact, origin) => ({ type: "resolution", ref, origin, ...fact }),
    );
    const slip = slipFor("earlierRoles", attester);
    if (slip) this.reject(["role"], misspeltKey(slip, "earlierRoles"), [slip]);

    const marks = checked(shapes.unreadable, attester.unreadable, "unreadable");
    if (!marks.ok) this.reject(FIELDS, marks.diagnostic, ["unreadable", ...marks.keys]);
    else {
      for (const { field, detail } of marks.value ?? []) {
        out.push({ type: "unread", origin: place, fault: null, refs: [ref], fields: [field], detail });
      }
    }
    for (const key of document.repeatedKeys(attester).filter((each) => KEYS.includes(each))) {
      const field = FIELD_OF_LIST[key as List] ?? FIELDS.find((each) => each === key);
      this.reject(field ? [field] : FIELDS, repeatedKey(key), [key]);
    }
    this.context.warn(attester, slip ? [...KEYS, slip] : KEYS, place);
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

  private list<Shape extends FactShape>(
    list: List,
    shapeOf: (fact: unknown) => Shape,
    state: (fact: v.InferOutput<Shape>, origin: Place) => Statement,
  ): void {
    const { out, document } = this.context;
    const fields = [FIELD_OF_LIST[list]];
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
      const shape = shapeOf(seen);
      const result = checked(shape, seen, `${list}[${index}]`);
      const [repeated] = [...document.repeatedKeys(fact), ...document.repeatedKeys(fact?.answers)];
      // A slip in any other key shows as a missing one, or leaves a matter open.
      const slip = list === "holdings" && isRecord(fact) ? slipFor("acquiredOn", fact) : undefined;
      if (!result.ok) reject(result.diagnostic, result.keys);
      else if (repeated !== undefined) reject(repeatedKey(repeated), [repeated]);
      else if (slip) reject(misspeltKey(slip, "acquiredOn"), [slip]);
      else out.push(state(result.value, place));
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
