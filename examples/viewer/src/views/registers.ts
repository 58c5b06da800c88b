import type { Diagnostic, DiagnosticCode } from "@attest/register";
import { byId, type Content, element, fill } from "../dom.js";
import { ask } from "../engine.js";
import type { RegisterRow } from "../worker/registers.js";
import { pager } from "./pager.js";
import { asWritten, badge, bullets, hint, notice, plural, where } from "./parts.js";

/** These messages name a flag of the command. */
const ON_THIS_PAGE: Partial<Record<DiagnosticCode, string>> = {
  no_as_at: "On this page, set the date under “As at”.",
  unknown_rulebook: "On this page, choose or load it under “Rulebook”.",
  ambiguous_date: "On this page, choose the order under “Date order and layout”.",
};

function diagnosticNotice(diagnostic: Diagnostic): Content {
  const { severity, code, message, text } = diagnostic;
  const title = [severity === "error" ? "Error" : "Warning", where(diagnostic)].filter(Boolean).join(", ");
  return notice(
    severity,
    element("b", {}, `${title}. `),
    message,
    text && element("code", {}, asWritten(text)),
    hint(ON_THIS_PAGE[code]),
  );
}

function details({ diagnostics, checked, sha256 }: RegisterRow): Content {
  return [
    diagnostics.map(diagnosticNotice),
    checked && [
      hint(
        checked.diagnosticsOmitted > 0 &&
          `${plural(checked.diagnosticsOmitted, "more is", "more are")} not listed.`,
      ),
      checked.dismissed.length > 0 && element("p", {}, "The model dismissed these lines as holding no fact:"),
      bullets(
        checked.dismissed.map((line) => [`${where(line)}: `, element("code", {}, asWritten(line.text))]),
      ),
      checked.note && element("p", {}, element("b", {}, "Notes. "), checked.note),
    ],
    hint(sha256 && ["SHA-256 ", element("code", {}, sha256)]),
  ];
}

function row(register: RegisterRow): HTMLElement {
  const { source, engagementRef, diagnostics, hasErrors, checked } = register;
  const facts = checked ? `, ${plural(checked.people, "person", "people")}, as at ${checked.asAt}` : "";
  const summary = element(
    "summary",
    {},
    element("b", {}, engagementRef ?? source),
    element("span", { className: "hint" }, ` ${engagementRef ? source : ""}${facts} `),
    !checked && badge("error", "Not checked"),
    checked?.needsOwnerReview && badge("info", "Needs owner review"),
    checked &&
      diagnostics.length > 0 &&
      badge(
        hasErrors ? "error" : "warning",
        plural(diagnostics.length + checked.diagnosticsOmitted, "diagnostic"),
      ),
  );
  // A register may have a thousand diagnostics, so they are made only when it is opened.
  const body = element("div", {});
  const open = !checked || (hasErrors && diagnostics.length <= 10);
  const ontoggle = () => fill(body, details(register));
  return element("details", { className: "register", open, ontoggle }, summary, body);
}

const showPosition = pager(byId("registers-pager"), showRegisters);

export async function showRegisters(number = 0): Promise<void> {
  const page = await ask("registers", number);
  byId("registers").hidden = page.total === 0;
  fill(byId("register-rows"), page.items.map(row));
  showPosition(page);
}
