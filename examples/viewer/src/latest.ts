/**
 * Makes a refresh that never queues up. Calls made while `load` runs cause one more run, and only the last
 * result is shown, so the page never shows an answer to an older question.
 */
export function latestOnly<Result>(load: () => Promise<Result>, show: (result: Result) => unknown) {
  let isRunning = false;
  let isWanted = false;
  return async (): Promise<void> => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        const result = await load();
        if (!isWanted) await show(result);
      }
    } finally {
      isRunning = false;
    }
  };
}
