import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { credence, exported, folder, launch, phone, Reader, written } from "./browser.ts";

const browser = await launch();
after(() => browser.close());

written(
  "sheet.credence",
  readFileSync(join(import.meta.dirname, "../../../tests/fixtures/format-2/lesson.credence"), "utf8"),
);
const answer = '[aria-label="Your answer"]';

test("two students answer, reload and hand in, and are marked", async () => {
  const sheet = exported("sheet.credence", "--homework");
  const content = /id="content"[^>]*>([^<]*)/.exec(readFileSync(new URL(sheet), "utf8"))?.[1] ?? "SECRET";
  assert.doesNotMatch(content, /SECRET|posterior_mean|noise_sd > 1/);
  const means: number[] = [];
  for (const [name, good] of [
    ["Ada", true],
    ["=1+1", false],
  ] as const) {
    const reader = await Reader.open(browser, sheet);
    const { keyboard } = reader.page;
    assert.equal(await reader.text('[aria-label="Your name"]'), "");
    await reader.type('[aria-label="Your name"]', name);
    await reader.goTo("step:2");
    await reader.shows(".caption", "is ?");
    await reader.settle();
    means.push(Number(/data's mean is (\S+)\./.exec(await reader.text(".caption"))?.[1].replace("−", "-")));
    await reader.type(answer, String((means.at(-1) ?? 0) * (good ? 0.75 : 1)));
    await reader.goTo("step:3");
    await reader.page.click(".choices label:last-child");
    await reader.goTo("step:4");
    await reader.type('[data-name="noise_sd"] input[type=text]', good ? "1.5" : "0.9");
    await reader.goTo("step:5");
    await reader.settle();
    await reader.press("Band");
    await reader.page.focus(".plot");
    await keyboard.press("ArrowLeft");
    for (let place = 0; place < 9; place++) {
      for (let rise = 0; rise < (good ? 7 : 0); rise++) await keyboard.press("ArrowUp");
      await keyboard.press("ArrowRight");
    }
    await reader.goTo("step:6");
    await reader.type(answer, good ? "Because, it is." : "<img src=x>");
    await reader.page.reload();
    await reader.shows(".homework", "5 of 5 answered");
    assert.deepEqual(await reader.barriers(), []);
    written(`${good}.json`, String(await reader.saved(null, "Hand in")));
    await reader.close();
  }
  assert.notEqual(means[0], means[1]);
  credence("mark", "sheet.credence", "true.json", "false.json", "-o", "marks.csv");
  assert.equal(
    readFileSync(join(folder, "marks.csv"), "utf8").replace(/,student_id.*|,,\d{4}-.*/g, ""),
    `student,mean,band,noise,prior,why,total\n'=1+1,0,1,0,0,<img src=x>,1\nAda,2,1,1,1,"Because, it is.",5\n`,
  );
});

test("Next stays under the pointer from step to step", async () => {
  const reader = await Reader.open(browser, exported("bayes-rule"));
  const next = ".steps button:last-child";
  const place = await reader.at(next, 0.5, 0.5);
  while (!(await reader.text(".steps")).includes("6 /")) {
    assert.deepEqual(await reader.at(next, 0.5, 0.5), place);
    await reader.page.mouse.click(...place);
    await reader.settle();
  }
  await reader.close();
});

test("a lesson shows its slide, explains a term, and checks an answer", async () => {
  const reader = await Reader.open(browser, exported("sheet.credence"), phone);
  assert.match(await reader.text(".caption"), /\$5 and \$10.*<b>Plain<\/b>/);
  assert.equal(await reader.text(".caption td"), "1");
  await reader.page.touchscreen.tap(...(await reader.at(".glossed", 0.5, 0.5)));
  await reader.page.waitForSelector("[role=tooltip]", { visible: true });
  await reader.goTo("step:2");
  await reader.settle();
  const expected = JSON.parse(credence("eval", "sheet.credence:2")).results.posterior_mean as number;
  assert(!(await reader.text(".page")).includes(expected.toFixed(1)));
  await reader.type(answer, "100");
  assert.match(await reader.text(".feedback"), /too high/);
  await reader.type(answer, expected.toFixed(3));
  assert((await reader.text(".feedback")).includes(`Right. ${expected.toFixed(3)}. SECRET sum`));
  await reader.press("Why?");
  await reader.press("Next line");
  assert.match(await reader.text(".derivation"), /SECRET reason.*And so on/s);
  await reader.close();
});
