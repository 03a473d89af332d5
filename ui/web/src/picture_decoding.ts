import { decode as decodePng } from "fast-png";
import type { Bytes, Reply } from "./messages.ts";
import type { TaskWorker } from "./workers.ts";

interface PngHeader {
  /** 0 if the file is no PNG. */
  bitDepth: number;
  orientation: number;
  exifStart: number;
  exifEnd: number;
}

/** A picture at its full size, which gives some rows at a time as red, green, blue and opacity. */
interface FullPicture {
  width: number;
  height: number;
  /** Whether each sample has 16 bits. */
  deep: boolean;
  rows(top: number, count: number): Bytes;
  close?(): void;
}

const pixelsInStrip = 2 ** 20;
const stripRowsOf = (width: number, height: number): number => Math.min(height, Math.ceil(pixelsInStrip / width), 4096);

async function decodedByBrowser(file: Blob): Promise<FullPicture> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, stripRowsOf(width, height)).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no canvas of that size.");
  const rows = (top: number, count: number): Bytes => {
    context.clearRect(0, 0, width, count);
    context.drawImage(bitmap, 0, top, width, count, 0, 0, width, count);
    return new Uint8Array(context.getImageData(0, 0, width, count).data.buffer);
  };
  return { width, height, deep: false, rows, close: () => bitmap.close() };
}

/** A browser keeps only the top 8 of 16 bits, which would leave a 10-bit picture four shades. */
function decodedInSixteenBits(file: Bytes): FullPicture {
  const { width, height, channels, data } = decodePng(file);
  const hasColour = channels >= 3;
  const hasOpacity = channels % 2 === 0;
  const rows = (top: number, count: number): Bytes => {
    const rgba = new Uint16Array(4 * width * count);
    for (let pixel = 0; pixel < width * count; pixel++) {
      const from = (top * width + pixel) * channels;
      for (let colour = 0; colour < 3; colour++) rgba[4 * pixel + colour] = data[from + (hasColour ? colour : 0)] ?? 0;
      rgba[4 * pixel + 3] = hasOpacity ? (data[from + channels - 1] ?? 0) : 0xffff;
    }
    return new Uint8Array(rgba.buffer);
  };
  return { width, height, deep: true, rows };
}

/** Upright, on white, and shrunk by the core, which the worker must not use for anything else meanwhile. */
export async function decodePicture(
  worker: TaskWorker,
  file: File,
  longest: number,
): Promise<Reply<{ width: number; bits: number }>> {
  const { name } = file;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { bitDepth, orientation, exifStart, exifEnd } = (await worker.ask<PngHeader>({ do: "pngHeader", name }, bytes))
    .json;
  let picture: FullPicture;
  try {
    const withoutExif = new Blob([file.slice(0, exifStart), file.slice(exifEnd)]);
    picture = bitDepth === 16 ? decodedInSixteenBits(bytes) : await decodedByBrowser(withoutExif);
  } catch {
    throw new Error(`Cannot read the picture '${name}'.`);
  }
  const { width, height, deep } = picture;
  const stripRows = stripRowsOf(width, height);
  try {
    for (let top = 0; ; top += stripRows) {
      const last = top + stripRows >= height;
      const command = { do: "shrinkStrip", name, width, height, longest, deep, orientation, first: top === 0, last };
      const reply = await worker.ask<{ width: number; bits: number }>(
        command,
        picture.rows(top, Math.min(stripRows, height - top)),
      );
      if (last) return reply;
    }
  } finally {
    picture.close?.();
  }
}
