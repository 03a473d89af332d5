import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Address } from "./address.ts";
import type { Core } from "./core.ts";
import type { Bytes, Command, Fixtures, GuidePage, View } from "./messages.ts";
import { messageOf } from "./packing.ts";
import { offerPictures } from "./pictures.ts";
import { Store } from "./storage.ts";
import { Computer } from "./workers.ts";

export interface Content {
  theme?: string;
  /** Each bundled set's .npz, in Base64. */
  pictures?: Record<string, string>;
  guide?: GuidePage[];
  /** The outlines that the course's formulas give by number. */
  letters?: string[];
}

/** Joins the core to the page: commands go in, and a view comes out for each frame that needs one. */
export class Session {
  readonly core: Core;
  readonly wasm: Bytes;
  readonly fixtures: Fixtures;
  readonly letters: string[];
  readonly address: Address;
  #lastingStore = new Store("localStorage");
  #tabStore = new Store("sessionStorage");
  #content: Content;
  #show: (view: View) => void;
  #controls: View["controls"] = [];
  #plotArea = { width: 800, height: 500, scrolls: false };
  #computer: Computer;
  #frame: number | undefined;
  #shownAt = -Infinity;
  #dark = matchMedia("(prefers-color-scheme: dark)");

  constructor(
    wasm: Bytes,
    core: Core,
    { pictures = {}, letters = [], ...content }: Content,
    show: (view: View) => void,
  ) {
    this.letters = letters;
    this.core = core;
    this.wasm = wasm;
    this.#content = content;
    this.#show = show;
    this.#computer = new Computer(wasm, core, () => this.#showAnswer());
    offerPictures(core, pictures);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const storeOf = (forTab: boolean): Store => (forTab ? this.#tabStore : this.#lastingStore);
    core.listener.store = (forTab, key, text) => storeOf(forTab).write(key, text);
    core.listener.stored = (forTab, key) => storeOf(forTab).read(key);
    this.fixtures = core.send<Fixtures>({ do: "start", content, calm }).json;
    this.address = new Address(core);
  }

  /** Whether the browser keeps the reader's work for another visit. */
  get keepsWork(): boolean {
    return this.#lastingStore.isSound;
  }

  get guide(): GuidePage[] {
    return this.#content.guide ?? [];
  }

  async start(): Promise<void> {
    const follow = async (): Promise<void> => {
      await this.address.follow();
      this.setTheme(this.address.theme);
    };
    addEventListener("hashchange", () => void follow());
    // Two entries of the history can have one address, if their data are too large for it.
    addEventListener("popstate", () => this.address.isCurrent && void follow());
    addEventListener("storage", () => this.send({ do: "followStorage" }));
    await follow();
    addEventListener("resize", () => this.#schedule());
    this.#dark.addEventListener("change", () => this.setTheme(this.address.theme));
    this.core.listener.changed = () => this.#schedule();
    this.#refresh();
  }

  /** For a command that changes something. False if an edit was refused, which the status line then explains. */
  send(command: Command, bytes?: Bytes): boolean {
    return this.core.send<{ taken?: boolean }>(command, bytes).json.taken === true;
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
    const name = this.address.theme || (this.#content.theme ?? (this.#dark.matches ? "dark" : "light"));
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
      this.#schedule();
    }
  }

  #schedule(): void {
    this.#frame ??= requestAnimationFrame(() => {
      // An answer is most often a few milliseconds off, and a frame without it would only hold it up.
      if (this.#computer.owesAnswer) this.#frame = requestAnimationFrame(() => this.#refresh());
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
    const sent = this.core.send<Omit<View, "controls"> & Partial<View>>({ do: "view", ...this.#plotArea }).json;
    const view = { ...sent, controls: (this.#controls = sent.controls ?? this.#controls) };
    this.#show(view);
    this.address.notice(view);
    if (view.ticking) this.#schedule();
  }
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("There is no session.");
  return session;
}
