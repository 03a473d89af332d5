import type { Core } from "./core.ts";
import type { Bytes, Command, FromWorker, Reply, ToWorker } from "./messages.ts";
import { embedded } from "./packing.ts";

let program: string | undefined;

/** A worker that runs the page's own script. */
class CoreWorker {
  #worker: Worker;

  constructor(wasm: Blob, hear: (message: FromWorker) => void) {
    program ??= URL.createObjectURL(new Blob([embedded("program")], { type: "text/javascript" }));
    this.#worker = new Worker(program);
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      hear({ kind: "failed", why: event.message || "it could not start" });
    };
    this.post({ wasm });
  }

  post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  end(): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }
}

const failure = (why: string): string =>
  `The computation stopped, perhaps for lack of memory (${why}). Undo, or change a setting, to go on.`;

/** As JobRunner::patience. */
const patience = 500;

/**
 * Keeps a worker on the newest job. A page that is opened from a file has no shared memory, so nothing can interrupt a
 * long computation: the worker is ended instead, and another starts. That also gives back its memory.
 */
export class FitWorker {
  #wasm: Blob;
  #core: Core;
  #worker: CoreWorker | undefined;
  #answered: () => void;
  #ready = false;
  #fresh = true;
  #state: "idle" | "sent" | "begun" = "idle";
  #waits = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pacing: Command = { do: "pacing", pace: null, paused: false };

  /** `answered` follows the first picture of each job. */
  constructor(wasm: Blob, core: Core, answered: () => void) {
    this.#wasm = wasm;
    this.#core = core;
    this.#answered = answered;
    this.#worker = this.#start();
    core.listener.jobWaits = () => {
      this.#waits = true;
      queueMicrotask(() => this.#pump());
    };
    core.listener.pacing = (pace, paused) => {
      this.#pacing = { do: "pacing", pace, paused };
      this.#worker?.post({ command: this.#pacing });
    };
    core.listener.grantStep = () => this.#worker?.post({ command: { do: "grantStep" } });
  }

  get owesAnswer(): boolean {
    return this.#waits || this.#state !== "idle";
  }

  /** Gives back an idle worker's memory. The next job starts another, unless `wake` has done so. */
  rest(): void {
    if (!this.owesAnswer) this.#discard();
  }

  wake(): void {
    this.#worker ??= this.#start();
  }

  #start(): CoreWorker {
    const worker = new CoreWorker(this.#wasm, (message) => this.#hear(message));
    worker.post({ command: this.#pacing });
    return worker;
  }

  #discard(): void {
    this.#worker?.end();
    this.#worker = undefined;
    this.#ready = false;
    this.#fresh = true;
    this.#state = "idle";
  }

  #pump(): void {
    if (this.#waits && this.#state === "idle") {
      this.#worker ??= this.#start();
      this.#worker.post({ command: { do: "begin" }, bytes: this.#core.send({ do: "takeJob", on: this.#fresh }).bytes });
      this.#waits = this.#fresh = false;
      this.#state = "sent";
      this.#stopTimer();
    }
    if (this.#ready && (this.#waits || this.#state === "sent")) {
      this.#timer ??= setTimeout(() => {
        this.#discard();
        this.#waits = true;
        this.#pump();
      }, patience);
    } else {
      this.#stopTimer();
    }
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #hear(message: FromWorker): void {
    if (message.kind === "ready") {
      this.#ready = true;
    } else if (message.kind === "begun") {
      this.#state = "begun";
    } else if (message.kind === "progress") {
      this.#core.send({ do: "progress", share: message.share });
    } else if (message.kind === "outcome") {
      this.#core.send({ do: "receive" }, message.bytes);
      this.#waits ||= message.exhausted && this.#state === "sent";
      if (message.exhausted) this.#discard();
      if (message.first) this.#state = "idle";
    } else if (message.kind === "failed") {
      this.#core.send({ do: "workerFailed", text: failure(message.why) });
      this.#discard();
    }
    this.#pump();
    if (message.kind === "outcome" && message.first) this.#answered();
  }
}

/** A worker of its own, for what would hold up the plots: reading a table, or fitting to the end. */
export class TaskWorker {
  #worker: CoreWorker;
  #waiting = new Map<number, (reply: Reply | string) => void>();

  constructor(wasm: Blob) {
    this.#worker = new CoreWorker(wasm, (message) => {
      if (message.kind === "answer") this.#waiting.get(message.ticket)?.(message.reply);
      if (message.kind === "failed") this.#waiting.forEach((settle) => settle(failure(message.why)));
    });
  }

  ask<T>(command: Command, bytes: Bytes): Promise<Reply<T>> {
    return new Promise((resolve, reject) => {
      const ticket = this.#waiting.size;
      this.#waiting.set(ticket, (reply) =>
        typeof reply === "string" ? reject(new Error(reply)) : resolve(reply as Reply<T>),
      );
      this.#worker.post({ command, bytes, ticket });
    });
  }

  end(): void {
    this.#worker.end();
  }

  static once<T>(wasm: Blob, command: Command, bytes: Bytes): Promise<Reply<T>> {
    const worker = new TaskWorker(wasm);
    return worker.ask<T>(command, bytes).finally(() => worker.end());
  }
}
