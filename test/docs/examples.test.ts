import { expect, test } from "vitest";
import { entryPointsOf, PACKAGES } from "../../scripts/entry-points.js";
import { blocksIn, filesIn, pages, read, root, tsdocExamplesIn } from "./pages.js";
import { scratchFolder } from "./scratch.js";

/** The output as the page should show it: where the page has a line of `…`, that stands for any lines. */
function abridged(output, shown) {
  const literal = (line) => `${line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}\n`;
  const lines = shown === "" ? [] : shown.split("\n");
  const pattern = lines.map((line) => (line.trim() === "…" ? "(?:.*\n)*?" : literal(line))).join("");
  const tidy = output
    .replace(/[ \r]+$/gm, "")
    .replace(/^\uFEFF/, "")
    .trimEnd();
  return new RegExp(`^${pattern}$`).test(tidy && `${tidy}\n`) ? shown : tidy;
}

function commandsIn(transcript) {
  return transcript
    .split(/^\$ /m)
    .slice(1)
    .map((text) => /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(text))
    .map(([, command, shown]) => ({ command, shown: shown.trimEnd() }));
}

const isExample = ({ language }) => language === "ts" || language === "console";

test.each(pages.filter((page) => blocksIn(read(page)).some(isExample)))(
  "the examples in %s are true",
  (page) => {
    const scratch = scratchFolder();
    for (const { language, code } of blocksIn(read(page)).filter(isExample)) {
      if (language === "ts") {
        const { status, stderr } = scratch.runProgram(code);
        expect.soft(status, `${code}\n${stderr}`).toBe(0);
        continue;
      }
      for (const { command, shown } of commandsIn(code)) {
        expect.soft(abridged(scratch.runCommand(command), shown), command).toBe(shown);
      }
    }
  },
);

test.each(PACKAGES)("the examples in the TSDoc of %s are true", (name) => {
  const examples = filesIn(`packages/${name}/src`, /\.ts$/, true).flatMap((file) =>
    tsdocExamplesIn(read(file)),
  );
  const inScope = PACKAGES.slice(0, PACKAGES.indexOf(name) + 1).flatMap((each) =>
    entryPointsOf(`${root}packages/${each}`),
  );
  const imports = inScope.map(({ specifier }) => `Object.assign(globalThis, await import("${specifier}"));`);
  const { status, stderr } = scratchFolder().runProgram(
    [...imports, ...examples.map((code) => `{\n${code}}`)].join("\n"),
  );
  expect(examples.length).toBeGreaterThan(0);
  expect(status, stderr).toBe(0);
});
