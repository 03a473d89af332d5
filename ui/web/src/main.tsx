import { render } from "preact";
import { App } from "./app.tsx";
import { type Content, unpackedContent } from "./content.ts";
import { Core } from "./core.ts";
import { openFigure } from "./figure/figure.tsx";
import { embedded, fromBase85, messageOf, unxz } from "./packing.ts";
import { LearningPlatform } from "./platform.ts";
import { services } from "./services.tsx";
import { Session, SessionContext } from "./session.ts";
import { Studio } from "./studio/studio.tsx";
import { loadFonts } from "./surface.ts";
import { serve } from "./worker.ts";

async function openPage(root: HTMLElement): Promise<void> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has no WebAssembly, or it is switched off.");
  if (embedded("content") === "") return openFigure(root);
  const wasm = await unxz(fromBase85(embedded("core")));
  const [core, content] = await Promise.all([
    Core.load(wasm),
    unpackedContent(JSON.parse(embedded("content")) as Content),
    loadFonts(),
  ]);
  const studio = content.isStudio ? new Studio() : undefined;
  const platform = content.reportsToPlatform ? new LearningPlatform() : undefined;
  const offered = { ...services, ...studio?.services };
  const session: Session = new Session(wasm, core, content, Object.keys(offered), (screen) => {
    document.title = `${screen.view.title} – Credence`;
    studio?.follow(screen.view);
    platform?.follow(screen.view);
    render(
      <SessionContext value={session}>
        <App {...screen} services={offered} studio={studio} />
      </SessionContext>,
      root,
    );
  });
  await studio?.start(session);
  await session.followAddress();
  platform?.start(session);
  session.start();
}

function showStill(error: unknown): void {
  const needs =
    "The models need WebAssembly with SIMD, and workers, as in Chrome 95, Firefox 113 or Safari 16.4 and later.";
  document.getElementById("why")?.replaceChildren(`${messageOf(error)} ${needs}`);
  document.getElementById("still")?.style.setProperty("display", "block");
  document.getElementById("app")?.remove();
}

// The page's workers run this same script.
if (typeof document === "undefined") {
  serve();
} else {
  openPage(document.getElementById("app") ?? document.body).catch(showStill);
}
