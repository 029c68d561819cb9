// Shares tasks between this thread and some workers, and gives the results in order.
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { checkNumber, type Domain, fault, show } from "../../check.js";
import { clamp } from "../../numeric.js";

export interface ThreadOptions {
  /** The most threads that may work, this one included. By default one a core. A small job takes only one. */
  threads?: number;
  /** Is told of each run of the input's bytes that is done. */
  onProgress?(bytes: number): void;
}

/** A thread takes about a twentieth of a second to start and warm up, so it needs this many seconds of work to pay. */
const SECONDS_A_THREAD = 0.15;
/** A worker's garbage is short-lived, and a larger nursery would only add to the peak memory. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 12 };
const THREAD_COUNT: Domain = { words: "a whole number, 1 or more", holds: (v) => Number.isInteger(v) && v >= 1 };

/** What a worker says once it is up. After that, it answers each task with its number and, if it succeeded, its result. */
export const READY = "nullsift is ready";

export const THREAD_OPTIONS = ["threads", "onProgress"] as const;

export function checkThreadOptions(where: string, { threads = 1, onProgress }: ThreadOptions): void {
  checkNumber(where, "threads", threads, THREAD_COUNT);
  if (onProgress === undefined || typeof onProgress === "function") return;
  throw fault(TypeError, "invalid-argument", `${where}: onProgress must be a function, got ${show(onProgress)}`);
}

/** How many threads pay for a job that would take one of them so many seconds. */
export const threadsFor = (seconds: number, { threads = availableParallelism() }: ThreadOptions): number =>
  clamp(Math.floor(seconds / SECONDS_A_THREAD), 1, threads);

export interface Work<Task, Result> {
  tasks: Task[];
  threads: number;
  /** How many tasks may be done ahead of the consumer. It bounds the results held in memory. */
  lead: number;
  /** How many tasks a worker holds. With two it need not wait for the next, which matters if they are short. */
  depth: number;
  /** What worker.ts needs for every task. */
  job: object;
  /** Does a task on this thread. */
  here(task: Task, signal: AbortSignal): Promise<Result>;
  /** Is told of each task that a worker did. */
  done?(task: Task): void;
}

/** Gives undefined if the worker failed at the task, or has ended. */
type Ask<Task, Result> = (task: Task) => Promise<Result | undefined>;

/** Starts a worker, and calls `onReady` if it comes up. It may not: a bundler can leave its file behind. */
async function startWorker<Task, Result>(job: object, onReady: (ask: Ask<Task, Result>) => void): Promise<Worker> {
  const { Worker } = await import("node:worker_threads");
  // This process's own flags, such as --input-type, may be ones that a worker refuses.
  const settings = { workerData: job, resourceLimits: WORKER_LIMITS, execArgv: [] };
  const worker = new Worker(new URL("./worker.js", import.meta.url), settings);
  const waiting = new Map<number, (result?: Result) => void>();
  let [asked, alive] = [0, true];
  const ask: Ask<Task, Result> = (task) =>
    new Promise((answer) => {
      if (!alive) return answer(undefined);
      waiting.set(++asked, answer);
      worker.postMessage({ id: asked, task });
    });
  worker.on("message", (message) => {
    if (message === READY) return onReady(ask);
    waiting.get(message?.id)?.(message.result);
    waiting.delete(message?.id);
  });
  worker.on("error", () => {}); // It then exits.
  worker.on("exit", () => {
    alive = false;
    for (const answer of waiting.values()) answer();
  });
  return worker;
}

export async function* inOrder<Task, Result>(work: Work<Task, Result>): AsyncGenerator<Result, void> {
  const { tasks, threads, lead, depth, job, done } = work;
  const stop = new AbortController();
  const results = new Map<number, Promise<Result>>();
  async function here(task: Task): Promise<Result> {
    stop.signal.throwIfAborted();
    return work.here(task, stop.signal);
  }
  const idle = [here];
  let started = 0;
  let taken = 0;

  /** Sets idle threads to work, after `freed` have joined them. */
  function dispatch(...freed: (typeof here)[]): void {
    idle.push(...freed);
    while (idle.length > 0 && started < Math.min(tasks.length, taken + lead) && !stop.signal.aborted) {
      // This thread also writes the results, so it comes last.
      const [run] = idle.splice(idle[0] === here ? -1 : 0, 1);
      const result = run(tasks[started]);
      results.set(started++, result);
      // A failure is thrown when its turn comes, so that the first fault in the input is the one reported.
      const free = (): void => dispatch(run);
      result.then(free, free);
    }
  }

  /** What a worker fails at is done again here, where an error keeps its class and its code. */
  function enlist(ask: Ask<Task, Result>): void {
    async function there(task: Task): Promise<Result> {
      const result = await ask(task);
      if (result === undefined) return here(task);
      done?.(task);
      return result;
    }
    dispatch(...Array(depth).fill(there));
  }

  // A worker gets a task only once it is up. Until then, or if none starts, this thread does them.
  const length = Math.min(threads, tasks.length) - 1;
  const workers = Array.from({ length }, () => startWorker(job, enlist).catch(() => undefined));
  try {
    for (; taken < tasks.length; taken++) {
      // Every earlier task is done, so this one has started or a thread is idle.
      dispatch();
      yield await (results.get(taken) as Promise<Result>);
      results.delete(taken);
    }
  } finally {
    stop.abort();
    await Promise.all(workers.map(async (worker) => (await worker)?.terminate()));
  }
}
