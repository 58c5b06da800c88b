// The parser in a browser, underlining what is wrong as one types. Run it with: npx vite examples/browser-parser
import { assess, decodeText, parseRegisters } from "@attest/register";
import { explain, illustrativeNotice } from "@attest/rulebook";

const editor = document.querySelector("textarea");

/** The text in pieces, with a `mark` for each range. Lines and columns count from 1, and a range ends before `endColumn`. */
function underlined(text, diagnostics) {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offset = (line, column) => lineStarts[line - 1] + column - 1;
  const ranges = diagnostics
    .filter(({ endLine }) => endLine !== undefined)
    .map((each) => [offset(each.line, each.column), offset(each.endLine, each.endColumn), each.severity])
    .sort(([a], [b]) => a - b);

  const pieces = [];
  let done = 0;
  for (const [start, end, severity] of ranges) {
    if (start < done) continue;
    const mark = Object.assign(document.createElement("mark"), { className: severity });
    mark.append(text.slice(start, end));
    pieces.push(text.slice(done, start), mark);
    done = end;
  }
  return [...pieces, text.slice(done), "\n"];
}

function verdictOn(result) {
  if (!result.ok) return [`${result.engagementRef ?? "The text"} was not checked.`];
  return [
    `${result.engagementRef}: ${result.worklist.length} to chase.`,
    ...result.worklist.map(
      (decision) => `  ${decision.ref} is ${decision.status}. ${explain(decision).summary}`,
    ),
    ...(result.needsOwnerReview ? ["Its owner must review it."] : []),
    illustrativeNotice(result.rulebook),
  ];
}

function check() {
  const { registers, failures } = parseRegisters(editor.value, { name: "This register" });
  // An assessment has the parser's diagnostics and its own, such as for a role that the rulebook lacks.
  const assessed = registers.map((register) => ({
    engagementRef: register.engagementRef,
    ...assess(register),
  }));
  const results = [...assessed, ...failures];
  const diagnostics = results.flatMap((result) => result.diagnostics);
  const messages = diagnostics.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  document.querySelector("#underlines").replaceChildren(...underlined(editor.value, diagnostics));
  document.querySelector("pre").textContent = [...results.flatMap(verdictOn), "", ...messages].join("\n");
}

editor.addEventListener("input", check);
document.querySelector("input").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  editor.value = decodeText(new Uint8Array(await file.arrayBuffer()));
  check();
});
check();
