// What the tests and the benchmark share. CREDENCE names the program, and BROWSER is chromium or firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser, type BrowserContext, type Frame, type Page, type Viewport } from "puppeteer-core";

export const isFirefox = process.env.BROWSER === "firefox";
/** With THOROUGH=1, the two longest tests try every case, and not a sample. */
export const isThorough = process.env.THOROUGH === "1";
/** In milliseconds. Only a test that fails waits this long. */
export const patience = Number(process.env.PATIENCE ?? 180) * 1000;
/** With WORKER_DELAY=200, each message reaches a worker 200 ms late. That exposes a test that does not wait for a reply. */
const workerDelay = Number(process.env.WORKER_DELAY ?? 0);
export const folder = mkdtempSync(join(tmpdir(), "credence-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const phone: Viewport = { width: 360, height: 700, deviceScaleFactor: 3, hasTouch: true };
export const laptop: Viewport = { width: 1366, height: 768 };

export const credence = (...words: string[]): string =>
  execFileSync(process.env.CREDENCE ?? "credence", words, {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });

export function written(name: string, text: string | Uint8Array): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

let exports = 0;

/** The address of a newly exported page. */
export function exported(...words: string[]): string {
  const path = join(folder, `page-${++exports}.html`);
  credence("export", ...words, "-o", path);
  return pathToFileURL(path).href;
}

export function launch(args: string[] = []): Promise<Browser> {
  const names = isFirefox ? ["firefox-esr", "firefox"] : ["chromium", "chromium-browser", "google-chrome"];
  const places = (process.env.PATH ?? "").split(delimiter).flatMap((place) => names.map((name) => join(place, name)));
  const executablePath = places.find(existsSync);
  assert(executablePath, `The web tests need ${names[0]} on the PATH.`);
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath,
    timeout: patience,
    args: isFirefox ? [] : ["--disable-gpu", "--disable-quic", "--disable-component-update", ...asRoot, ...args],
    extraPrefsFirefox: { "dom.w3c_touch_events.enabled": 1 },
  });
}

/** A folder of files, as the browser's picker would give it. Firefox's driver cannot choose a folder. */
export async function pickFolder(page: Page, selector: string, files: Record<string, string>): Promise<void> {
  await page.$eval(
    selector,
    (input, texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      Object.assign(input, { files: transfer.files }).dispatchEvent(new Event("change"));
    },
    files,
  );
}

/** It runs in the page. */
function delayWorkers(milliseconds: number): void {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message: unknown) {
    setTimeout(() => post.call(this, message), milliseconds);
  };
}

/**
 * Waits until an element that matches `selector` holds these words. Puppeteer's own text selector cannot be waited for:
 * it looks again only when elements or attributes change, and Preact changes a message's text in place.
 */
export async function waitForText(within: Page | Frame, selector: string, words: string): Promise<void> {
  await within.waitForFunction(
    (where, wanted) => [...document.querySelectorAll(where)].some((element) => element.textContent.includes(wanted)),
    { polling: 20 },
    selector,
    words,
  );
}

/** One open page, driven as a reader would. Each step returns once the plots have caught up. */
export class Reader {
  page: Page;
  /** Console errors, uncaught exceptions, and requests to anywhere else. */
  faults: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => /^(data|blob):|\.html(#|$)/.test(request.url()) || this.faults.push(request.url()));
  }

  static async open(browser: Browser | BrowserContext, address: string, viewport = laptop): Promise<Reader> {
    const reader = new Reader(await browser.newPage());
    await reader.page.setViewport(viewport);
    if (workerDelay > 0) await reader.page.evaluateOnNewDocument(delayWorkers, workerDelay);
    await reader.page.goto(address);
    await reader.drawn();
    return reader;
  }

  /** With a storage of its own, as on a computer that nobody has used. */
  static async openAfresh(browser: Browser, address: string, viewport = laptop): Promise<Reader> {
    return Reader.open(await browser.createBrowserContext(), address, viewport);
  }

  async close(): Promise<void> {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  async frames(): Promise<void> {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** A picture of the scene is up, though it may still train. */
  async drawn(): Promise<void> {
    await this.frames();
    await this.page.waitForFunction(
      () => document.querySelector(".plot, .slide") && !document.querySelector(".outdated")?.textContent,
    );
  }

  async settle(): Promise<void> {
    await this.frames();
    await this.page.waitForSelector('.plots[aria-busy="false"], .slide');
  }

  shows(selector: string, words: string): Promise<void> {
    return waitForText(this.page, selector, words);
  }

  async goTo(place: string): Promise<void> {
    await this.page.evaluate((hash) => (location.hash = hash), place);
    await this.page.waitForSelector(`[data-place="${place}"]`);
    await this.drawn();
  }

  /** By its accessible name or its words. */
  async press(name: string): Promise<void> {
    await this.page.click(
      `::-p-xpath((//dialog | //body[not(.//dialog)])//button[@aria-label="${name}" or normalize-space()="${name}"])`,
    );
    await this.frames();
  }

  /** Accepts the preview of a table or of pictures. Its dialog closes only once a worker has handed over the data. */
  async acceptPreview(button = "Use these columns"): Promise<void> {
    await this.page.waitForSelector("dialog .primary:enabled");
    await this.press(button);
    await this.page.waitForSelector("dialog", { hidden: true });
    await this.drawn();
  }

  async type(selector: string, text: string): Promise<void> {
    await this.page.focus(selector);
    await this.page.$eval(selector, (field) => (field as HTMLInputElement).select());
    await this.page.keyboard.type(text + "\n");
    await this.frames();
  }

  text(selector: string): Promise<string> {
    return this.page.$eval(selector, (element) =>
      element instanceof HTMLInputElement ? element.value : (element.textContent ?? ""),
    );
  }

  /** The place that far across and down an element. */
  async at(selector: string, across: number, down: number): Promise<[number, number]> {
    const box = await (await this.page.$(selector))?.boundingBox();
    assert(box, selector);
    return [Math.round(box.x + across * box.width), Math.round(box.y + down * box.height)];
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 6 });
    await this.page.mouse.up();
    await this.settle();
  }

  picture(): Promise<string> {
    return this.page.$eval(".plot canvas", (canvas) => (canvas as HTMLCanvasElement).toDataURL());
  }

  /** The file that a menu's entry would download, after any `answer` that it asks for. */
  async saved(menu: string | null, entry: string, answer?: () => Promise<void>): Promise<Buffer> {
    if (menu) await this.press(menu);
    const caught = await this.page.evaluateHandle(() => {
      const create = URL.createObjectURL.bind(URL);
      HTMLAnchorElement.prototype.click = () => undefined;
      const file = new Promise<Blob>((resolve) => {
        URL.createObjectURL = (blob) => {
          if (blob instanceof Blob && blob.type !== "text/javascript") resolve(blob);
          return create(blob);
        };
      });
      return { file };
    });
    await this.press(entry);
    await answer?.();
    return Buffer.from(
      await caught.evaluate(async ({ file }) => new Uint8Array(await (await file).arrayBuffer()).toBase64()),
      "base64",
    );
  }

  async scene(): Promise<string> {
    return String(await this.saved("Menu", "Save the scene"));
  }

  async rows(): Promise<number[][]> {
    return JSON.parse(/^rows = (\[.*?^\])/ms.exec(await this.scene())?.[1]?.replace(/,\n\]/, "]") ?? "[]");
  }

  /** What axe-core finds serious or critical. */
  async barriers(): Promise<string[]> {
    await this.page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    return (await this.page.evaluate(`axe.run().then(({ violations }) => violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => id + ": " + nodes[0].html))`)) as string[];
  }
}
