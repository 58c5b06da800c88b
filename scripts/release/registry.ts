// Publishes the last commit as a maintainer would, to a registry that runs on loopback for as long as it is needed.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import { run, runWith, usersEnvironment } from "./shell.js";

/** Later versions need Node 22. It is installed only here, because it has some 300 dependencies. */
const VERDACCIO = "verdaccio@6.1.6";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The registry knows of no other, and takes any package of attest's. */
export async function withRegistry(folder: string, use: (url: string) => Promise<void>): Promise<void> {
  mkdirSync(folder);
  run(folder, "npm", "install", "--prefix", ".", "--no-audit", "--no-fund", "--prefer-offline", VERDACCIO);
  const config = {
    storage: "storage",
    web: { enable: false },
    packages: { "@attest/*": { access: "$all", publish: "$all" } },
    log: { type: "stdout", level: "fatal" },
  };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  const args = ["--config", "config.yaml", "--listen", address];
  const options = { cwd: folder, env: usersEnvironment(), execArgv: [] };
  const server = fork(join(folder, "node_modules/verdaccio/bin/verdaccio"), args, options);
  try {
    await once(server, "message", { signal: AbortSignal.timeout(120_000) });
    await use(`http://${address}/`);
  } finally {
    server.kill();
  }
}

export function publishClone(clone: string, url: string): void {
  run(".", "git", "clone", "--quiet", resolve("."), clone);
  assert.throws(() => run(clone, "npm", "pack", "./packages/rulebook"), /npm run build/);

  run(clone, "npm", "run", "build");
  const printed = runWith({}, clone, "npx", "changeset", "version");
  assert.doesNotMatch(printed.stdout + printed.stderr, /must depend on/);
  run(clone, "npm", "run", "build");

  // Every setting that names a registry names this one, so that nothing can be published anywhere else.
  const settings = join(clone, "..", "npmrc");
  writeFileSync(settings, `@attest:registry=${url}\n${url.replace("http:", "")}:_authToken=none\n`);
  const env = { npm_config_registry: url, NPM_CONFIG_REGISTRY: url, npm_config_userconfig: settings };
  runWith(env, clone, "npx", "changeset", "publish", "--no-git-tag");
}
