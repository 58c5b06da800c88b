import { Readable, Writable } from "node:stream";
import { attest } from "../../src/cli/program.js";

export interface RunOptions {
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
  /** Makes both outputs a terminal of this width. */
  columns?: number;
}

function collector(columns: number | undefined) {
  const chunks: Buffer[] = [];
  const stream = new Writable({
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  return {
    stream: Object.assign(stream, columns ? { isTTY: true, columns } : {}),
    bytes: () => Buffer.concat(chunks),
  };
}

/** Runs `attest` in this process. */
export async function run(args: string[], { stdin = "", env = {}, columns }: RunOptions = {}) {
  const [out, err] = [collector(columns), collector(columns)];
  const io = { stdin: Readable.from([Buffer.from(stdin)]), stdout: out.stream, stderr: err.stream, env };
  const code = await attest(args, io);
  return { code, stdout: out.bytes().toString(), stderr: err.bytes().toString(), bytes: out.bytes() };
}
