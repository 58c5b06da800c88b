/** Below this growth, a collection would cost more time than the memory is worth. */
const WORTH_COLLECTING = 64 * 2 ** 20;

const heapUsed = () => process.memoryUsage().heapUsed;

/** Node offers its collector only behind a flag, which takes effect in contexts that are made afterwards. */
async function collect(): Promise<void> {
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([
    import("node:v8"),
    import("node:vm"),
  ]);
  setFlagsFromString("--expose-gc");
  runInNewContext("globalThis.gc?.()");
}

/**
 * Returns a function that frees what the files so far have left behind. V8 would wait until the heap was
 * several times what was last in use, so a folder of large files would take the memory of several at once.
 */
export function sweeper(): () => Promise<void> {
  let kept = 0;
  return async () => {
    if (heapUsed() - kept < WORTH_COLLECTING) return;
    await collect();
    kept = heapUsed();
  };
}
