import { XzReadableStream } from "xz-decompress";
import type { Bytes } from "./messages.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const encode = (text: string): Bytes => encoder.encode(text);
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Either alphabet. Throws if it is neither. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** As build.ts packs the page's large parts: five letters, from # to x without <, for each four bytes. */
export function fromBase85(text: string): Bytes {
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let at = 0, word = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    word = word * 85 + code - (code > 60 ? 36 : 35);
    if (at % 5 === 4) {
      words.setUint32(((at - 4) / 5) * 4, word);
      word = 0;
    }
  }
  return new Uint8Array(words.buffer);
}

/** In the alphabet for addresses. */
export function toBase64(bytes: Bytes): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function through(bytes: Bytes, stream: GenericTransformStream, limit: number): Promise<Bytes> {
  const writer = stream.writable.getWriter();
  // A fault shows on the reading side.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => undefined);
  const reader = (stream.readable as ReadableStream<Bytes>).getReader();
  const pieces: Bytes[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    size += next.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new Error("It unpacks to too much.");
    }
  }
  return joined(pieces);
}

export function joined(pieces: Uint8Array[]): Bytes {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

export const deflate = (bytes: Bytes): Promise<Bytes> => through(bytes, new CompressionStream("deflate"), Infinity);

/** Rejects what is damaged, or would pass the limit. */
export const inflate = (bytes: Bytes, format: CompressionFormat, limit = Infinity): Promise<Bytes> =>
  through(bytes, new DecompressionStream(format), limit);

/** Text that the program packed: its length in four bytes and then zlib's stream, in Base64. */
export const unpack = async (packed: string, limit?: number): Promise<string> =>
  decode(await inflate(fromBase64(packed).slice(4), "deflate", limit));

/** For the core, which xz makes a quarter smaller than any format that browsers unpack themselves. */
export const unxz = (bytes: Bytes): Promise<Blob> =>
  new Response(new XzReadableStream(new Blob([bytes]).stream())).blob();

/** The text of one of the page's own elements. */
export const embedded = (id: string): string => document.getElementById(id)?.textContent ?? "";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
