// What the browser keeps of a reader's work: across tabs, students, editions of a sheet, and Back.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import { credence, exported, folder, launch, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const lesson = readFileSync(join(import.meta.dirname, "../../../tests/fixtures/format-2/lesson.credence"), "utf8");
const sheetOf = (text: string): string => exported(written("edition.credence", text), "--homework");
const sheet = sheetOf(lesson);
const name = '[aria-label="Your name"]';
const answer = '[aria-label="Your answer"]';
const ticked = (reader: Reader): Promise<string> =>
  reader.page.$eval(".choices label:has(:checked)", (label) => (label as HTMLElement).innerText);
const answered = (reader: Reader, count: string): Promise<unknown> => reader.shows(".homework", `${count} answered`);

/** Ada answers the number and the choice, in a browser that nobody has used. */
async function ada(): Promise<Reader> {
  const reader = await Reader.openAfresh(browser, sheet + "#step:3");
  await reader.type(name, "Ada");
  await reader.page.click(".choices label:last-child");
  await reader.goTo("step:2");
  await reader.type(answer, "3/2");
  await answered(reader, "2 of 5");
  return reader;
}

async function newTab(beside: Reader, address: string, student?: string): Promise<Reader> {
  const reader = await Reader.open(beside.page.browserContext(), address);
  if (student) await reader.type(name, student);
  return reader;
}

test("two tabs add to each other's answers", async () => {
  const first = await ada();
  assert.match(await first.text(".question .note"), /^Read as 1\.5\. Your answer is on the sheet/);
  const second = await newTab(first, sheet + "#step:6", "Ada");
  await second.type(answer, "Because.");
  await first.page.bringToFront();
  await answered(first, "3 of 5");
  await first.type(answer, "2");
  await second.page.bringToFront();
  const { answers } = JSON.parse(String(await second.saved(null, "Hand in")));
  assert.deepEqual(answers, { mean: 2, band: 2, why: "Because.\n" });
  await second.close();
  await first.close();
});

test("the next student neither sees nor overwrites the last one's work", async () => {
  const first = await ada();
  const second = await newTab(first, sheet);
  assert.equal(await second.text(name), "");
  const place = (): Promise<unknown> => second.page.$eval(".page", (page) => (page as HTMLElement).dataset.place);
  assert.equal(await place(), "step:2");
  await second.type(name, "Bo");
  assert.equal(await place(), "step:1");
  await second.goTo("step:2");
  assert.equal(await second.text(answer), "");
  await second.type(answer, "7");

  await second.type(name, "Cy");
  assert.deepEqual(await second.barriers(), []);
  await second.press("No, I am another student");
  await answered(second, "0 of 5");
  await second.press("Menu");
  await second.press("Reset my progress…");
  await second.press("Discard");
  await second.goTo("step:2");
  for (const [student, typed] of [
    ["Ada", "3/2"],
    ["Bo", "7"],
  ]) {
    await second.type(name, student);
    assert.equal(await second.text(answer), typed);
  }
  await second.close();
  await first.close();
});

test("a corrected name keeps its numbers, and is marked on them", async () => {
  const reader = await ada();
  await reader.settle();
  const caption = await reader.text(".caption");
  await reader.type(answer, `3/4 × ${/data's mean is (\S+)\./.exec(caption)?.[1]}`);
  await reader.type(name, "Ada Lovelace");
  await reader.press("Yes, correct my name");
  await reader.type('[aria-label="Your student ID"]', "1815");
  await reader.page.reload();
  await reader.drawn();
  await reader.settle();
  assert.equal(await reader.text(".caption"), caption);
  written("ada.json", String(await reader.saved(null, "Hand in")));
  credence("mark", written("lesson.credence", lesson), "ada.json", "-o", "marks.csv");
  assert.match(readFileSync(join(folder, "marks.csv"), "utf8"), /^Ada Lovelace,2,1,0,0,,3,1815,\d{4}-.*corrected/m);
  await reader.close();
});

test("a sheet that is issued again keeps the answers, and another of its title does not", async () => {
  const first = await ada();
  const reordered = lesson.replace('["narrows", "returns to the prior"]', '["returns to the prior", "narrows"]');
  const longer = `${reordered}\n[[step]]\nask = { id = "more", kind = "text", prompt = "Anything else?" }\n`;
  const second = await newTab(first, sheetOf(longer) + "#step:3", "Ada");
  await answered(second, "2 of 6");
  assert.equal((await ticked(second)).trim(), "returns to the prior");

  const other = await newTab(
    first,
    sheetOf(lesson.replaceAll('prompt = "', 'prompt = "Once more. ')) + "#step:2",
    "Ada",
  );
  await answered(other, "0 of 5");
  await other.type(answer, "9");
  await first.page.bringToFront();
  await first.page.reload();
  await first.drawn();
  assert.equal(await first.text(answer), "3/2");
  for (const reader of [other, second, first]) await reader.close();
});

