// Checks that the sealed cases are as they were when each was first committed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const SUMS = "SHA256SUMS";

function entriesOf(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => ({ hash: line.slice(0, 64), path: line.slice(66) }));
}

const listedIn = (folder) => entriesOf(readFileSync(join(folder, SUMS), "utf8"));

export function sealedFiles(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  return paths.filter((path) => path !== SUMS && statSync(join(folder, path)).isFile()).sort();
}

/** Each file that is changed, missing or unlisted. */
export function brokenSeals(folder) {
  const listed = listedIn(folder);
  const files = sealedFiles(folder);
  const hashOf = (path) =>
    createHash("sha256")
      .update(readFileSync(join(folder, path)))
      .digest("hex");
  return [
    ...listed.flatMap(({ hash, path }) => {
      if (!files.includes(path)) return `${path} is missing`;
      return hashOf(path) === hash ? [] : `${path} has changed`;
    }),
    ...files
      .filter((file) => !listed.some(({ path }) => path === file))
      .map((path) => `${path} is not listed`),
  ];
}

/** Each line that some commit had, and that is not there now; or `null` without the whole history. */
export function rewrittenSeals(folder) {
  const git = (...args) => spawnSync("git", args, { cwd: folder, encoding: "utf8" }).stdout?.trim() ?? "";
  if (git("rev-parse", "--is-shallow-repository") !== "false") return null;
  const commits = git("log", "--full-history", "--format=%H", "--", SUMS).split("\n").filter(Boolean);
  if (commits.length === 0) return null;

  const now = new Set(listedIn(folder).map(({ hash, path }) => hash + path));
  const ever = commits.flatMap((commit) => entriesOf(git("show", `${commit}:./${SUMS}`)));
  const lost = ever.filter(({ hash, path }) => !now.has(hash + path));
  return [...new Set(lost.map(({ hash, path }) => `${path} was sealed as ${hash}`))];
}
