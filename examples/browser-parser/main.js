// The parser in a browser bundle. Run it with: npx vite examples/browser-parser
import { assess, decodeText, parseRegisters } from "@attest/register";
import { explain, illustrativeNotice } from "@attest/rulebook";

const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => `  ${message}`);

function linesFor(register) {
  const result = assess(register);
  if (!result.ok) return [`${register.engagementRef} was not checked.`, ...messagesOf(result)];
  return [
    `${register.engagementRef}: ${result.worklist.length} to chase.`,
    ...result.worklist.map(
      (decision) => `  ${decision.ref} is ${decision.status}. ${explain(decision).summary}`,
    ),
    ...(result.needsOwnerReview ? ["Its owner must review it.", ...messagesOf(result)] : []),
    illustrativeNotice(result.rulebook),
  ];
}

document.querySelector("input").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  const { registers, failures } = parseRegisters(text, { name: file.name });
  const notChecked = failures.flatMap((failure) => [
    `${failure.source} was not checked.`,
    ...messagesOf(failure),
  ]);
  document.querySelector("pre").textContent = [...registers.flatMap(linesFor), ...notChecked].join("\n");
});
