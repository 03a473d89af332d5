import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import { encode as encodePng } from "fast-png";
import { credence, exported, folder, launch, patience, Reader } from "./browser.ts";

const browser = await launch();
after(() => browser.close());

async function upload(reader: Reader, name: string, bytes: Uint8Array): Promise<void> {
  writeFileSync(join(folder, name), bytes);
  await (await reader.page.$("input[type=file]"))?.uploadFile(join(folder, name));
}

/** With an eXIf chunk after the header, which says to turn the picture clockwise. */
function turned(png: Uint8Array): Uint8Array {
  const headerEnd = 33;
  const tiff = Buffer.from("4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000", "hex");
  const chunk = Buffer.concat([Buffer.from([0, 0, 0, tiff.length]), Buffer.from("eXIf"), tiff, Buffer.alloc(4)]);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, headerEnd), chunk, png.subarray(headerEnd)]);
}

test("the preview takes an encoding, a letter case and text columns", async () => {
  const reader = await Reader.open(browser, exported("glm", "--set", "samples=20"));
  const text = "town,gene,lot,y\nMünster,AA,01,2\nMönster,Aa,001,3\nMünster,Aa,01,5\nMönster,AA,001,4\n";
  await upload(reader, "genes.csv", Buffer.from(text, "latin1"));
  await reader.shows("dialog .message", "“Encoding”");
  await reader.type('[placeholder="UTF-8"]', "windows-1252");
  await reader.page.select("[name=case]", "keep");
  await reader.type("[name=text]", "lot");
  await reader.page.waitForFunction(
    () => document.querySelector("dialog .message.sound")?.textContent.trim() === "4 rows, separated by commas.",
  );
  assert.deepEqual(await reader.barriers(), []);
  await reader.acceptPreview();
  assert.match(await reader.scene(), /\["Mönster", "Münster"\],\s+\["AA", "Aa"\],\s+\["001", "01"\]/);
  await reader.close();
});

test("the preview offers the inputs that a curve leaves out", async () => {
  const reader = await Reader.open(browser, exported("gp"));
  await upload(reader, "inputs.csv", Buffer.from("a,b,c,y\n4,2,3,1\n2,5,1,2\n7,1,8,3\n"));
  await reader.shows("dialog .message", "are left out");
  await reader.press("Use all 3 inputs");
  await reader.page.waitForFunction(
    () => document.querySelector("dialog .message.sound")?.textContent.trim() === "3 rows, separated by commas.",
  );
  await reader.acceptPreview();
  assert.match(await reader.scene(), /columns = \["a", "b", "c", "y"\]/);
  await reader.close();
});

test("the page shrinks, turns and brightens a picture exactly as the program does", async () => {
  const [width, height] = [1500, 900];
  const finelyStriped = (white: number, at: number): number =>
    ((at % 3 === 0 ? white : 0) * Math.floor(at / width)) / height;
  const samples = (white: number): number[] =>
    Array.from({ length: width * height }, (_, at) => finelyStriped(white, at));
  const files = {
    "plain.png": turned(encodePng({ width, height, channels: 1, data: Uint8Array.from(samples(255)) })),
    "deep.png": turned(encodePng({ width, height, channels: 1, depth: 16, data: Uint16Array.from(samples(1023)) })),
  };
  const pictureIn = (scene: string): string | undefined => /^picture = \[[^\]]+\]/m.exec(scene)?.[0];
  const reader = await Reader.open(browser, exported("segment", "--set", "steps=30", "--set", "members=2"));
  for (const [name, bytes] of Object.entries(files)) {
    await upload(reader, name, bytes);
    credence("export", name, "-o", "picture.credence");
    let scene = "";
    for (const end = Date.now() + patience; !scene.includes(name); scene = await reader.scene()) {
      assert(Date.now() < end, `The page never opened ${name}.`);
    }
    const expected = pictureIn(readFileSync(join(folder, "picture.credence"), "utf8"));
    assert.equal(expected?.split("\n").length, 128 + 2);
    assert.equal(pictureIn(scene), expected);
  }
  await reader.close();
});
