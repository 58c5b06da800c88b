import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { brokenSeals, rewrittenSeals } from "./seal.js";

const cases = fileURLToPath(new URL("cases", import.meta.url));

test("no sealed file is changed, missing or unlisted", () => {
  expect(brokenSeals(cases)).toEqual([]);
});

test("every line that an earlier commit sealed is there with its first hash", ({ skip }) => {
  const rewritten = rewrittenSeals(cases);
  if (rewritten === null) {
    console.warn("The history of the sealed cases was NOT CHECKED: this is not a full git clone.");
    skip();
  }
  expect(rewritten).toEqual([]);
});

describe("the seal notices", () => {
  const hashOf = (text) => createHash("sha256").update(text).digest("hex");

  function scratch() {
    const folder = mkdtempSync(join(tmpdir(), "attest-seal-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const who = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    const git = (...args) => execFileSync("git", [...who, ...args], { cwd: folder, stdio: "ignore" });
    const write = (path, text) => writeFileSync(join(folder, path), text);
    const seal = (files) => {
      for (const [path, text] of Object.entries(files)) write(path, text);
      write(
        "SHA256SUMS",
        Object.entries(files)
          .map(([path, text]) => `${hashOf(text)}  ${path}\n`)
          .join(""),
      );
    };
    const commit = (files) => {
      seal(files);
      for (const args of [["init"], ["add", "-A"], ["commit", "-m", "Seal"]]) git(...args);
    };
    return { folder, git, write, seal, commit };
  }

  test("a changed, a missing and an unlisted file", () => {
    const { folder, write, seal } = scratch();
    seal({ a: "1", b: "2", c: "3" });
    write("a", "changed");
    rmSync(join(folder, "b"));
    write("d", "4");
    expect(brokenSeals(folder)).toEqual(["a has changed", "b is missing", "d is not listed"]);
  });

  test("a file that was sealed again, or withdrawn, however long ago", () => {
    const { folder, commit } = scratch();
    commit({ a: "1" });
    commit({ a: "1", b: "2" });
    expect(rewrittenSeals(folder)).toEqual([]);
    commit({ a: "changed" });
    commit({ a: "changed", c: "3" });
    expect(rewrittenSeals(folder)).toEqual([
      `a was sealed as ${hashOf("1")}`,
      `b was sealed as ${hashOf("2")}`,
    ]);
  });

  test("that it has no history, or only part of it", () => {
    const { folder, git, seal, commit } = scratch();
    seal({ a: "1" });
    expect(rewrittenSeals(folder)).toBeNull();
    commit({ a: "1" });
    commit({ a: "changed" });
    git("clone", "--depth=1", pathToFileURL(folder).href, "shallow");
    expect(rewrittenSeals(join(folder, "shallow"))).toBeNull();
  });
});
