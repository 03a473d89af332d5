import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import {
  credence,
  exported,
  folder,
  isFirefox,
  isThorough,
  laptop,
  launch,
  phone,
  Reader,
  written,
} from "./browser.ts";

const browser = await launch();
after(() => browser.close());
const course = exported("course");
const listed: { labs: { name: string }[]; lessons: { name: string; steps: number }[] } = JSON.parse(
  credence("list", "--json"),
);
const labs = listed.labs.map(({ name }) => name);
const steps = listed.lessons.flatMap(({ name, steps }) => Array.from({ length: steps }, (_, i) => `${name}:${i + 1}`));

/** What is wrong with the page as it stands: a panel of one colour, a refusal, or something off the screen's side. */
const flaws = (reader: Reader): Promise<string[]> =>
  reader.page.evaluate(() => {
    const blank = [...document.querySelectorAll<HTMLCanvasElement>(".plot canvas")].filter((canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(0),
      );
      return pixels.every((pixel) => pixel === pixels[0]);
    });
    const outside = [...document.querySelectorAll("button, input, select, .panel, .caption, .equation")].filter(
      (element) => element.getBoundingClientRect().right > innerWidth + 1,
    );
    return [...blank, ...outside, ...document.querySelectorAll(".message.error")].map((element) =>
      element.outerHTML.slice(0, 200),
    );
  });

test("a lab's page does not carry the course", () => {
  assert(statSync(new URL(exported("gp"))).size < statSync(new URL(course)).size - 3e6);
});

test("the source archive has every file that the page's build reads", async () => {
  const reader = await Reader.open(browser, exported("coin"));
  await reader.press("Menu");
  await reader.press("About Credence…");
  const input = await reader.saved(null, "Save the source code");
  const files = execFileSync("tar", ["-tJ"], { input, encoding: "utf8" }).split("\n");
  for (const file of ["LICENSE", "run", "resources/data/README.md", "resources/data/nile.csv", "ui/web/build.ts"])
    assert(files.includes(file), file);
  await reader.close();
});

test("every lab and every step opens", async () => {
  const reader = await Reader.open(browser, course, isFirefox ? laptop : { ...phone, deviceScaleFactor: 1 });
  // What differs between browsers does not differ between steps, so the slower browser takes every fourth one.
  for (const place of [...labs, ...steps.filter((_, i) => isThorough || !isFirefox || i % 4 === 1)]) {
    await reader.goTo(place);
    if (await reader.page.$(".question")) await reader.press("Reveal");
    assert.deepEqual(await flaws(reader), [], place);
  }
  await reader.close();
});

test("a late click on the last lab's bar does no harm", async () => {
  const reader = await Reader.open(browser, `${course}#gp`);
  const play = await reader.page.waitForSelector('button[aria-label="Play"]');
  await reader.goTo("kl");
  await play?.evaluate((button) => button.click());
  await reader.frames();
  assert.match(await reader.text(".message.error"), /cannot be used here/);
  await reader.close();
});

test("late typing in the last lab's formula does no harm", async () => {
  const reader = await Reader.open(browser, `${course}#model`);
  const field = await reader.page.waitForSelector(".program textarea");
  await reader.goTo("coin");
  await field?.evaluate((editor) => editor.dispatchEvent(new Event("input")));
  await reader.frames();
  await reader.close();
});

/** Opens the lab `linear` as the next such event arrives, so that the event reaches a lab that has been left. */
const leaveAtNext = (reader: Reader, event: string): Promise<void> =>
  reader.page.evaluate((type) => {
    const leave = (): void => {
      history.pushState(null, "", "#linear");
      dispatchEvent(new HashChangeEvent("hashchange"));
    };
    addEventListener(type, leave, { capture: true, once: true });
  }, event);

test("a late press on the last lab's plot leaves the next lab alone", async () => {
  const reader = await Reader.open(browser, `${course}#linear`);
  const untouched = await reader.scene();
  for (const last of ["gp", "simplex"]) {
    await reader.goTo(last);
    await leaveAtNext(reader, "pointerdown");
    await reader.page.mouse.click(...(await reader.at(".plot", 0.5, 0.7)));
    await reader.drawn();
    assert.equal(await reader.scene(), untouched, last);
  }
  await reader.close();
});

