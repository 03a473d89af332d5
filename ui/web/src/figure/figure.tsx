// The inside of a <credence-lab> element.

import { render, type VNode } from "preact";
import { unpackedContent } from "../content.ts";
import { Controls } from "../controls.tsx";
import { Core } from "../core.ts";
import { decode, messageOf } from "../packing.ts";
import { Plots } from "../plots.tsx";
import { type Screen, Session, SessionContext } from "../session.ts";
import { loadFonts } from "../surface.ts";
import { TransportBar } from "../transport.tsx";
import type { View } from "../views.ts";
import { isTyping, useWindowEvent } from "../widgets.tsx";
import { TaskWorker } from "../workers.ts";
import type { FigureParameters, FromFrame, Request, Runtime, ToFrame } from "./messages.ts";

const pauseBeforeRest = 1500;

const post = (message: FromFrame): void => parent.postMessage(message, "*");

/** A presenter's clicker must go on turning the host's slides after a click in the figure. */
function passOnKey(event: KeyboardEvent): void {
  const { key, code, shiftKey } = event;
  const keyCode = { PageUp: 33, PageDown: 34, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 }[key];
  if (keyCode === undefined || event.defaultPrevented || (isTyping(event) && !key.startsWith("Page"))) return;
  event.preventDefault();
  post({ kind: "key", event: { key, code, shiftKey, keyCode } });
}

function Figure({ view, controls }: Screen): VNode {
  useWindowEvent("keydown", passOnKey);
  return (
    <div class="page figure">
      <main>
        <div class="body">
          <Plots view={view} column={false} openMenu={() => undefined} />
        </div>
        <div class="strip">
          <Controls groups={controls} />
        </div>
      </main>
      <section class="footer" aria-label="Playback">
        {view.transport && <TransportBar state={view.transport} />}
      </section>
      {view.status.tone !== "hint" && (
        <footer class={`message ${view.status.tone}`} tabIndex={0}>
          <span role="status">{view.status.text}</span>
        </footer>
      )}
    </div>
  );
}

/** Reports each finished change, and ends the worker of a figure that nobody is using. */
function watcherOf(session: Session): (view: View) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let edits: number | undefined;
  const restUnlessUsed = (): void => {
    if (!document.documentElement.matches(":hover")) session.fitWorker.rest();
  };
  document.documentElement.addEventListener("pointerenter", () => session.fitWorker.wake());
  return (view) => {
    clearTimeout(timer);
    // A fit that is trained step by step lives in its worker.
    if (view.settled && !view.transport?.sliderLabel) timer = setTimeout(restUnlessUsed, pauseBeforeRest);
    if (view.dragging || view.edits === edits) return;
    if (edits !== undefined) post({ kind: "change", parameters: session.ask<FigureParameters>({ do: "parameters" }) });
    edits = view.edits;
  };
}

async function startFigure(root: HTMLElement, runtime: Runtime, figure: Record<string, string>): Promise<Session> {
  const [core, content] = await Promise.all([Core.load(runtime.wasm), unpackedContent(runtime.content), loadFonts()]);
  const pictures: Record<string, string> = {};
  for (const name of core.send<string[]>({ do: "picturesOfFigure", figure }).json) {
    pictures[name] = (await runtime.pictures[name]?.text()) ?? "";
  }
  const session: Session = new Session(
    runtime.wasm,
    core,
    { theme: "light", ...content, pictures, figure },
    [],
    (screen) => {
      render(
        <SessionContext value={session}>
          <Figure {...screen} />
        </SessionContext>,
        root,
      );
      watch(screen.view);
    },
  );
  const watch = watcherOf(session);
  if (figure.theme !== undefined && !Object.hasOwn(session.fixtures.themes, figure.theme)) {
    throw new Error(`The attribute theme must be one of ${Object.keys(session.fixtures.themes).join(", ")}.`);
  }
  session.setTheme(figure.theme ?? "");
  session.send({ do: "goTo", name: "" });
  session.start();
  return session;
}

async function answer(session: Session, request: Request): Promise<unknown> {
  if (request.do === "results") {
    const scene = session.core.send({ do: "scene" }).bytes;
    return JSON.parse(decode((await TaskWorker.once(session.wasm, request, scene)).bytes));
  }
  if (request.do === "set") {
    const texts = Object.entries(request.values).map(([name, value]) => [name, String(value)]);
    session.ask({ do: "setParameters", values: Object.fromEntries(texts) });
  }
  return session.ask({ do: "parameters" });
}

export function openFigure(root: HTMLElement): void {
  let session: Session | undefined;
  const fail = (error: unknown): void => {
    render(
      <p class="figure-fault" role="alert">
        {messageOf(error)}
      </p>,
      root,
    );
    post({ kind: "failed", why: messageOf(error) });
  };
  addEventListener("message", ({ source, data }: MessageEvent<ToFrame>) => {
    if (source !== parent) return;
    if (data.kind === "start") {
      startFigure(root, data.runtime, data.attributes).then((started) => {
        session = started;
        post({ kind: "started" });
      }, fail);
    } else if (data.kind === "request" && session) {
      const { ticket } = data;
      answer(session, data.request).then(
        (value) => post({ kind: "answer", ticket, value }),
        (error: unknown) => post({ kind: "answer", ticket, error: messageOf(error) }),
      );
    }
  });
  post({ kind: "loaded" });
}
