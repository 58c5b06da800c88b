// Plugs a Model of your own into attest. Run it with: node examples/own-model/main.js
//
// This model is scripted: it plays back reply.json, which was written for this one e-mail. So it needs no key
// and no network, and it shows nothing about how well a real model reads.
import { readFile } from "node:fs/promises";
import { extractRegister } from "@attest/extract";
import { assess } from "@attest/register";

/**
 * A real one would give the request's `system`, `prompt` and `schema` to your own client.
 *
 * @type {import("@attest/extract").Model}
 */
async function scriptedModel({ signal }) {
  const text = await readFile(new URL("reply.json", import.meta.url), { encoding: "utf8", signal });
  return { text, finish: "stop" };
}

const email = await readFile(new URL("../prose/email.txt", import.meta.url), "utf8");
const options = { model: scriptedModel, modelName: "scripted", send: true, name: "email.txt" };
const extracted = await extractRegister(email, options);
const result = extracted.ok ? assess(extracted.register) : extracted;

for (const { message } of result.diagnostics) console.error(message);
if (result.ok) {
  for (const { ref, status, reason } of result.decisions) console.log(`${ref}: ${status} (${reason})`);
  console.log(`Needs owner review: ${result.needsOwnerReview}`);
} else process.exitCode = 2;
