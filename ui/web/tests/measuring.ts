// What the benchmark's parts share.

export const screen = { width: 1600, height: 900 };
export const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))];
export const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
export const spread = (times: number[]): string =>
  `${quantile(times, 0.5).toFixed(0)} ms; 95th percentile ${quantile(times, 0.95).toFixed(0)} ms`;