test("a late move of the last lab's slider leaves the next lab's parameter of that name alone", async () => {
  const reader = await Reader.open(browser, `${course}#linear`);
  const untouched = await reader.scene();
  await reader.goTo("gp");
  await reader.page.focus("[data-name=noise_sd] input[type=range]");
  await leaveAtNext(reader, "keydown");
  await reader.page.keyboard.press("ArrowRight");
  await reader.drawn();
  assert.equal(await reader.scene(), untouched);
  await reader.close();
});

test("the guide opens lessons, and progress is kept", async () => {
  const reader = await Reader.open(browser, course, phone);
  await reader.press("Contents");
  await reader.press("Guide");
  for (const [page, words] of Object.entries({ Paths: "Week 13", Notation: "θ", Glossary: "marginal likelihood" })) {
    await reader.press(page);
    assert((await reader.text(".guide")).includes(words), page);
    assert.deepEqual(await flaws(reader), [], page);
  }
  await reader.press("Map");
  assert.deepEqual(await reader.barriers(), []);
  await reader.page.click(".guide dt:nth-of-type(2) .link");
  await reader.page.waitForSelector('[data-place^="gaussian-mean:"]');
  await reader.page.reload();
  await reader.drawn();
  await reader.press("Contents");
  assert.match(await reader.text('nav [aria-current="page"] .progress'), /^\d+\/\d+$|✓/);
  await reader.close();
});

test("a lesson's own page defines the terms that it borrows, and no others", async () => {
  const reader = await Reader.open(browser, exported("gaussian-mean"));
  await reader.press("Menu");
  await reader.press("Glossary…");
  const text = await reader.text(".guide");
  assert(text.includes("maximum a posteriori") && !text.includes("p-value"));
  await reader.close();
});

test("closed forms equal the program's", async () => {
  const reader = await Reader.open(browser, course);
  written(
    "kernels.credence",
    'format = 1\nlab = "gp"\nparameters = { kernel = "matern32 + rbf * periodic", dataset = "nile" }\n',
  );
  for (const target of ["coin", "mean", "linear", "gp", "occam", "kl", "simplex", "kernels.credence"]) {
    if (target.includes(".")) {
      await (await reader.page.$("input[type=file]"))?.uploadFile(`${folder}/${target}`);
      await reader.page.waitForSelector('[data-name="period_3"]');
    } else {
      await reader.goTo(target);
    }
    const ours = JSON.parse(String(await reader.saved("Menu", "Save the results as JSON"))).results;
    const theirs: Record<string, unknown> = JSON.parse(credence("eval", target)).results;
    assert.deepEqual(Object.keys(ours), Object.keys(theirs));
    for (const [name, value] of Object.entries(theirs)) {
      const found = [ours[name]].flat(2);
      ([value].flat(2) as number[]).forEach((expected, i) => {
        assert(
          found[i] === expected || Math.abs(found[i] - expected) <= 1e-9 * Math.max(1, Math.abs(expected)),
          `${target} ${name}: ${found[i]}, not ${expected}`,
        );
      });
    }
  }
  await reader.close();
});

test("axe-core finds nothing serious", async () => {
  for (const [viewport, theme] of [
    [laptop, "light"],
    [phone, "dark"],
  ] as const) {
    const reader = await Reader.open(browser, `${course}#gp&theme=${theme}`, viewport);
    assert.deepEqual(await reader.barriers(), []);
    for (const entry of ["Data table", "About Credence…"]) {
      await reader.press("Menu");
      await reader.press(entry);
      assert.deepEqual(await reader.barriers(), [], entry);
      await reader.press("Close");
    }
    for (const place of [
      "predictive-distribution:2",
      "functions-as-gaussians:1",
      "gaussian-mean:1",
      "gaussian-mean:3",
      "evaluate",
    ]) {
      await reader.goTo(place);
      assert.deepEqual(await reader.barriers(), [], place);
    }
    await reader.close();
  }
});
