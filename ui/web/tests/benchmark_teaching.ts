// The benchmark's rows on the lecturer's tools: typing a model, marking, and embedded figures.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import { credence, exported, launch, pickFolder, Reader, written } from "./browser.ts";
import { row, screen, spread } from "./measuring.ts";

export async function measureModelKeystroke(browser: Browser): Promise<void> {
  const inputs = [..."abcdefgh"];
  const rows = Array.from({ length: 200 }, (_, i) =>
    Array.from({ length: 9 }, (_, j) => Math.sin((i + 1) * (j + 2) ** 1.5)).join(),
  );
  written("ten.csv", [[...inputs, "y"].join(), ...rows].join("\n"));
  const priors = inputs.map((name) => `w${name} ~ normal(0, 2)`);
  const model = [
    `y ~ normal(m + ${inputs.map((name) => `w${name} * ${name}`).join(" + ")}, s)`,
    ...priors,
    "m ~ normal(0, 5)",
    "s ~ half_normal(2.1)",
  ].join("\n");
  const reader = await Reader.open(browser, exported("model", "--data", "ten.csv", "--set", `model=${model}`), screen);
  await reader.page.$eval(".program textarea", (field) => {
    field.focus();
    field.setSelectionRange(field.value.length - 1, field.value.length - 1);
  });
  const times: number[] = [];
  for (let run = 0; run < 20; run++) {
    await reader.settle();
    const watch = await reader.page.evaluateHandle(() => ({
      time: new Promise<number>((done) => {
        let start = 0;
        addEventListener("input", () => (start = performance.now()), { once: true, capture: true });
        const pen = CanvasRenderingContext2D.prototype;
        const setTransform = pen.setTransform;
        pen.setTransform = function (this: CanvasRenderingContext2D, ...matrix: []) {
          if (start > 0) {
            pen.setTransform = setTransform;
            setTimeout(() => done(performance.now() - start));
          }
          setTransform.apply(this, matrix);
        };
      }),
    }));
    await reader.page.keyboard.press(run % 2 === 0 ? "7" : "Backspace");
    times.push(await watch.evaluate(({ time }) => time));
  }
  row("Keystroke to a first posterior: `model`, 200 rows, 10 parameters", spread(times), "100 ms");
  await reader.close();
}

export async function measureMarking(browser: Browser, studio: string): Promise<void> {
  const lesson = join(import.meta.dirname, "../../../tests/fixtures/format-2/lesson.credence");
  const student = await Reader.openAfresh(browser, exported(lesson, "--homework"));
  await student.type('[aria-label="Your name"]', "NAME");
  await student.goTo("step:2");
  await student.type('[aria-label="Your answer"]', "1");
  await student.goTo("step:4");
  await student.type('[data-name="noise_sd"] input[type=text]', "1.5");
  const handIn = String(await student.saved(null, "Hand in"));
  await student.close();
  const reader = await Reader.openAfresh(browser, studio, screen);
  await (await reader.page.$("input#file"))?.uploadFile(lesson);
  await reader.page.waitForSelector('[data-place="step:1"]');
  const files = Array.from({ length: 300 }, (_, i) => [`${i}.json`, handIn.replaceAll(/NAME/gi, `student ${i}`)]);
  const start = performance.now();
  await pickFolder(reader.page, "#hand-ins", Object.fromEntries(files));
  await reader.page.waitForSelector(".marks tbody tr:nth-child(300)");
  row(
    "Marking 300 students in the studio, each with their own data",
    `${((performance.now() - start) / 1000).toFixed(1)} s`,
    "10 s",
  );
  await reader.close();
}

/** In MB, of a process and all its descendants. Shared pages count once in all. */
function memoryOf(process: number): number {
  const children = readdirSync(`/proc/${process}/task`).flatMap((task) =>
    readFileSync(`/proc/${process}/task/${task}/children`, "utf8").split(" ").filter(Boolean),
  );
  const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${process}/smaps_rollup`, "utf8"))?.[1] ?? 0) / 1000;
  return children.reduce((sum, child) => sum + memoryOf(Number(child)), own);
}

export async function measureFigures(): Promise<void> {
  credence("export", "embed", "-o", "credence.js");
  const labs = ["coin", "mean", "linear", "gp", "gp", "kl", "occam", "glm", "model", "bnn"];
  const host = written(
    "host.html",
    `<script src="credence.js"></script>${labs.map((lab) => `<credence-lab lab="${lab}"></credence-lab>`).join("")}`,
  );
  const browser = await launch();
  const page = await browser.newPage();
  await page.setViewport(screen);
  await page.goto(pathToFileURL(written("empty.html", "")).href);
  const before = memoryOf(browser.process()?.pid ?? 0);
  await page.goto(pathToFileURL(host).href);
  for (const figure of await page.$$("credence-lab")) {
    await figure.scrollIntoView();
    await (
      await (await figure.waitForSelector(">>> iframe"))?.contentFrame()
    )?.waitForSelector('.plots[aria-busy="false"]');
  }
  await new Promise((done) => setTimeout(done, 5000));
  row(
    "A host page with ten figures, all started",
    `${(memoryOf(browser.process()?.pid ?? 0) - before).toFixed(0)} MB above an empty page's ${before.toFixed(0)}`,
    "400 MB",
  );
  await browser.close();
}
