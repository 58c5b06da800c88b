import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const PREFIX = fileURLToPath(new URL("../../../../node_modules/.cache/llama.cpp", import.meta.url));

/** `LLAMA_SERVER`, else the one on the PATH, else conda-forge's, installed once into a git-ignored folder. */
export function findServer(): string {
  if (process.env.LLAMA_SERVER) return process.env.LLAMA_SERVER;
  if (!spawnSync("llama-server", ["--version"]).error) return "llama-server";
  const installed = `${PREFIX}/bin/llama-server`;
  if (existsSync(installed)) return installed;
  spawnSync("micromamba", ["create", "-y", "-p", PREFIX, "-c", "conda-forge", "llama.cpp"], {
    stdio: ["ignore", 2, 2],
  });
  if (existsSync(installed)) return installed;
  throw new Error(
    "There is no llama-server. Set LLAMA_SERVER to its path, or install micromamba so that it can be fetched.",
  );
}

/** Starts it on a free loopback port, with one thread, and waits until the model is loaded. */
export async function startServer(program: string, model: string): Promise<{ url: string; stop(): void }> {
  const flags =
    "--host 127.0.0.1 --port 0 --threads 1 --parallel 1 --ctx-size 8192 --seed 1 --chat-template chatml --offline";
  const server = spawn(program, ["--model", model, ...flags.split(" ")], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  const url = await new Promise<string>((resolve, reject) => {
    server.on("error", reject).on("exit", () => reject(new Error(`llama-server stopped:\n${log}`)));
    server.stderr.on("data", (text) => {
      log = (log + text).slice(-4000);
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
      if (address) resolve(`${address}/v1`);
    });
  });
  return { url, stop: () => server.kill() };
}
