// The page's size and speed in Chromium, as a Markdown table: ./run bench --web.

import { statSync } from "node:fs";
import { credence, exported, launch, Reader } from "./browser.ts";
import { measureFigures, measureMarking, measureModelKeystroke } from "./benchmark_teaching.ts";
import { quantile, row, screen, sliderTimes, spread } from "./measuring.ts";

const browser = await launch();
const settings = (...pairs: string[]): string[] => pairs.flatMap((pair) => ["--set", pair]);

row("What", "Measured", "Target");
row("---", "---", "---");
const gp = exported("gp");
const studio = exported("studio");
const sizeOf = (page: string): string => `${(statSync(new URL(page)).size / 1e6).toFixed(2)} MB`;
row("A lab's page", sizeOf(gp), "3.5 MB");
row("The whole course", sizeOf(exported("course")), "8 MB");
row("The studio", sizeOf(studio), "10 MB");

for (const [name, address] of Object.entries({ "a lab's page": gp, "the studio": studio })) {
  const openings: number[] = [];
  for (let run = 0; run < 7; run++) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.setViewport(screen);
    await page.goto(address);
    await page.waitForSelector(".plot canvas");
    openings.push(
      await page.evaluate(() => new Promise<number>((done) => requestAnimationFrame(() => done(performance.now())))),
    );
    await context.close();
  }
  row(`Opening to first plot: ${name}`, spread(openings), "1.5 s");
}
await measureMarking(browser, studio);
await measureFigures();
await measureModelKeystroke(browser);

for (const lab of ["linear", "gp"]) {
  const reader = await Reader.open(browser, exported(lab, ...settings("points=200")), screen);
  const times = await sliderTimes(reader, '[data-name="noise_sd"] input[type=range]', 200);
  row(`Slider to pixels: \`${lab}\`, 200 points`, spread(times), "16 ms");
  await reader.close();
}

const fits = {
  "Training: `map`, 1-50-50-1, 64 points, 40,000 steps": settings(
    "method=map",
    "hidden=50,50",
    "points=64",
    "steps=40000",
  ),
  "Training: `bbb`, the same, 8,000 steps": settings("method=bbb", "hidden=50,50", "points=64", "steps=8000"),
  "NUTS: `hmc`, 1-16-16-1": settings("method=hmc", "hidden=16,16"),
};
for (const [name, words] of Object.entries(fits)) {
  const reader = await Reader.open(browser, exported("bnn", ...words), screen);
  await reader.press("Pause");
  const timed = async (work: () => unknown): Promise<number> => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const [ours, theirs]: number[][] = [[], []];
  for (let run = 0; run < 3; run++) {
    ours.push(await timed(() => reader.saved("Menu", "Save the results as JSON")));
    theirs.push(await timed(() => credence("eval", "bnn", "--threads", "1", ...words)));
  }
  const [page, program] = [quantile(ours, 0.5), quantile(theirs, 0.5)];
  row(
    name,
    `${(page / 1000).toFixed(1)} s beside ${(program / 1000).toFixed(1)} s: ${(page / program).toFixed(1)}×`,
    "2×",
  );
  await reader.close();
}
await browser.close();
