import { isFramed } from "./frame.ts";
import type { Bytes, Reply } from "./messages.ts";
import type { Output, View } from "./views.ts";
import { encode, joined, messageOf } from "./packing.ts";
import type { Session } from "./session.ts";
import { canvasSurface, svgSurface } from "./surface.ts";
import { TaskWorker } from "./workers.ts";

async function decoded(file: File, encoding: string): Promise<string> {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Error(`The encoding must be a name such as windows-1252, shift_jis or utf-16le, not '${encoding}'.`);
  }
  const bytes = await file.arrayBuffer();
  try {
    return decoder.decode(bytes);
  } catch {
    throw new Error(`'${file.name}' is not valid ${encoding}. Give another encoding.`);
  }
}

/** As UTF-8, or what its byte-order mark says. Invalid bytes are replaced, and the core reports that. */
function decodedByMark(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`'${file.name}' cannot be read.`));
    reader.readAsText(file);
  });
}

function checkSize({ name, size }: File): void {
  if (size > 256 * 2 ** 20) throw new Error(`'${name}' is larger than the limit of 256 MB.`);
}

/** The file's text, as UTF-8. */
export async function readText(file: File, encoding = ""): Promise<Bytes> {
  const { name } = file;
  checkSize(file);
  const text = await (encoding.trim() === "" ? decodedByMark(file) : decoded(file, encoding));
  if (text.includes("\0")) throw new Error(`'${name}' is not a text file. Save it as CSV or .xlsx.`);
  return encode(text);
}

export const isWorkbook = (file: File): boolean => /\.xlsx$/i.test(file.name);

/** A workbook as it is, and any other table as its text. */
export async function readTable(file: File, encoding = ""): Promise<Bytes> {
  if (!isWorkbook(file)) return readText(file, encoding);
  checkSize(file);
  return new Uint8Array(await file.arrayBuffer());
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads the file, and shows the notice. A frame is never told whether its host allowed the download. */
export function save(session: Session, name: string, content: BlobPart, notice = ""): void {
  download(name, content);
  const doubt = `If ${name} was not downloaded, this site forbids it: open this page in a tab of its own.`;
  session.say(`${notice} ${isFramed() ? doubt : ""}`.trim());
}

export async function savePanel(session: Session, view: View, name: string, format: string): Promise<void> {
  if (view.outdated) throw new Error(`There is no picture to save. ${view.outdated}`);
  const { core } = session;
  const file = `${view.lab}-${name}.${format}`;
  const { width, height } = core.send<{ width: number; height: number }>({ do: "figureSize", name }).json;
  const figure = { do: "paintFigure", name, width, height, scale: 1.25 };
  if (format === "csv") {
    save(session, file, core.send({ do: "numbers", name }).bytes);
  } else if (format === "svg") {
    const surface = svgSurface(width, height);
    core.paint(figure, surface);
    save(session, file, surface.finish());
  } else {
    const canvas = document.createElement("canvas");
    core.paint(figure, canvasSurface(canvas, width, height, 2));
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new Error("The browser could not make the image.");
    save(session, file, png);
  }
}

/** Fitted to the end, as `credence eval` prints them. */
export async function saveResults(session: Session, lab: string): Promise<void> {
  session.say("Fitting to the end…");
  const reply = await TaskWorker.once(session.wasm, { do: "results" }, session.core.send({ do: "scene" }).bytes);
  save(session, `${lab}.json`, reply.bytes);
}

/** Has a worker do something with the scene and a second table, which is read under the first one's rules. */
async function withMoreRows(session: Session, action: string, file: File): Promise<Reply<{ notices: string }>> {
  const rules = session.ask<Record<string, string>>({ do: "tableRules" });
  const scene = session.core.send({ do: "scene" }).bytes;
  const text = await readTable(file, rules.encoding);
  const asked = { do: action, name: file.name, isWorkbook: isWorkbook(file), rules, sceneBytes: scene.length };
  return TaskWorker.once(session.wasm, asked, joined([scene, text]));
}

/** Fits the scene, and saves the table with a prediction for each row. */
export async function savePredictions(session: Session, file: File): Promise<void> {
  session.say(`Predicting the rows of ${file.name}…`);
  const reply = await withMoreRows(session, "predict", file);
  save(session, `${file.name.replace(/\.\w+$/, "")}-predicted.csv`, reply.bytes, reply.json.notices);
}

export async function openTestRows(session: Session, file: File): Promise<void> {
  const { edits } = session;
  session.say(`Reading ${file.name}…`);
  const reply = await withMoreRows(session, "testRows", file);
  if (session.edits !== edits) throw new Error(`The scene changed while '${file.name}' was read. Open it again.`);
  session.send({ do: "useTestRows", text: reply.json.notices }, reply.bytes);
}

/** With its companion, if it has one. */
export async function saveOutput(session: Session, wanted: string): Promise<void> {
  const outputs = session.ask<Output[]>({ do: "outputs" });
  const output = outputs.find(({ name }) => name === wanted);
  if (!output) return;
  session.say(`Making ${output.label}…`);
  const make = ({ name }: Output): Promise<Reply<{ notices: string }>> =>
    TaskWorker.once(session.wasm, { do: "output", name }, session.core.send({ do: "scene" }).bytes);
  const companion = outputs.find(({ name }) => name === output.companion);
  const [main, second] = await Promise.all([make(output), companion && make(companion)]);
  if (!companion || !second) return save(session, output.fileName, main.bytes, main.json.notices);
  const beside = output.fileName.replace(/\w+$/, `${companion.name}.${companion.extension}`);
  download(output.fileName, main.bytes);
  const notice = `${output.fileName} needs ${beside}, which is a second download. ${second.json.notices}`;
  save(session, beside, second.bytes, notice);
}

/** A .credence file, which holds a scene or a lesson. */
export async function openSaved(session: Session, file: File): Promise<void> {
  const text = await readText(file);
  const reply = await TaskWorker.once<{ isLesson?: boolean }>(session.wasm, { do: "readScene" }, text).catch(
    (error: unknown) => {
      throw new Error(`Cannot open '${file.name}': ${messageOf(error)}`);
    },
  );
  if (!reply.json.isLesson) return void session.send({ do: "openScene" }, reply.bytes);
  if (!session.content.isStudio)
    throw new Error(`'${file.name}' is a lesson. Open it in the studio or in the program.`);
  session.send({ do: "openLesson", name: file.name }, text);
}
