// What a <credence-lab> element and the frame inside it say to each other.

import type { Content } from "../content.ts";

/** All figures of a host page get the same blobs, which the browser does not copy. */
export interface Runtime {
  wasm: Blob;
  content: Content;
  pictures: Record<string, Blob>;
}

export type FigureParameters = Record<string, string | number | boolean>;

export type Request = { do: "set"; values: FigureParameters } | { do: "parameters" } | { do: "results"; at?: number[] };

export type ToFrame =
  | { kind: "start"; runtime: Runtime; attributes: Record<string, string> }
  | { kind: "request"; ticket: number; request: Request };

export type FromFrame =
  | { kind: "loaded" }
  | { kind: "started" }
  | { kind: "failed"; why: string }
  | { kind: "answer"; ticket: number; value?: unknown; error?: string }
  | { kind: "change"; parameters: FigureParameters }
  | { kind: "key"; event: KeyboardEventInit };
