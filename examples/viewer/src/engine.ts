// The page's line to the worker. Reading, deciding and writing reports happen there, so the page never stalls.
import type { Answer, Call, Calls } from "./worker/main.js";
import workerUrl from "./worker/main.ts?worker&url";

// A worker that starts from a blob is bound by the page's content security policy. One from a URL is not.
const start = `import ${JSON.stringify(new URL(workerUrl, location.href))};`;
const worker = new Worker(URL.createObjectURL(new Blob([start], { type: "text/javascript" })), {
  type: "module",
});

const crash = new Promise<never>((_, reject) => {
  worker.onerror = ({ message }) => reject(new Error(message || "The checker could not be loaded."));
});

/** Calls a function of the worker. Calls are answered in the order in which they are made. */
export function ask<Name extends keyof Calls>(
  name: Name,
  argument: Parameters<Calls[Name]>[0],
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ name, argument } satisfies Call, [port2]);
  const answer = new Promise<Awaited<ReturnType<Calls[Name]>>>((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<Answer<Awaited<ReturnType<Calls[Name]>>>>) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.value);
    };
  });
  return Promise.race([answer, crash]);
}
