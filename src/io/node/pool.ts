// Shares tasks between this thread and a pool of workers, and gives the results in order.
import { availableParallelism } from "node:os";
import { checkNumber, type Domain } from "../../check.js";
import type { Part } from "./batch.js";
import { type Format, type Input, openInput } from "./input.js";

export interface ThreadOptions {
  /** The most threads that may work, this one included. By default one a core. A small job takes only one. */
  threads?: number;
  /** Is told of each run of the input's bytes that is done. */
  onProgress?(bytes: number): void;
}

/** A thread takes about a tenth of a second to start, so it needs this many seconds of work to pay. */
const SECONDS_A_THREAD = 0.3;
/** A worker's garbage is short-lived, and a larger nursery would only add to the peak memory. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 12 };
const THREAD_COUNT: Domain = { words: "a whole number, 1 or more", holds: (v) => Number.isInteger(v) && v >= 1 };

export function threadsFor(where: string, seconds: number, threads: number = availableParallelism()): number {
  return Math.max(
    1,
    Math.min(checkNumber(where, "threads", threads, THREAD_COUNT), Math.floor(seconds / SECONDS_A_THREAD)),
  );
}

/** A file, or a part of one, as a worker can open it. */
export interface Slice {
  path: string;
  name: string;
  format: Format;
  bytes: number;
  part: Part;
}

export function slicesOf({ file, name, format }: Input, count: number): Slice[] {
  if (!file) return [];
  return Array.from({ length: count }, (_, index) => ({
    path: file.path,
    name,
    format,
    bytes: file.size / count,
    part: { index, count },
  }));
}

export async function openSlice({ path, name, format }: Slice, onRead?: (bytes: number) => void): Promise<Input> {
  return Object.assign(await openInput(path, { name, format }), { onRead });
}

export interface Work<Task, Result> {
  tasks: Task[];
  threads: number;
  /** How many tasks may be done ahead of the consumer. It bounds the results held in memory. */
  lead: number;
  /** Does a task on this thread. */
  here(task: Task, signal: AbortSignal): Promise<Result>;
  /** The export of worker.js that does one elsewhere, and what it needs for every task. */
  there: { name: "summarize" | "label"; shared: unknown; done?(task: Task): void };
}

export async function* inOrder<Task, Result>({
  tasks,
  threads,
  lead,
  here,
  there,
}: Work<Task, Result>): AsyncGenerator<Result, void> {
  const { default: Tinypool } = await import("tinypool");
  const workers = Math.min(threads, tasks.length) - 1;
  const filename = new URL("./worker.js", import.meta.url).href;
  const pool = new Tinypool({
    filename,
    minThreads: workers,
    maxThreads: workers,
    resourceLimits: WORKER_LIMITS,
    // Bun cannot end a worker that waits on an atomic.
    useAtomics: false,
    workerData: there.shared,
  });
  const stop = new AbortController();
  const results = new Map<number, Promise<Result>>();
  const idle = [(task: Task): Promise<Result> => here(task, stop.signal)];
  let started = 0;
  let taken = 0;

  /** Sets idle threads to work, after `freed` has joined them. */
  function dispatch(freed?: (task: Task) => Promise<Result>): void {
    if (freed) idle.push(freed);
    while (idle.length > 0 && started < Math.min(tasks.length, taken + lead) && !stop.signal.aborted) {
      const [run] = idle.splice(0, 1);
      const result = run(tasks[started]);
      results.set(started++, result);
      // A failure is thrown when its turn comes, so that the first fault in the input is the one reported.
      const free = (): void => dispatch(run);
      result.then(free, free);
    }
  }
  async function elsewhere(task: Task): Promise<Result> {
    const result = await pool.run(task, { name: there.name });
    there.done?.(task);
    return result;
  }

  // A worker gets a task only once it is up. Until then, or if none starts, this thread does them.
  for (let i = 0; i < workers; i++)
    pool.run(undefined, { name: "ready" }).then(
      () => dispatch(elsewhere),
      () => {},
    );
  try {
    for (; taken < tasks.length; taken++) {
      // Every earlier task is done, so this one has started or a thread is idle.
      dispatch();
      yield await (results.get(taken) as Promise<Result>);
      results.delete(taken);
    }
  } finally {
    stop.abort();
    await pool.destroy();
  }
}
