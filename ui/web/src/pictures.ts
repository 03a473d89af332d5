import { unzipSync } from "fflate";
import type { Core } from "./core.ts";
import { save } from "./files.ts";
import type { Bytes, Command } from "./messages.ts";
import { fromBase64, joined } from "./packing.ts";
import { decodePicture } from "./picture_decoding.ts";
import type { Session } from "./session.ts";
import { Errand } from "./workers.ts";

/** What the core is told of some files, whose bytes follow one another. */
export interface Parcel {
  command: Command;
  bytes: Bytes;
}

const mostBytes = 256 * 2 ** 20;
export const isPicture = (name: string): boolean => /\.(png|jpe?g)$/i.test(name);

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

/** Gives the core the sets that the page was exported with. */
export function offerPictures(core: Core, sets: Record<string, string>): void {
  for (const [name, packed] of Object.entries(sets)) {
    const { command, bytes } = unzipped("offerPictures", name, fromBase64(packed));
    core.send(command, bytes);
  }
}

export async function readArchive(file: File): Promise<Parcel> {
  if (file.size > mostBytes) throw new Error(`'${file.name}' is larger than a web page's limit of 256 MB.`);
  return unzipped("readArchive", file.name, new Uint8Array(await file.arrayBuffer()));
}

export async function readFolder(session: Session, chosen: File[]): Promise<Parcel> {
  const name = chosen[0]?.webkitRelativePath.split("/")[0] ?? "";
  if (chosen.length > 20_000) throw new Error(`'${name}' holds more than a web page's limit of 20,000 files.`);
  const unreadable = { json: { width: 0, bits: 0 }, bytes: new Uint8Array() };
  const errand = new Errand(session.wasm);
  const files = [];
  const pictures = [];
  for (const file of chosen.sort((a, b) => (a.webkitRelativePath < b.webkitRelativePath ? -1 : 1))) {
    const { json, bytes } = isPicture(file.name)
      ? await decodePicture(errand, file, 64).catch(() => unreadable)
      : unreadable;
    files.push({ name: file.webkitRelativePath.slice(name.length + 1), size: bytes.length, ...json });
    pictures.push(bytes);
  }
  errand.end();
  return { command: { do: "readFolder", name, files }, bytes: joined(pictures) };
}

/** In place of the shown one, or to scribble on. */
export async function openPicture(session: Session, file: File): Promise<void> {
  const errand = new Errand(session.wasm);
  const { json, bytes } = await decodePicture(errand, file, 128).finally(() => errand.end());
  session.send({ do: "usePicture", name: file.name, width: json.width }, bytes);
}

export async function savePicturePredictions(session: Session, chosen: File[]): Promise<void> {
  session.say("Predicting the pictures…");
  const { command, bytes } = await readFolder(session, chosen);
  const scene = session.core.send({ do: "scene" }).bytes;
  const asked = { ...command, do: "predictPictures", sceneBytes: scene.length };
  const reply = await Errand.once<{ notices: string }>(session.wasm, asked, joined([scene, bytes]));
  save(session, "pictures-predicted.csv", reply.bytes, reply.json.notices);
}
