// What the script and the core say to each other. bridge/ has the other end, and views.ts the forms of the replies.

export type Bytes = Uint8Array<ArrayBuffer>;

/** A command's name, and whatever it takes. */
export type Command = { do: string } & Record<string, unknown>;

export interface Reply<T = unknown> {
  json: T;
  bytes: Bytes;
}

export type ToWorker = { wasm: Blob } | { command: Command; bytes?: Bytes; ticket?: number };

export type FromWorker =
  | { kind: "ready" | "begun" }
  | { kind: "failed"; why: string }
  | { kind: "progress"; share: number }
  | { kind: "outcome"; bytes: Bytes; first: boolean; exhausted: boolean }
  | { kind: "answer"; ticket: number; reply: Reply | string };
