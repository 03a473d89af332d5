import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import type { ElementHandle } from "puppeteer-core";
import { credence, exported, folder, isFirefox, launch, Reader } from "./browser.ts";

const browser = await launch();
after(() => browser.close());

type Results = Record<string, number | number[]>;
const resultsIn = (text: string): Results => (JSON.parse(text) as { results: Results }).results;
const pageResults = async (reader: Reader): Promise<Results> =>
  resultsIn(String(await reader.saved("Menu", "Save the results as JSON")));
const small = ["--set", "steps=30", "--set", "members=2"];

async function choose(reader: Reader, selector: string, path: string): Promise<void> {
  await ((await reader.page.$(selector)) as ElementHandle<HTMLInputElement>).uploadFile(path);
}

test("a page carries only the pictures that it uses", () => {
  const sets = (...words: string[]): string[] => {
    const content = /<script id="content".*?>(.*?)<\/script>/s.exec(
      readFileSync(fileURLToPath(exported(...words)), "utf8"),
    );
    return Object.keys((JSON.parse(content?.[1] ?? "") as { pictures?: object }).pictures ?? {});
  };
  assert.deepEqual(sets("gp"), []);
  assert.deepEqual(sets("pictures", ...small), ["clothes"]);
  assert.deepEqual(sets("pictures", "--set", "dataset=digits", ...small), []);
  assert.deepEqual(sets("segment", ...small), ["brain"]);
});

test("the page learns clothes as the program does, and takes a stroke", async () => {
  const reader = await Reader.open(browser, exported("pictures", ...small));
  await reader.settle();
  const [here, there] = [await pageResults(reader), resultsIn(credence("eval", "pictures", ...small))];
  assert(Math.abs(Number(here.log_likelihood) - Number(there.log_likelihood)) < 0.02);
  const before = await reader.picture();
  await reader.drag(await reader.at(".plot canvas", 0.3, 0.4), await reader.at(".plot canvas", 0.7, 0.6));
  assert.notEqual(await reader.picture(), before);
  assert.match(await reader.scene(), /^strokes = \[0\.\d/m);
  await reader.close();
});

test("the page previews and takes the reader's own masks", async () => {
  const reader = await Reader.open(browser, exported("segment", ...small));
  await choose(reader, "input[type=file]", join(import.meta.dirname, "../../../resources/data/brain.npz"));
  await reader.page.waitForSelector("dialog canvas");
  assert.match(await reader.text("dialog .message"), /^18 images to learn from and 6 to test on/);
  await reader.page.keyboard.press("Enter");
  await reader.page.waitForSelector("dialog", { hidden: true });
  await reader.drawn();
  await reader.settle();
  assert(Math.abs(Number([(await pageResults(reader)).baseline_dice].flat()[0]) - 0.97) < 0.01);
  await reader.close();
});

// Firefox's driver cannot choose a folder.
test("the page learns from a folder, and predicts one", { skip: isFirefox }, async () => {
  for (const theme of ["dark", "light"]) {
    mkdirSync(join(folder, "set", theme), { recursive: true });
    for (const lab of ["coin", "kl"])
      credence("export", lab, "--theme", theme, "--size", "300x300", "-o", `set/${theme}/${lab}.png`);
  }
  const reader = await Reader.open(
    browser,
    exported("pictures", "--set", "dataset=digits", "--set", "method=map", "--set", "convolutions=2,2"),
  );
  await choose(reader, "#folder", join(folder, "set"));
  await reader.page.waitForSelector("dialog canvas");
  await reader.acceptPreview("Use these images");
  const table = await reader.saved("Menu", "Predict a folder of images…", () =>
    choose(reader, "#new-rows", join(folder, "set")),
  );
  assert.match(
    String(table),
    /^file,class,p_dark,.*\ndark\/coin.png,dark,.*\ndark\/kl.png,dark,.*\nlight\/coin.png,light,/,
  );
  await reader.close();
});
