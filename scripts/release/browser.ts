import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { executablePath, NO_BROWSER } from "../../examples/viewer/test/chromium.js";

/** Bundles the browser example from a project's own packages, and types into it in Chromium. */
export async function runBrowserBundle(project: string): Promise<void> {
  const { outputFiles } = buildSync({
    absWorkingDir: project,
    entryPoints: ["examples/browser-parser/main.js"],
    bundle: true,
    platform: "browser",
    write: false,
  });
  const bundle = outputFiles[0]?.text as string;
  assert.doesNotMatch(bundle, /papaparse|fflate|commander|"node:/i);

  assert.ok(executablePath, NO_BROWSER);
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.setContent(readFileSync(join(project, "examples/browser-parser/index.html"), "utf8"));
    await page.addScriptTag({ content: bundle });
    const underlined = () => page.locator("mark").allTextContents();
    assert.deepEqual(await underlined(), ["senoir_manager", "2026-04-31"]);

    const text = await page.inputValue("textarea");
    await page.fill("textarea", text.replace("senoir", "senior").replace("04-31", "04-30"));
    assert.deepEqual(await underlined(), []);
    await page.keyboard.type("P-2   role vacated soon");
    assert.deepEqual(await underlined(), ["soon"]);

    await page.setInputFiles("input", join(project, "examples/registers/alder-foods.txt"));
    await page.getByText(/^ENG-2101-AF: \d+ to chase\./).waitFor();
  } finally {
    await browser.close();
  }
}
