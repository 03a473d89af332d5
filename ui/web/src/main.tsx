import { render } from "preact";
import { App } from "./app.tsx";
import { Core } from "./core.ts";
import { embedded, fromBase85, messageOf, unpack, unxz } from "./packing.ts";
import { services } from "./services.tsx";
import { type Content, Session, SessionContext } from "./session.ts";
import { offerTypesetter } from "./typesetter.ts";
import { serve } from "./worker.ts";

async function exportedContent(): Promise<Content> {
  const { more, typesetter, ...content } = JSON.parse(embedded("content")) as Content & {
    more?: string;
    typesetter?: string;
  };
  if (typesetter) offerTypesetter(await unpack(typesetter));
  return { ...content, ...(more ? (JSON.parse(await unpack(more)) as Content) : {}) };
}

async function openPage(root: HTMLElement): Promise<void> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has no WebAssembly, or it is switched off.");
  const wasm = await unxz(fromBase85(embedded("core")));
  const fonts = ["400", "600"].map((weight) => document.fonts.load(`${weight} 13px Inter`).catch(() => []));
  const [core, content] = await Promise.all([Core.load(wasm), exportedContent(), ...fonts]);
  const session: Session = new Session(wasm, core, content, Object.keys(services), (screen) => {
    document.title = `${screen.view.title} – Credence`;
    render(
      <SessionContext value={session}>
        <App {...screen} />
      </SessionContext>,
      root,
    );
  });
  await session.start();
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
