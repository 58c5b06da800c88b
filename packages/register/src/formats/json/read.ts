import { isRecord } from "@attest/rulebook/internal";
import { type Diagnostic, error } from "../../model/diagnostics.js";
import { isLongerThan, MAX_FILE_BYTES, tooLarge } from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import { provenanceShapes } from "../../model/provenance-shapes.js";
import { refusal, sourceOf } from "../../model/results.js";
import type { Failed, StatedFile, StatedRegister } from "../../model/statement.js";
import { checked, JsonDocument, type JsonObject, repeatedKey } from "./document.js";
import { readRegister, type Shapes } from "./register.js";
import { factShapes } from "./shapes.js";

let madeShapes: Shapes | undefined;

function seemsToBe(what: string, fix = "Keep it out of the folder that is checked."): Diagnostic {
  return error("not_a_register", `This seems to be ${what}, not a register. ${fix}`);
}

const REPORT = "a report that attest wrote";
/** How the `jsonl` and `record` reports start. They have a JSON value on each line. */
const REPORT_LINES = /^\{(?:"register_id"|"formatVersion":1,"toolVersion"|"source":"[^"]*","sha256")/;

/** Which of attest's other files this is, if any. */
function otherKind(value: unknown): Diagnostic | undefined {
  if (!isRecord(value)) return undefined;
  const has = (...keys: string[]) => keys.some((key) => key in value);
  if (has("toolVersion", "register_id")) return seemsToBe(REPORT);
  if (has("attesters", "registers")) return undefined;
  if (has("people") && has("sha256")) return seemsToBe(REPORT);
  if (has("roles"))
    return seemsToBe("a rulebook", "Give it as the rulebook, and keep it out of the folder that is checked.");
  if (has("headings", "columns", "absentSections", "sources", "ignoreColumns")) {
    return seemsToBe("a layout", "Give it as the layout, and keep it out of the folder that is checked.");
  }
  return undefined;
}

function versionFault({ formatVersion }: JsonObject): Diagnostic | undefined {
  if (formatVersion === 1) return undefined;
  return typeof formatVersion === "number" && formatVersion > 1
    ? error(
        "cannot_read",
        `This file has formatVersion ${formatVersion}, and this release reads 1. Upgrade attest.`,
      )
    : error("not_a_register", 'A JSON register needs "formatVersion": 1. Add it.');
}

function syntaxFault(text: string, { name, message }: Error): Diagnostic {
  if (name === "RangeError")
    return error("too_large", "The file nests lists or objects thousands deep. Check what wrote it.");
  if (REPORT_LINES.test(text)) return seemsToBe(REPORT);
  const offset = Number(
    /position (\d+)/.exec(message)?.[1] ?? (/end of/i.test(message) ? text.length : Number.NaN),
  );
  const fault = error(
    "cannot_read",
    `The file is not valid JSON (${message.replace(/\s+/g, " ")}). Correct it, or export it again.`,
  );
  if (Number.isNaN(offset)) return fault;
  const lines = text.slice(0, offset).split("\n");
  return { ...fault, line: lines.length, column: (lines.at(-1) as string).length + 1 };
}

class JsonReader {
  private readonly shapes: Shapes;

  constructor(
    private readonly document: JsonDocument,
    private readonly options: ReadOptions,
  ) {
    madeShapes ??= { ...factShapes(), ...provenanceShapes() };
    this.shapes = madeShapes;
  }

  /** A register, or an envelope of registers and failures. */
  read(value: unknown): (StatedRegister | Failed)[] {
    if (!isRecord(value) || "attesters" in value || !("registers" in value))
      return [this.register(value, {})];
    const { registers, failures = [] } = value;
    const [repeated] = this.document.repeatedKeys(value);
    const fault = otherKind(value) ?? versionFault(value);
    if (fault) return [this.failed(fault, value)];
    if (repeated !== undefined)
      return [this.failed({ ...repeatedKey(repeated), code: "cannot_read" }, value)];
    if (!Array.isArray(registers) || !Array.isArray(failures)) {
      return [
        this.failed(
          error("not_a_register", '"registers" and "failures" must be lists. Correct them.'),
          value,
        ),
      ];
    }
    return [
      ...registers.map((register) => this.register(register, { formatVersion: 1 })),
      ...failures.map((failure, index) => this.carriedFailure(failure, index)),
    ];
  }

  private register(value: unknown, inherited: JsonObject): StatedRegister | Failed {
    const other = otherKind(value);
    if (other || !isRecord(value) || !("attesters" in value)) {
      const message =
        'This JSON is not a register, which is an object with "formatVersion": 1 and a list of "attesters".';
      const newer =
        isRecord(value) && typeof value.formatVersion === "number" ? versionFault(value) : undefined;
      return this.failed(other ?? newer ?? error("not_a_register", message), value);
    }
    const fault = versionFault({ ...inherited, ...value });
    return fault ? this.failed(fault, value) : readRegister(value, this.document, this.shapes, this.options);
  }

  private carriedFailure(value: unknown, index: number): Failed {
    const result = checked(this.shapes.failure, value, `failures[${index}]`);
    if (!result.ok) return this.failed({ ...result.diagnostic, code: "cannot_read" }, value);
    const { source, engagementRef = null, diagnostics } = result.value;
    return { ok: false, source, engagementRef, diagnostics: diagnostics as Diagnostic[] };
  }

  private failed(diagnostic: Diagnostic, value: unknown): Failed {
    const { line, column } = this.document.place(value, null, "");
    const engagementRef =
      isRecord(value) && typeof value.engagementRef === "string" ? value.engagementRef : null;
    return {
      ok: false,
      source: sourceOf(this.options),
      engagementRef,
      diagnostics: [{ ...diagnostic, line, column }],
    };
  }
}

/** What a JSON register, a list of them, or an envelope of registers and failures states. */
export function readJson(text: string, options: ReadOptions): StatedFile {
  if (isLongerThan(text, MAX_FILE_BYTES)) return refusal(options, tooLarge("file"));
  const json = text.replace(/^\uFEFF/, "");
  let root: unknown;
  let document: JsonDocument;
  try {
    root = JSON.parse(json);
    document = new JsonDocument(json, root);
  } catch (cause) {
    return refusal(options, syntaxFault(json, cause as Error));
  }
  const reader = new JsonReader(document, options);
  const found = (Array.isArray(root) ? root : [root]).flatMap((value) => reader.read(value));
  if (found.length === 0)
    return refusal(
      options,
      error("cannot_read", "The file's list of registers is empty. Check what wrote it."),
    );
  const isOtherData =
    Array.isArray(root) &&
    !root.some((value) => isRecord(value) && ("attesters" in value || "registers" in value));
  return { registers: isOtherData ? found.slice(0, 1) : found, dates: [] };
}
