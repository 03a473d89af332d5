import type { Bytes, Command, Reply } from "./messages.ts";
import { decode, encode } from "./packing.ts";
import { type Box, type Surface, textWidth } from "./surface.ts";
import { typesetterAnswer } from "./typesetter.ts";
import { recordsOfPart } from "./workbook.ts";

/** What the core announces. None of these may send a command before it returns. */
export interface Listener {
  changed?: () => void;
  jobWaits?: () => void;
  pacing?: (pace: number, paused: boolean) => void;
  grantStep?: () => void;
  progress?: (share: number) => void;
  store?: (forTab: boolean, key: string, text: string) => void;
  stored?: (forTab: boolean, key: string) => string;
}

/** A refusal with words for the reader, as against a crash. */
export class CoreError extends Error {}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  command(jsonSize: number): void;
}

const css = (rgb: number): string => "#" + rgb.toString(16).padStart(6, "0");

/** One instance of Credence's core. It supplies the imports of bridge/host.h. */
export class Core {
  listener: Listener = {};
  #exports!: Exports;
  #surface: Surface | undefined;
  #reply: Reply = { json: {}, bytes: new Uint8Array() };

  static async load(wasm: Blob): Promise<Core> {
    const core = new Core();
    const imports = { env: core.#hostFunctions(), wasi_snapshot_preview1: core.#systemCalls() };
    core.#exports = (await WebAssembly.instantiate(await wasm.arrayBuffer(), imports)).instance
      .exports as unknown as Exports;
    core.#exports._initialize();
    return core;
  }

  /** Throws CoreError if it is refused. */
  send<T = unknown>(command: Command, bytes: Bytes = new Uint8Array()): Reply<T> {
    const json = encode(
      JSON.stringify(command, (_, value: unknown) => (typeof value === "string" ? wellFormed(value) : value)),
    );
    const at = this.#exports.reserve(json.length + bytes.length);
    if (at === 0) throw new CoreError("That needs more memory than there is.");
    this.#bytes(at, json.length).set(json);
    this.#bytes(at + json.length, bytes.length).set(bytes);
    this.#exports.command(json.length);
    const { error } = this.#reply.json as { error?: string };
    if (error !== undefined) throw new CoreError(error);
    return this.#reply as Reply<T>;
  }

  paint(command: Command, surface: Surface): void {
    this.#surface = surface;
    this.send(command);
  }

  #bytes(at: number, size: number): Bytes {
    return new Uint8Array(this.#exports.memory.buffer, at, size);
  }

  #hostFunctions(): WebAssembly.ModuleImports {
    const text = (at: number, size: number): string => decode(this.#bytes(at, size));
    const doubles = (at: number, count: number): Float64Array =>
      new Float64Array(this.#exports.memory.buffer, at, count);
    const box = (at: number): Box => [...doubles(at, 4)] as Box;
    // Between the call that asks for their size and the call that takes them.
    let workbookRecords = new Uint8Array();
    const functions: Record<string, (...numbers: number[]) => unknown> = {
      emscripten_notify_memory_growth: () => undefined,
      hostReply: (json, jsonSize, bytes, size) => {
        this.#reply = { json: JSON.parse(text(json, jsonSize)), bytes: this.#bytes(bytes, size).slice() };
      },
      hostFold: (at, size, folding, into, room) => {
        const plain = text(at, size).normalize("NFKC").trim().replace(/\s+/g, " ");
        const caseless = folding >= 1 ? plain.toUpperCase().toLowerCase() : plain;
        const folded = folding >= 2 ? caseless.normalize("NFD").replace(/\p{Mn}/gu, "") : caseless;
        return new TextEncoder().encodeInto(folded, this.#bytes(into, room)).written;
      },
      hostTypeset: (at, size, into, room) => {
        const answer = typesetterAnswer(text(at, size));
        if (answer.length <= room) this.#bytes(into, room).set(answer);
        return answer.length;
      },
      hostWorkbookPart: (archive, archiveSize, name, nameSize, into, room) => {
        if (room === 0)
          return (workbookRecords = recordsOfPart(this.#bytes(archive, archiveSize), text(name, nameSize))).length;
        this.#bytes(into, room).set(workbookRecords);
        workbookRecords = new Uint8Array();
        return room;
      },
      hostChanged: () => this.listener.changed?.(),
      hostJobWaits: () => this.listener.jobWaits?.(),
      hostPacing: (pace, paused) => this.listener.pacing?.(pace, paused !== 0),
      hostGrantStep: () => this.listener.grantStep?.(),
      hostStore: (forTab, key, keySize, at, size) =>
        this.listener.store?.(forTab !== 0, text(key, keySize), text(at, size)),
      hostStored: (forTab, key, keySize, into, room) => {
        const stored = encode(this.listener.stored?.(forTab !== 0, text(key, keySize)) ?? "");
        if (stored.length <= room) this.#bytes(into, room).set(stored);
        return stored.length;
      },
      hostProgress: (share) => this.listener.progress?.(share),
      hostTextWidth: (at, size, pixels, bold) => textWidth(text(at, size), pixels, bold !== 0),
      hostLine: (at, count) => this.#surface?.line(doubles(at, 2 * count)),
      hostStroke: (rgb, alpha, width, at, count) => {
        const dashes = Array.from(doubles(at, count), (dash) => dash * width);
        this.#surface?.stroke(css(rgb), alpha, width, dashes);
      },
      hostFill: (rgb, alpha) => this.#surface?.fill(css(rgb), alpha),
      hostDisc: (x, y, radius, rgb, alpha) => this.#surface?.disc(x, y, radius, css(rgb), alpha),
      hostText: (at, size, x, y, pixels, bold, upwards, rgb) =>
        this.#surface?.text(text(at, size), x, y, pixels, bold !== 0, upwards !== 0, css(rgb)),
      hostImage: (at, width, height, part, area, smooth) => {
        const pixels = new ImageData(new Uint8ClampedArray(this.#bytes(at, 4 * width * height)), width);
        this.#surface?.image(pixels, box(part), box(area), smooth !== 0);
      },
    };
    return functions;
  }

  /** The C library's needs: a clock, an empty environment, and no files. */
  #systemCalls(): WebAssembly.ModuleImports {
    const memory = (): DataView => new DataView(this.#exports.memory.buffer);
    const noSuchFile = (): number => 8;
    return {
      clock_time_get: (_clock: number, _precision: bigint, at: number) => {
        memory().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      environ_sizes_get: (...places: number[]) => {
        for (const at of places) memory().setUint32(at, 0, true);
        return 0;
      },
      environ_get: () => 0,
      fd_close: noSuchFile,
      fd_read: noSuchFile,
      fd_seek: noSuchFile,
      fd_write: noSuchFile,
      proc_exit: () => {
        throw new Error("The core has stopped.");
      },
    };
  }
}

/** Without halves of surrogate pairs, which the core's JSON reader refuses. */
function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, "\uFFFD");
}