test("work that version 0.1.0 kept still opens", async () => {
  const reader = await Reader.openAfresh(browser, sheet);
  const kept = JSON.parse(
    readFileSync(join(import.meta.dirname, "../../../tests/fixtures/storage-0.1.0.json"), "utf8"),
  );
  await reader.page.evaluate((items) => {
    localStorage.clear();
    Object.assign(localStorage, items);
  }, kept);
  const later = await newTab(reader, sheet);
  await later.page.waitForSelector('[data-place="step:3"]');
  assert.equal(await later.text(name), "Ada");
  assert.equal((await ticked(later)).trim(), "returns to the prior");
  const { answers } = JSON.parse(String(await later.saved(null, "Hand in")));
  assert.deepEqual(answers, { mean: 1.5, band: 2, noise: { parameters: { noise_sd: 1.5 } }, why: "Because." });
  await later.close();
  await reader.close();
});

test("the course reopens where it was left, and a lesson remembers its answers", async () => {
  const course = exported("course");
  const reader = await Reader.openAfresh(browser, course + "#bayes-rule:4");
  const again = await newTab(reader, course);
  assert(await again.page.$('[data-place="bayes-rule:4"]'));
  await again.close();

  const own = await newTab(reader, exported(written("own.credence", lesson)) + "#step:3");
  await own.page.click(".choices label:last-child");
  await own.press("Check");
  await own.goTo("step:6");
  await own.type(answer, "It is *not* <b>$x$</b>.");
  await own.press("Reveal");
  await own.page.reload();
  await own.drawn();
  assert.match(await own.text(".feedback"), /You wrote:\s+It is \*not\* <b>\$x\$<\/b>\./);
  await own.goTo("step:3");
  assert.match(await own.text(".feedback"), /^Right/);
  await own.close();
  await reader.close();
});

async function load(reader: Reader, table: string): Promise<void> {
  await (await reader.page.$("input[type=file]"))?.uploadFile(written("t.csv", table));
  await reader.acceptPreview();
  await reader.settle();
}

test("Back keeps a table that is too large for the address, and no link claims to hold it", async () => {
  const reader = await Reader.open(browser, exported("linear"));
  await load(reader, "x,y\n" + Array.from({ length: 12_000 }, (_, i) => `${i},${i % 7}`).join("\n"));
  await reader.page.waitForFunction(() => history.state);
  const size = '[data-name="size"] input[type=text]';
  const [before, entries] = [await reader.text(size), await reader.page.evaluate(() => history.length)];
  await reader.type(size, "3");
  await reader.page.waitForFunction((count) => history.length > count, {}, entries);
  await reader.page.evaluate(() => history.back());
  await reader.page.waitForFunction(
    (field, text) => document.querySelector<HTMLInputElement>(field)?.value === text,
    {},
    size,
    before,
  );
  assert.match(await reader.text(".count"), /12,000 of 12,000/);
  await reader.press("Menu");
  await reader.press("Copy a link to this");
  await reader.shows(".message.error", "no link was copied");
  await reader.close();
});

test("a page and a link hold only the columns that the model uses, and a reload keeps them all", async () => {
  const rows = Array.from({ length: 30 }, (_, i) => `SECRET${i % 3},${i % 5},${(i % 5) + ((i * i) % 11) / 9}`);
  const table = "diagnosis,dose,y\n" + rows.join("\n");
  const scene = ["glm", "--set", "inference=laplace"];
  const page = exported(...scene, "--data", written("patients.csv", table), "--set", "model=y ~ dose");
  assert(!readFileSync(new URL(page), "utf8").includes("SECRET"));

  const reader = await Reader.open(browser, exported(...scene));
  await load(reader, table);
  await reader.type(".formula textarea", "y ~ dose");
  const linked = async (): Promise<string> => {
    const packed = /scene=(.*)/.exec(await reader.page.evaluate(() => location.hash))?.[1];
    return packed ? String(inflateSync(Buffer.from(packed, "base64url"))) : "";
  };
  while (!(await linked()).includes('"y ~ dose"')) await reader.frames();
  assert.doesNotMatch(await linked(), /SECRET|diagnosis/);
  await reader.page.reload();
  await reader.drawn();
  assert.match(await reader.scene(), /SECRET/);
  await reader.close();
});
