// Every lab's page in Chromium, as a Markdown table: ./run bench --web --labs. LABS=gp,glm picks some.

import { credence, exported, launch, Reader } from "./browser.ts";
import { row, screen, sliderTimes, spread } from "./measuring.ts";

// With reduced motion, a lab trains at full pace.
const browser = await launch(["--force-prefers-reduced-motion"]);
const labs: { name: string }[] = JSON.parse(credence("list", "--json")).labs;
row("Lab", "Opening to first plot", "Then to the answer", "First slider");
row("---", "---", "---", "---");
for (const name of process.env.LABS?.split(",") ?? labs.map((lab) => lab.name)) {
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
