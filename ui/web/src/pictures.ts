import { save } from "./files.ts";
import { joined } from "./packing.ts";
import type { Parcel } from "./picture_archive.ts";
import { decodePicture } from "./picture_decoding.ts";
import type { Session } from "./session.ts";
import { TaskWorker } from "./workers.ts";

export const isPicture = (name: string): boolean => /\.(png|jpe?g)$/i.test(name);

export async function readFolder(session: Session, chosen: File[]): Promise<Parcel> {
  const name = chosen[0]?.webkitRelativePath.split("/")[0] ?? "";
  if (chosen.length > 20_000) throw new Error(`'${name}' holds more than a web page's limit of 20,000 files.`);
  const unreadable = { json: { width: 0, bits: 0 }, bytes: new Uint8Array() };
  const worker = new TaskWorker(session.wasm);
  const files = [];
  const pictures = [];
  for (const file of chosen.sort((a, b) => (a.webkitRelativePath < b.webkitRelativePath ? -1 : 1))) {
    const { json, bytes } = isPicture(file.name)
      ? await decodePicture(worker, file, 64).catch(() => unreadable)
      : unreadable;
    files.push({ name: file.webkitRelativePath.slice(name.length + 1), size: bytes.length, ...json });
    pictures.push(bytes);
  }
  worker.end();
  return { command: { do: "readFolder", name, files }, bytes: joined(pictures) };
}

/** In place of the shown one, or to scribble on. */
export async function openPicture(session: Session, file: File): Promise<void> {
  const worker = new TaskWorker(session.wasm);
  const { json, bytes } = await decodePicture(worker, file, 128).finally(() => worker.end());
  session.send({ do: "usePicture", name: file.name, width: json.width }, bytes);
}

export async function savePicturePredictions(session: Session, chosen: File[]): Promise<void> {
  session.say("Predicting the images…");
  const { command, bytes } = await readFolder(session, chosen);
  const scene = session.core.send({ do: "scene" }).bytes;
  const asked = { ...command, do: "predictPictures", sceneBytes: scene.length };
  const reply = await TaskWorker.once<{ notices: string }>(session.wasm, asked, joined([scene, bytes]));
  save(session, "pictures-predicted.csv", reply.bytes, reply.json.notices);
}
