// Long jobs: they report progress, let newer messages in, and stop when their result is no longer wanted.
import type { Progress } from "../messages.js";

let listener: (progress: Progress) => void = () => {};

export function onProgress(callback: (progress: Progress) => void): void {
  listener = callback;
}

/** Lets the messages that are waiting be handled. */
export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** A pause costs up to 4 ms, so a job takes one only this often. */
const PAUSE_EVERY_MS = 100;
let lastPause = 0;

/** Call between the steps of a job. Throws if the job has been given up. */
export async function checkpoint(progress: Progress, signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastPause > PAUSE_EVERY_MS) {
    listener(progress);
    await pause();
    lastPause = performance.now();
  }
  signal?.throwIfAborted();
}

/** Keeps the result of `job` for its latest input. Another input gives up the job under way. */
export function keepLatest<Input, Output>(
  job: (input: Input, signal: AbortSignal) => Promise<Output>,
): (input: Input) => Promise<Output> {
  let latest: { key: string; output: Promise<Output>; controller: AbortController } | undefined;
  return (input) => {
    const key = JSON.stringify(input);
    if (latest?.key !== key || latest.controller.signal.aborted) {
      latest?.controller.abort();
      const controller = new AbortController();
      latest = { key, output: job(input, controller.signal), controller };
      // A failure is not kept, so the same input is tried again.
      latest.output.catch(() => controller.abort());
    }
    return latest.output;
  };
}
