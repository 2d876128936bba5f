/**
 * Wraps a job that brings something up to date. Calls that come while it runs make it run once more, not once each.
 * @param {() => Promise<void>} job
 */
export function inTurn(job) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}
