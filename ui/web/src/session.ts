import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Address } from "./address.ts";
import type { Content } from "./content.ts";
import type { Core } from "./core.ts";
import type { Bytes, Command } from "./messages.ts";
import type {
  EditorView,
  Fixtures,
  Group,
  GuidePage,
  Header,
  Receipt,
  ServiceRequest,
  View,
  ViewUpdate,
} from "./views.ts";
import { messageOf } from "./packing.ts";
import { pictureParcels } from "./picture_archive.ts";
import { Store } from "./storage.ts";
import { FitWorker } from "./workers.ts";

/** All that the page shows in one frame. */
export interface Screen {
  view: View;
  header: Header;
  controls: Group[];
  editor: EditorView | undefined;
}

/** Joins the core to the page: commands go in, and a view comes out for each frame that needs one. */
export class Session {
  readonly core: Core;
  readonly wasm: Blob;
  readonly content: Content;
  readonly lastingStore: Store;
  readonly tabStore: Store;
  readonly fitWorker: FitWorker;
  readonly fixtures: Fixtures;
  readonly letters: string[];
  readonly address: Address;
  /** Carries out what a command asks of the browser. */
  serve: (request: ServiceRequest) => void = () => undefined;
  /** The last table that was used, so that its columns can be chosen again. */
  lastTable: File | undefined;
  #show: (screen: Screen) => void;
  #screen: Screen | undefined;
  #plotArea = { width: 800, height: 500, scrolls: false };
  #frame: number | undefined;
  #shownAt = -Infinity;
  #dark = matchMedia("(prefers-color-scheme: dark)");

  constructor(wasm: Blob, core: Core, content: Content, services: string[], show: (screen: Screen) => void) {
    // A platform keeps each student's work itself, and a figure leaves its host's storage alone.
    const stores = !content.reportsToPlatform && !content.figure;
    this.lastingStore = new Store(stores ? "localStorage" : null);
    this.tabStore = new Store(stores ? "sessionStorage" : null);
    this.letters = content.letters ?? [];
    this.core = core;
    this.wasm = wasm;
    this.content = content;
    this.#show = show;
    this.fitWorker = new FitWorker(wasm, core, () => this.#showAnswer());
    for (const { command, bytes } of pictureParcels(content.pictures ?? {})) core.send(command, bytes);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const storeOf = (forTab: boolean): Store => (forTab ? this.tabStore : this.lastingStore);
    core.listener.store = (forTab, key, text) => storeOf(forTab).write(key, text);
    core.listener.stored = (forTab, key) => storeOf(forTab).read(key);
    const scriptsOwn = {
      pictures: undefined,
      letters: undefined,
      more: undefined,
      typesetter: undefined,
      embedder: undefined,
    };
    this.fixtures = core.send<Fixtures>({ do: "start", content: { ...content, ...scriptsOwn }, services, calm }).json;
    this.address = new Address(core);
  }

  /** Whether the browser keeps the reader's work for another visit. */
  get keepsWork(): boolean {
    return this.lastingStore.isSound;
  }

  /** Rises with each change of the scene or the place. */
  get edits(): number | undefined {
    return this.#screen?.view.edits;
  }

  get guide(): GuidePage[] {
    return this.content.guide ?? [];
  }

  /** Takes the page to where its address says, now and whenever that changes. */
  async followAddress(): Promise<void> {
    const follow = async (): Promise<void> => {
      await this.address.follow();
      this.setTheme(this.address.theme);
    };
    addEventListener("hashchange", () => void follow());
    // Two entries of the history can have one address, if their data are too large for it.
    addEventListener("popstate", () => this.address.isCurrent && void follow());
    addEventListener("storage", () => this.send({ do: "followStorage" }));
    await follow();
  }

  /** Shows the first view, and each later one. */
  start(): void {
    addEventListener("resize", () => this.redraw());
    this.#dark.addEventListener("change", () => this.setTheme(this.address.theme));
    this.core.listener.changed = () => this.redraw();
    this.#refresh();
  }

  /** For a command that changes something. False if an edit was refused, which the status line then explains. */
  send(command: Command, bytes?: Bytes): boolean {
    const { taken, requests } = this.core.send<Receipt>(command, bytes).json;
    requests.forEach(this.serve);
    return taken;
  }

  /** Runs one of the application's commands, perhaps on the panel in that slot. */
  run(id: string, panel = ""): void {
    this.send({ do: "command", name: id, panel });
  }

  /** For a question, which changes nothing. */
  ask<T>(question: Command): T {
    return this.core.send<T>(question).json;
  }

  say(text: string, isError = false): void {
    this.send({ do: "say", text, on: isError });
  }

  /** Shows the failure of work that goes on in the background. */
  attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.say(messageOf(error), true));
  }

  /** An unknown name leaves it to the page's author, and then to the reader's system. */
  setTheme(chosen: string): void {
    this.address.theme = Object.hasOwn(this.fixtures.themes, chosen) ? chosen : "";
    const name = this.address.theme || (this.content.theme ?? (this.#dark.matches ? "dark" : "light"));
    const { style } = document.documentElement;
    for (const [role, colour] of Object.entries(this.fixtures.themes[name] ?? {}))
      style.setProperty(`--${role}`, colour);
    style.colorScheme = name === "dark" ? "dark" : "light";
    this.send({ do: "theme", name });
  }

  /** The visible size. If it `scrolls`, the panels stand in a column. */
  setPlotArea(width: number, height: number, scrolls: boolean): void {
    const before = this.#plotArea;
    if (width > 0 && (width !== before.width || height !== before.height || scrolls !== before.scrolls)) {
      this.#plotArea = { width, height, scrolls };
      this.redraw();
    }
  }

  /** Asks for a new view with the next frame. */
  redraw(): void {
    if (!this.#screen) return; // start() shows the first
    this.#frame ??= requestAnimationFrame(() => {
      // An answer is most often a few milliseconds off, and a frame without it would only hold it up.
      if (this.fitWorker.owesAnswer) this.#frame = requestAnimationFrame(() => this.#refresh());
      else this.#refresh();
    });
  }

  /** At once, unless that would be twice in a frame. */
  #showAnswer(): void {
    if (this.#frame !== undefined && performance.now() - this.#shownAt > 12) {
      cancelAnimationFrame(this.#frame);
      this.#refresh();
    }
  }

  #refresh(): void {
    this.#frame = undefined;
    this.#shownAt = performance.now();
    const sizes = { ...this.#plotArea, pageWidth: innerWidth, pageHeight: innerHeight };
    const update = this.ask<ViewUpdate>({ do: "view", ...sizes });
    const { view } = update;
    const header = update.header ?? this.#screen?.header;
    if (!header) throw new Error("The first view has no header.");
    this.#screen = {
      view,
      header,
      controls: update.controls ?? this.#screen?.controls ?? [],
      editor: update.editor ?? this.#screen?.editor,
    };
    this.#show(this.#screen);
    if (!this.content.figure) this.address.notice(view);
    if (view.ticking) this.redraw();
  }
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("There is no session.");
  return session;
}
