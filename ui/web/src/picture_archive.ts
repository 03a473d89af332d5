import { unzipSync } from "fflate";

import type { Bytes, Command } from "./messages.ts";
import { fromBase64, joined } from "./packing.ts";

/** What the core is told of some files, whose bytes follow one another. */
export interface Parcel {
  command: Command;
  bytes: Bytes;
}

const mostBytes = 256 * 2 ** 20;
function unzipped(action: string, name: string, archive: Bytes): Parcel {
  let total = 0;
  let arrays: [string, Uint8Array][];
  try {
    const filter = ({ originalSize }: { originalSize: number }): boolean => (total += originalSize) <= mostBytes;
    arrays = Object.entries(unzipSync(archive, { filter }));
  } catch {
    throw new Error(`Cannot use '${name}': it is damaged, or was not saved by numpy.savez.`);
  }
  if (total > mostBytes) throw new Error(`Cannot use '${name}': it unpacks to more than a web page's limit of 256 MB.`);
  const files = arrays.map(([name, bytes]) => ({ name, size: bytes.length }));
  return { command: { do: action, name, files }, bytes: joined(arrays.map(([, bytes]) => bytes)) };
}

/** The commands that give a core the sets that the page was exported with. */
export const pictureParcels = (sets: Record<string, string>): Parcel[] =>
  Object.entries(sets).map(([name, packed]) => unzipped("offerPictures", name, fromBase64(packed)));

export async function readArchive(file: File): Promise<Parcel> {
  if (file.size > mostBytes) throw new Error(`'${file.name}' is larger than a web page's limit of 256 MB.`);
  return unzipped("readArchive", file.name, new Uint8Array(await file.arrayBuffer()));
}
