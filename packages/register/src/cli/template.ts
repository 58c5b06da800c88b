import { registerTemplate } from "../files/template.js";
import type { Io } from "../node/command.js";
import { CommandError } from "../node/command.js";
import { writeOutput } from "../node/output.js";
import { printable } from "../report/safe-text.js";
import { isTaken } from "./existing-file.js";
import { TEMPLATE_FORMATS } from "./flags.js";
import { chooseFormat, type OutputFlags } from "./output-format.js";

export async function template(flags: OutputFlags<(typeof TEMPLATE_FORMATS)[number]>, io: Io): Promise<void> {
  const { output = "-" } = flags;
  const format = chooseFormat(flags, TEMPLATE_FORMATS, io);
  if (isTaken(output)) {
    throw new CommandError(
      `${output} is there already, and may be a register. Choose another name, or remove it.`,
    );
  }
  await writeOutput(await registerTemplate(format), { path: output }, io);
  if (output !== "-")
    io.stderr.write(`${printable(`Wrote ${output}. Fill it in, and give it to attest check.`)}\n`);
}
