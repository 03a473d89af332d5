// What the benchmark's parts share.

import type { Reader } from "./browser.ts";

export const screen = { width: 1600, height: 900 };
export const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))];
export const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
export const spread = (times: number[]): string =>
  `${quantile(times, 0.5).toFixed(0)} ms; 95th percentile ${quantile(times, 0.95).toFixed(0)} ms`;

/** From the slider's event until the frame that shows the answer has been drawn. It skips a move that changes nothing. */
export async function sliderTimes(reader: Reader, slider: string, moves: number): Promise<number[]> {
  const [[left, y], [right]] = [await reader.at(slider, 0.2, 0.5), await reader.at(slider, 0.8, 0.5)];
  await reader.page.mouse.move(left, y);
  await reader.page.mouse.down();
  const times: number[] = [];
  for (let move = 1; move <= moves; move++) {
    const watch = await reader.page.evaluateHandle(() => ({
      time: new Promise<number>((done) => {
        const pen = CanvasRenderingContext2D.prototype;
        const setTransform = pen.setTransform;
        const watchPainting = (): void => {
          const start = performance.now();
          pen.setTransform = function (this: CanvasRenderingContext2D, ...matrix: []) {
            pen.setTransform = setTransform;
            const afterFrame = (): unknown => setTimeout(() => done(performance.now() - start));
            // The page paints in a frame, or else as the worker's message arrives, ahead of the next one.
            if (window.event?.type === "message") requestAnimationFrame(afterFrame);
            else afterFrame();
            setTransform.apply(this, matrix);
          };
        };
        addEventListener("input", watchPainting, { once: true, capture: true });
        setTimeout(() => done(NaN), 3000);
      }),
    }));
    await reader.page.mouse.move(left + ((move * 3) % (right - left)), y);
    times.push(await watch.evaluate(({ time }) => time));
  }
  await reader.page.mouse.up();
  return times.filter(Number.isFinite);
}
