// Scrolling never edits, and a control never keeps the keys that belong to the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { exported, isFirefox, launch, phone, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const noise = '[data-name="noise_sd"] input[type=text]';
const slider = '[data-name="noise_sd"] input[type=range]';

async function swipe(reader: Reader, [x, y]: [number, number], across: number, down: number): Promise<void> {
  const steps = 20;
  const finger = await reader.page.touchscreen.touchStart(x, y);
  for (let step = 1; step <= steps; step++) await finger.move(x + (across * step) / steps, y + (down * step) / steps);
  await finger.end();
  await reader.settle();
}

const scrolled = (reader: Reader, selector: string): Promise<number> =>
  reader.page.$eval(selector, (element) => element.scrollTop);

test("a swipe over a plot or a slider scrolls and edits nothing, and a sideways one moves the slider", async () => {
  const reader = await Reader.open(browser, exported("linear", "--set", "points=0"), phone);
  const before = await reader.scene();
  await swipe(reader, await reader.at(".plot", 0.8, 0.6), -80, 0);
  for (const across of [0.3, 0.5, 0.7, 0.85]) {
    await reader.page.$eval(".page main", (main) => main.scrollTo(0, 0));
    await swipe(reader, await reader.at(".plot", across, 0.7), 4, -80);
    // Firefox does not scroll for a test's fingers.
    assert(isFirefox || (await scrolled(reader, ".page main")) > 0);
  }
  await reader.page.$eval(slider, (input) => input.scrollIntoView({ block: "center" }));
  const top = await scrolled(reader, "aside");
  await swipe(reader, await reader.at(slider, 0.9, 0.5), 4, -60);
  assert(isFirefox || (await scrolled(reader, "aside")) > top);
  assert.equal(await reader.scene(), before);
  assert(await reader.page.$('[aria-label="Undo"][aria-disabled="true"]'));

  if (!isFirefox) {
    await reader.page.$eval(slider, (input) => input.scrollIntoView({ block: "center" }));
    const value = Number(await reader.text(noise));
    await swipe(reader, await reader.at(slider, 0.5, 0.5), 130, 3);
    assert(Number(await reader.text(noise)) > value);
  }
  await reader.close();
});

test("a finger paints downwards in classify, on a map that is wholly in view", async () => {
  const reader = await Reader.open(browser, exported("classify", "--set", "method=logistic"), phone);
  await reader.settle();
  assert((await reader.at(".plot", 0, 1))[1] <= (await reader.at(".page main", 0, 1))[1]);
  const before = (await reader.scene()).split("\n").length;
  await swipe(reader, await reader.at(".plot", 0.3, 0.3), 0, 90);
  assert((await reader.scene()).split("\n").length >= before + 8);
  await reader.close();
});

test("undo in a field takes the plot back with it", async () => {
  const reader = await Reader.open(browser, exported("gp"));
  const { keyboard } = reader.page;
  const [text, scene] = [await reader.text(noise), await reader.scene()];
  await reader.type(noise, "0.9");
  await keyboard.down("Control");
  await keyboard.press("z");
  await keyboard.up("Control");
  await reader.settle();
  assert.deepEqual([await reader.text(noise), await reader.scene()], [text, scene]);
  await reader.close();
});

test("the clicker works after a slider, and locked points are not offered for editing", async () => {
  const step = 'lab = "gp"\ncontrols = ["noise_sd"]\n';
  const task = 'ask = { kind = "task", prompt = "Raise it.", answer = "noise_sd > 1", keeps_data = true }\n';
  const reader = await Reader.open(
    browser,
    exported(written("a.credence", `format = 2\n[[step]]\n${step}[[step]]\n${step}${task}`)),
  );
  await reader.press("Present");
  await reader.page.mouse.click(...(await reader.at(slider, 0.8, 0.5)));
  await reader.settle();
  await reader.page.keyboard.press("ArrowRight");
  await reader.page.waitForSelector('[data-place="step:2"]');
  await reader.press("Stop presenting");
  await reader.press("Menu");
  assert.doesNotMatch(await reader.text("dialog"), /Edit the data/);
  await reader.close();
});
