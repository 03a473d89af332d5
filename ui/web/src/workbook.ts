import { unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import type { Bytes } from "./messages.ts";
import { encode, joined } from "./packing.ts";

const mostBytes = 256 * 2 ** 20;
const bytesPerPiece = 2 ** 20;
const status = { sound: 0, notAnArchive: 1, tooLarge: 2, damagedPart: 3 };

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Throws if the XML is damaged. */
function recordsOfXml(xml: Uint8Array): Bytes[] {
  const parser = new SaxesParser();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let records = "";
  let content = "";
  parser.on("doctype", () => parser.fail("A workbook has no document type."));
  parser.on("text", (text) => (content += text));
  parser.on("cdata", (text) => (content += text));
  parser.on("opentag", ({ name, attributes }) => {
    records += `start\x01${withoutPrefix(name)}`;
    for (const [key, value] of Object.entries(attributes)) records += `\x01${withoutPrefix(key)}\x01${value}`;
    records += "\0";
    content = "";
  });
  parser.on("closetag", ({ name }) => {
    records += `end\x01${withoutPrefix(name)}\x01${content}\0`;
    content = "";
  });
  const pieces: Bytes[] = [];
  for (let at = 0; at < xml.length; at += bytesPerPiece) {
    parser.write(decoder.decode(xml.subarray(at, at + bytesPerPiece), { stream: true }));
    pieces.push(encode(records));
    records = "";
  }
  parser.close();
  return pieces;
}

/** One XML file of an .xlsx, as hostWorkbookPart in bridge/host.h describes it. */
export function recordsOfPart(archive: Bytes, part: string): Bytes {
  let total = 0;
  let isFound = false;
  try {
    unzipSync(archive, { filter: ({ originalSize }) => ((total += originalSize), false) });
    if (total > mostBytes) return Uint8Array.of(status.tooLarge);
    isFound = true;
    const [xml] = Object.values(
      unzipSync(archive, { filter: ({ name }) => name.toLowerCase() === part.toLowerCase() }),
    );
    return joined([Uint8Array.of(status.sound), ...(xml ? recordsOfXml(xml) : [])]);
  } catch {
    return Uint8Array.of(isFound ? status.damagedPart : status.notAnArchive);
  }
}
