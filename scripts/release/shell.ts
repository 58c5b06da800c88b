import { spawnSync } from "node:child_process";
import { delimiter, resolve } from "node:path";

const WORKSPACE_SETTINGS = /^(npm_(package|lifecycle|config_local)|NODE_PATH|INIT_CWD)/;

/** npm hands a script the workspace's tools and settings. A user's project has neither. */
export function usersEnvironment(): NodeJS.ProcessEnv {
  const isOurs = (folder: string) => folder.startsWith(resolve("node_modules"));
  const PATH = (process.env.PATH ?? "").split(delimiter).filter((folder) => !isOurs(folder));
  const inherited = Object.entries(process.env).filter(([name]) => !WORKSPACE_SETTINGS.test(name));
  return { ...Object.fromEntries(inherited), PATH: PATH.join(delimiter), NO_COLOR: "1" };
}

/** Runs a command as a user would, with some more variables. If it fails, this throws with all its output. */
export function runWith(
  env: NodeJS.ProcessEnv,
  cwd: string,
  command: string,
  ...args: string[]
): { stdout: string; stderr: string } {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    encoding: "utf8",
    env: { ...usersEnvironment(), ...env },
  });
  if (status !== 0)
    throw new Error(`${[command, ...args].join(" ")} failed in ${cwd}\n${error ?? stdout + stderr}`);
  return { stdout, stderr };
}

export function run(cwd: string, command: string, ...args: string[]): string {
  return runWith({}, cwd, command, ...args).stdout;
}

/** One of the workspace's own tools. */
export function tool(name: string): string {
  return resolve("node_modules/.bin", name);
}

export async function step(name: string, work: () => unknown): Promise<void> {
  await work();
  console.log(`ok  ${name}`);
}
