// Compiling the command takes longer than checking a register, so the build keeps what V8 compiled.
// Node 20 can use such a cache only through `vm`. Without one, the command is the same, and starts later.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const COMMAND = join(__dirname, "../dist/cli.cjs");
/** Compiled code suits only the Node that made it. */
const CACHE = join(__dirname, `../dist/cli-${process.version}-${process.platform}-${process.arch}.cache`);

function start() {
  const script = new Script(`(function (require, __filename) {${readFileSync(COMMAND, "utf8")}\n})`, {
    filename: COMMAND,
    cachedData: existsSync(CACHE) ? readFileSync(CACHE) : undefined,
  });
  script.runInThisContext()(require, COMMAND);
  return script;
}

/** For the build alone. V8 compiles a function when it is first called, so the cache is taken after a run. */
function startAndCache() {
  const script = start();
  process.on("exit", () => writeFileSync(CACHE, script.createCachedData()));
}

module.exports = { start, startAndCache };
