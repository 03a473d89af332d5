import type { Core } from "./core.ts";
import { isFramed } from "./frame.ts";
import type { Bytes } from "./messages.ts";
import type { View } from "./views.ts";
import { decode, deflate, encode, fromBase64, inflate, toBase64 } from "./packing.ts";

const mostSceneBytes = 2_000_000;
const pause = 250;

/** What an entry of the history keeps besides its address, which lacks unused columns and large tables. */
interface Entry {
  /** With every column, if it is small enough. */
  scene?: string;
  /** Otherwise its number in the core, which lasts only for the visit that wrote it. */
  held?: number;
  visit?: number;
}

const tooLarge = "These data are too large for the address";

/** Keeps the state in the address, as #PLACE&theme=NAME&scene=PACKED, and follows it back. */
export class Address {
  #core: Core;
  #seen: Pick<View, "edits" | "place" | "theme"> | undefined;
  #written = "";
  /** The hash that the core has followed. Any other is the reader's own move, which nothing may write over. */
  #followed = "";
  #timer: ReturnType<typeof setTimeout> | undefined;
  #turn = 0;
  #warned = false;
  #visit = performance.timeOrigin;
  /** The edits that the present entry has seen, if its data are too large for its address. */
  #heldEdits: number | undefined;
  /** The theme that the reader chose, if they did. */
  theme = "";

  constructor(core: Core) {
    this.#core = core;
  }

  /** Whether the address is the one that the core has followed. */
  get isCurrent(): boolean {
    return location.hash === this.#followed;
  }

  /** Takes the core to where the address says. */
  async follow(): Promise<void> {
    this.#cancel();
    const { hash } = location;
    const parts = new URLSearchParams("place=" + hash.slice(1));
    let scene: Bytes | undefined;
    let damaged = false;
    try {
      const packed = parts.get("scene");
      scene = packed === null ? undefined : await inflate(fromBase64(packed), "deflate", mostSceneBytes);
    } catch {
      damaged = true;
    }
    if (hash !== location.hash) return;
    this.#cancel();
    this.#followed = hash;
    this.theme = parts.get("theme") ?? this.theme;
    const entry = history.state as Entry | null;
    const held = entry?.visit === this.#visit ? entry.held : undefined;
    const command = { do: "followAddress", place: parts.get("place"), damaged, held };
    this.#core.send(command, entry?.scene ? encode(entry.scene) : scene);
    if (entry?.held !== held && !scene) {
      this.#core.send({ do: "addNotice", text: "Your data were too large to keep across a reload. Open them again." });
    }
    this.#seen = undefined;
    this.#written = (await this.#hash()).hash;
  }

  /** A change is written once the reader has paused. */
  notice(view: View): void {
    const before = this.#seen;
    this.#seen = view;
    const busy = view.dragging || view.transport?.playsTimeline === true;
    if (before && (before.edits !== view.edits || before.theme !== view.theme || (this.#timer && busy))) {
      this.#cancel();
      const moved = before.place !== view.place;
      // In a frame, Back belongs to the page around it.
      this.#timer = setTimeout(() => void this.#write(!isFramed()), moved ? 0 : pause);
    }
  }

  /** A link to the present state. Throws if the data are too large for one. */
  async link(): Promise<string> {
    const { link, fits } = await this.#write(!isFramed());
    if (!fits) throw new Error(`${tooLarge}, so no link was copied. Use "Save the scene", and send that file.`);
    return link;
  }

  async #write(asNewEntry: boolean): Promise<{ link: string; fits: boolean }> {
    const turn = this.#cancel();
    const { hash, fits } = await this.#hash();
    const link = location.href.replace(/#.*|$/, () => hash);
    const edits = fits ? undefined : this.#seen?.edits;
    if (turn === this.#turn && (hash !== this.#written || edits !== this.#heldEdits) && this.isCurrent) {
      this.#written = hash;
      this.#heldEdits = edits;
      try {
        history[asNewEntry ? "pushState" : "replaceState"](this.#entry(), "", link);
        this.#followed = location.hash;
      } catch {
        // A sandboxed frame has no address of its own to write to.
      }
    }
    return { link, fits };
  }

  /** Null if the address says it all. */
  #entry(): Entry | null {
    const { json, bytes } = this.#core.send<{ fits: boolean }>({ do: "address", on: false });
    if (json.fits) return bytes.length > 0 ? { scene: decode(bytes) } : null;
    return { held: this.#core.send<{ held: number }>({ do: "holdScene" }).json.held, visit: this.#visit };
  }

  #cancel(): number {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return ++this.#turn;
  }

  async #hash(): Promise<{ hash: string; fits: boolean }> {
    const { json, bytes } = this.#core.send<{ place: string; fits: boolean }>({ do: "address", on: true });
    if (!json.fits && !this.#warned) {
      const text = `${tooLarge}, so a link or a reload leaves them out. Save the scene to keep them.`;
      this.#core.send({ do: "addNotice", text });
    }
    this.#warned = !json.fits;
    const theme = this.theme && `&theme=${encodeURIComponent(this.theme)}`;
    const scene = bytes.length > 0 ? `&scene=${toBase64(await deflate(bytes))}` : "";
    return { hash: `#${json.place}${theme}${scene}`, fits: json.fits };
  }
}
