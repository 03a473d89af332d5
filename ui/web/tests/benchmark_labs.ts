// Every lab's page in Chromium, as a Markdown table: ./run bench --web --labs.

import { credence, exported, launch, Reader } from "./browser.ts";
import { row, screen, sliderTimes, spread } from "./measuring.ts";

const browser = await launch();
const labs: { name: string }[] = JSON.parse(credence("list", "--json")).labs;
row("Lab", "Opening to first plot", "Then to the answer, at the lab's own pace", "First slider");
row("---", "---", "---", "---");
for (const { name } of labs) {
  const address = exported(name);
  const start = performance.now();
  const reader = await Reader.open(browser, address, screen);
  const drawn = performance.now();
  await reader.settle();
  const settled = performance.now();
  const slider = "[data-name] input[type=range]";
  const times = (await reader.page.$(slider)) ? await sliderTimes(reader, slider, 12) : [];
  row(
    `\`${name}\``,
    `${(drawn - start).toFixed(0)} ms`,
    `${(settled - drawn).toFixed(0)} ms`,
    times.length > 0 ? spread(times) : "none",
  );
  await reader.close();
}
await browser.close();
