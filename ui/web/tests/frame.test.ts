// The page inside a host page, as on a learning platform, with and without a sandbox.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Frame, Page } from "puppeteer-core";
import { credence, exported, folder, laptop, launch, patience, waitForText, written } from "./browser.ts";

const browser = await launch();
const lesson = join(import.meta.dirname, "../../../tests/fixtures/format-2/lesson.credence");
const pages: Record<string, Buffer> = {
  "/lesson.html": readFileSync(new URL(exported(lesson))),
  "/sheet.html": readFileSync(new URL(exported(lesson, "--homework"))),
};
const server = createServer(({ url = "" }, response) => {
  const { searchParams } = new URL(url, "http://127.0.0.1");
  const sandbox = searchParams.get("sandbox") ? `sandbox="${searchParams.get("sandbox")}"` : "";
  const frame = `<iframe src="${searchParams.get("page")}" width="1000" height="700" ${sandbox}></iframe>`;
  response.setHeader("Content-Type", "text/html");
  response.end(pages[url] ?? `<!doctype html><link rel="icon" href="data:,"><body style="height:3000px">${frame}`);
}).listen(0, "127.0.0.1");
await new Promise((done) => server.once("listening", done));
after(async () => {
  await browser.close();
  server.close();
});

async function hosted(page: string, sandbox: string): Promise<{ host: Page; frame: Frame }> {
  const host = await (await browser.createBrowserContext()).newPage();
  host.setDefaultTimeout(patience);
  await host.setViewport(laptop);
  await host.goto(
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/?${new URLSearchParams({ page, sandbox })}`,
  );
  const frame = await (await host.$("iframe"))?.contentFrame();
  assert(frame);
  await frame.waitForSelector('.plots[aria-busy="false"]');
  return { host, frame };
}

async function press(frame: Frame, name: string): Promise<void> {
  const button = `::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"])`;
  await (await frame.waitForSelector(button, { visible: true }))?.click();
}

for (const sandbox of ["", "allow-scripts"]) {
  const where = sandbox ? "a sandboxed frame" : "a frame";

  test(`in ${where}, Check works, and the wheel and Back stay the host's`, async () => {
    const { host, frame } = await hosted("lesson.html#step:2", sandbox);
    const entries = await host.evaluate(() => history.length);
    await frame.type('[aria-label="Your answer"]', "100\n");
    await waitForText(frame, ".feedback", "too high");
    await press(frame, "Next");
    await (await frame.waitForSelector(".choices label:last-child"))?.click();
    await press(frame, "Check");
    await waitForText(frame, ".feedback", "Right");
    await frame.waitForSelector('.plots[aria-busy="false"]');
    await frame.hover(".plot");
    await host.mouse.wheel({ deltaY: 120 });
    await host.waitForFunction(() => scrollY > 0);
    assert(await frame.$('[aria-label="Undo"][aria-disabled="true"]'));
    assert.equal(await host.evaluate(() => history.length), entries);
    await host.close();
  });

  test(`in ${where}, Hand in claims no download, and its text is marked`, async () => {
    const { host, frame } = await hosted("sheet.html#step:3", sandbox);
    await frame.type('[aria-label="Your name"]', "Zoë\n");
    await (await frame.waitForSelector(".choices label:last-child"))?.click();
    await frame.evaluate(() => (HTMLAnchorElement.prototype.click = () => undefined));
    await press(frame, "Hand in");
    const area = await frame.waitForSelector('textarea[aria-label="Your answers as text"]');
    assert.doesNotMatch(await frame.$eval(".page", (page) => page.textContent), /Saved/);
    const text = await area?.evaluate((field) => field.value);
    written("onlinetext.html", `<p>Here it is:</p><p>${text?.replaceAll("\n", "<br>")}</p>`);
    credence("mark", lesson, "onlinetext.html", "-o", "marks.csv");
    assert.match(readFileSync(join(folder, "marks.csv"), "utf8"), /^Zoë,0,1,0,0,,1,/m);

    await frame.click(".choices label:first-child");
    await frame.waitForSelector(".to-copy", { hidden: true });
    await press(frame, "Menu");
    await press(frame, "Reset my progress…");
    await press(frame, "Discard");
    await waitForText(frame, ".homework", "0 of 5 answered");
    await host.close();
  });
}
