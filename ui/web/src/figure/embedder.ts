// Defines <credence-lab>. Each figure lives in a frame, so that it shares no styles, keys or history with its host.

import type { Content } from "../content.ts";
import { fromBase85, messageOf, unxz } from "../packing.ts";
import type { FigureParameters, FromFrame, Request, Runtime, ToFrame } from "./messages.ts";

/** The export puts a whole page here. */
const exportedPage = "{{page}}";

interface Shared {
  /** The page, with only its style and its script. */
  framePage: string;
  runtime: Runtime;
}

let shared: Promise<Shared> | undefined;

async function unpackPage(): Promise<Shared> {
  const page = new DOMParser().parseFromString(exportedPage, "text/html");
  const takeOut = (id: string): string => {
    const element = page.getElementById(id);
    element?.remove();
    return element?.textContent ?? "";
  };
  const { pictures = {}, ...content } = JSON.parse(takeOut("content")) as Content;
  const wasm = await unxz(fromBase85(takeOut("core")));
  page.querySelectorAll("#source, #notices, #still img, noscript").forEach((element) => element.remove());
  const blobs = Object.entries(pictures).map(([name, packed]): [string, Blob] => [name, new Blob([packed])]);
  return {
    framePage: `<!doctype html>${page.documentElement.outerHTML}`,
    runtime: { wasm, content, pictures: Object.fromEntries(blobs) },
  };
}

class CredenceLab extends HTMLElement {
  static observedAttributes = ["lab", "scene", "set", "panels", "controls", "theme"];

  #root = this.attachShadow({ mode: "open" });
  #frame: HTMLIFrameElement | undefined;
  #isStarted = false;
  #failure: string | undefined;
  #tickets = 0;
  #waiting = new Map<number, { request: Request; resolve: (value: unknown) => void; reject: (error: Error) => void }>();
  #sight = new IntersectionObserver((entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#open());

  constructor() {
    super();
    this.#root.innerHTML =
      "<style>:host{display:block;height:480px}:host([hidden]){display:none}iframe{display:block;width:100%;height:100%;border:0}</style>";
  }

  connectedCallback(): void {
    addEventListener("message", this.#hear);
    this.#sight.observe(this);
    if (this.#waiting.size > 0) this.#open();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#hear);
    this.#sight.disconnect();
    this.#close();
  }

  attributeChangedCallback(_name: string, before: string | null, now: string | null): void {
    if (!this.#frame || before === now) return;
    this.#close();
    this.#open();
  }

  /** Sets all of them, or rejects and sets none. */
  set(values: FigureParameters): Promise<unknown> {
    return this.#ask({ do: "set", values });
  }

  parameters(): Promise<unknown> {
    return this.#ask({ do: "parameters" });
  }

  /** As `credence eval` prints them, with predictions `at` those places or else on the plot's grid. */
  results(at?: number[]): Promise<unknown> {
    return this.#ask({ do: "results", at });
  }

  #ask(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#failure !== undefined) return reject(new Error(this.#failure));
      const ticket = ++this.#tickets;
      this.#waiting.set(ticket, { request, resolve, reject });
      if (this.#isStarted) this.#post({ kind: "request", ticket, request });
      else this.#open();
    });
  }

  #open(): void {
    if (this.#frame || !this.isConnected) return;
    const frame = (this.#frame = document.createElement("iframe"));
    frame.title = this.getAttribute("aria-label") ?? "An interactive figure";
    (shared ??= unpackPage()).then(
      ({ framePage }) => {
        frame.srcdoc = framePage;
        if (frame === this.#frame) this.#root.append(frame);
      },
      (error: unknown) => {
        this.#root.append(`The figure cannot start in this browser: ${messageOf(error)}`);
        this.#fail(messageOf(error));
      },
    );
  }

  #close(): void {
    this.#frame?.remove();
    this.#frame = this.#failure = undefined;
    this.#isStarted = false;
  }

  #fail(why: string): void {
    this.#failure = why;
    this.#waiting.forEach(({ reject }) => reject(new Error(why)));
    this.#waiting.clear();
  }

  #post(message: ToFrame): void {
    // A frame within a sandbox has no origin that could be named.
    this.#frame?.contentWindow?.postMessage(message, "*");
  }

  #hear = ({ source, data }: MessageEvent<FromFrame>): void => {
    if (!source || source !== this.#frame?.contentWindow) return;
    if (data.kind === "loaded") {
      const attributes = Object.fromEntries([...this.attributes].map(({ name, value }) => [name, value]));
      void shared?.then(({ runtime }) => this.#post({ kind: "start", runtime, attributes }));
    } else if (data.kind === "started") {
      this.#isStarted = true;
      this.#waiting.forEach(({ request }, ticket) => this.#post({ kind: "request", ticket, request }));
    } else if (data.kind === "failed") {
      this.#fail(data.why);
    } else if (data.kind === "answer") {
      const asked = this.#waiting.get(data.ticket);
      this.#waiting.delete(data.ticket);
      if (data.error === undefined) asked?.resolve(data.value);
      else asked?.reject(new Error(data.error));
    } else if (data.kind === "change") {
      this.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: data.parameters }));
    } else {
      this.dispatchEvent(new KeyboardEvent("keydown", { ...data.event, bubbles: true, cancelable: true }));
    }
  };
}

// A notebook may load the script once for each of its figures.
if (!customElements.get("credence-lab")) customElements.define("credence-lab", CredenceLab);
