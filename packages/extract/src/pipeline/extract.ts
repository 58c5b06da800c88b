// The pipeline, from a text to its registers:
//
// 1. plan      The parser reads what it can, and `select` keeps back what is never sent.
// 2. ask       The lines that are left go to the model, a few at a time.
// 3. verify    Each reply is held to the lines that it cites. One that fails is asked for again in halves.
// 4. account   With the whole roster known, each value must be its person's, and no line may be left out.
// 5. assemble  The model's statements take the place of the unread ones, and the register is assembled again.
import type { Diagnostic, Failure, ParseResult, Register } from "@attest/register";
import type { Assembled } from "@attest/register/stages";
import { type Calls, openCalls } from "../calls/calls.js";
import type { Usage } from "../calls/usage.js";
import { asModelError } from "../model.js";
import { checkOptions, type ExtractOptions, limitsOf } from "../options.js";
import { accountFor } from "./account/account.js";
import { ask, type VerifiedReplies } from "./ask.js";
import { assembleWithModel } from "./assemble.js";
import { plan, planWithoutParser, type Step, type Task } from "./plan.js";

/** All that came of a file that may hold several registers. */
export interface Extractions extends ParseResult {
  /** What the calls used. */
  usage: Usage;
}

/** A register that was read. That does not mean that it is clean: give it to `assess`. */
export interface Extracted {
  /** A register was read. */
  ok: true;
  /** Its facts and their lines. It has an `extraction` if a model read any of it. */
  register: Register;
  /** The register's own diagnostics. Any error sends it to owner review. */
  diagnostics: Diagnostic[];
  /** What the calls used. */
  usage: Usage;
}

/** A text that could not be read. It is never to be taken as clean. */
export interface ExtractionFailure extends Failure {
  /** No register was read. */
  ok: false;
  /** What the calls used before it failed. */
  usage: Usage;
}

function notExtracted({ parsed }: Task, thrown: unknown, options: ExtractOptions): Assembled {
  const error: Diagnostic = {
    code: "extraction_failed",
    severity: "error",
    message: asModelError(thrown).message,
  };
  const { source = options.name ?? "register", engagementRef = null } =
    (parsed?.ok ? parsed.register : parsed) ?? {};
  return {
    ok: false,
    source,
    engagementRef,
    diagnostics: [error, ...(parsed?.ok ? parsed.register.diagnostics : [])],
  };
}

async function carryOut(task: Task, calls: Calls, options: ExtractOptions): Promise<Assembled> {
  let replies: VerifiedReplies;
  try {
    replies = await ask(task, limitsOf(options).chunkLines, calls);
  } catch (thrown) {
    return notExtracted(task, thrown, options);
  }
  const account = accountFor(replies, task, options.rulebook);
  return assembleWithModel(task, account, replies.passage, options);
}

/** Carries out a plan. Its registers share one budget of calls. */
export async function follow(steps: readonly Step[], options: ExtractOptions): Promise<Extractions> {
  const calls = openCalls(options);
  const results = await Promise.all(
    steps.map((step) => (step.needsModel ? carryOut(step.task, calls, options) : step.result)),
  );
  return {
    registers: results.flatMap((result) => (result.ok ? result.register : [])),
    failures: results.flatMap((result) =>
      result.ok
        ? []
        : { source: result.source, engagementRef: result.engagementRef, diagnostics: result.diagnostics },
    ),
    usage: calls.usage(),
  };
}

/** The pipeline without its first step: the model reads even what the parser could. */
export async function readWithModel(text: string, options: ExtractOptions): Promise<Extractions> {
  return follow(planWithoutParser(text, options), options);
}

/**
 * As {@link extractRegister}, for a text in which each `Engagement` heading starts another register.
 *
 * @example
 * ```ts
 * (await extractRegisters("Ann Lee is our partner.")).failures[0]?.diagnostics[0]?.code; // => "extraction_failed"
 * ```
 */
export async function extractRegisters(text: string, options: ExtractOptions = {}): Promise<Extractions> {
  checkOptions(options);
  return follow(plan(text, options), options);
}

/**
 * Reads a register, with a model for whatever wording or layout the parser cannot read.
 *
 * @remarks
 * Every value in the result is taken from the text, and every line that was sent gave a fact, is listed as
 * dismissed, or has an error. Text under Register Notes or Prepared By is never sent. A bad text or a bad
 * model gives errors or a failure, and never throws.
 *
 * @param text - The register. It must be one: for several, use {@link extractRegisters}.
 * @param options - The model, and `send: true` to allow its use.
 * @throws TypeError if an option is misspelt, or a limit is not a whole number.
 *
 * @example
 * ```ts
 * const people = [{ lines: [1], person: "Ann Lee", role: "senior manager", cycle_opened: null }];
 * const reply = { register: [], people, returns: [], holdings: [], changes: [], dismissed: [] };
 * const model = async () => ({ text: JSON.stringify(reply), finish: "stop" as const });
 * const result = await extractRegister("Ann Lee is our senior manager.", { model, send: true });
 * result.ok && result.register.attesters[0]?.role; // => "senior manager"
 * ```
 */
export async function extractRegister(
  text: string,
  options: ExtractOptions = {},
): Promise<Extracted | ExtractionFailure> {
  checkOptions(options);
  const steps = plan(text, options);
  const message = `The text holds ${steps.length} registers. Read it with extractRegisters.`;
  const diagnostics: Diagnostic[] = [{ code: "mixed_registers", severity: "error", message }];
  const mixed: Failure = { source: options.name ?? "register", engagementRef: null, diagnostics };
  const { registers, failures, usage } = await follow(steps.length > 1 ? [] : steps, options);
  const [register] = registers;
  return register
    ? { ok: true, register, diagnostics: register.diagnostics, usage }
    : { ok: false, ...(failures[0] ?? mixed), usage };
}
