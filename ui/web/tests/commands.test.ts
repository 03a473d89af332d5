// The commands that the page shares with the window.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { ElementHandle } from "puppeteer-core";

import { exported, launch, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());

async function upload(reader: Reader, input: string, path: string): Promise<void> {
  await ((await reader.page.$(input)) as ElementHandle<HTMLInputElement>).uploadFile(path);
}

test("a pasted table can be given other columns, and tried in another lab", async () => {
  const reader = await Reader.open(browser, exported("course") + "#gp");
  await reader.press("Menu");
  await reader.press("Paste a table…");
  await reader.page.type("dialog textarea", "a,b\n1,5\n2,7\n4,6\n3,9");
  await reader.press("Preview");
  await reader.acceptPreview();
  assert.deepEqual((await reader.rows())[1], [2, 7]);

  await reader.press("Columns…");
  await reader.page.waitForSelector("dialog .message.sound");
  await reader.page.select("dialog [name=target]", "a");
  await reader.frames();
  await reader.acceptPreview();
  assert.deepEqual((await reader.rows())[1], [7, 2]);

  await reader.press("Menu");
  await reader.page.click("::-p-xpath(//summary[.='Try this data in'])");
  await reader.page.click("details[open] button.entry");
  await reader.page.waitForSelector('.page:not([data-place="gp"])');
  assert.equal((await reader.rows()).length, 4);
  await reader.close();
});

test("a second table becomes the test rows", async () => {
  const table = (count: number): string =>
    "a,b,y\n" +
    Array.from({ length: count }, (_, i) => `${Math.sin(i)},${Math.cos(3 * i)},${Math.sin(i) + i / 99}`).join("\n");
  const address = exported("evaluate", "--data", written("train.csv", table(40)), "--set", "method=linear");
  const reader = await Reader.open(browser, address);
  await upload(reader, "#test-rows", written("test.csv", table(7)));
  await reader.shows("body", "on 7 test rows");
  const overflowing = await reader.page.$$eval(".buttons > .push", (buttons) =>
    buttons.filter((button) => button.scrollWidth > button.clientWidth).map((button) => button.textContent),
  );
  assert.deepEqual(overflowing, []);
  await reader.close();
});

test("no module of the script imports itself through others", () => {
  const folder = join(import.meta.dirname, "../src");
  const importsOf = (file: string): string[] =>
    [...readFileSync(join(folder, file), "utf8").matchAll(/from "(\..+)"/g)].map(([, path]) => join(file, "..", path));
  const sound = new Set<string>();
  const visit = (path: string[], file: string): void => {
    assert(!path.includes(file), [...path, file].join(" → "));
    if (!sound.has(file)) importsOf(file).forEach((next) => visit([...path, file], next));
    sound.add(file);
  };
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }))
    if (/\.tsx?$/.test(file)) visit([], file);
});
