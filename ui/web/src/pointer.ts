import { isFramed } from "./frame.ts";

/** Sends one event to a plot's gestures. The reply says whether it grabs something, or asks for the menu. */
export type Gesture = (kind: string, details?: Record<string, unknown>) => boolean;

interface Place {
  x: number;
  y: number;
}

const distance = (a: Place, b: Place): number => Math.hypot(a.x - b.x, a.y - b.y);
/** A finger moves this far before it counts as moving. */
export const fingerSlack = 8;
const longPress = 550;
/** What one notch of a wheel does to the axes. */
const notch = 0.85;
const buttons = { primary: 0, middle: 1, secondary: 2 };

/**
 * Fingers, as a mouse. A tap is a click and a long press a right click; two fingers zoom or pan. A finger that lands on
 * nothing and then moves is scrolling, and presses nothing. It drags a handle as tall as the plot only sideways.
 */
class Fingers {
  #gesture: Gesture;
  #openMenu: () => void;
  #now = new Map<number, Place>();
  #start: Place[] = [];
  #mode: "none" | "waiting" | "holding" | "dragging" | "pair" | "zooming" | "panning" = "none";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(gesture: Gesture, openMenu: () => void) {
    this.#gesture = (kind, details) => gesture(kind, { ...details, touch: true });
    this.#openMenu = openMenu;
  }

  get keepsFromScrolling(): boolean {
    return this.#mode === "holding" || this.#now.size > 1;
  }

  down(id: number, at: Place): void {
    this.#start = [...this.#now.set(id, at).values()];
    this.#become(this.#now.size > 1 ? "pair" : this.#gesture("grabs", { ...at }) ? "holding" : "waiting");
    if (this.#mode === "pair") {
      this.#gesture("release");
      return;
    }
    this.#timer = setTimeout(() => {
      this.#become("none");
      if (this.#gesture("press", { ...at, button: buttons.secondary })) this.#openMenu();
    }, longPress);
  }

  move(id: number, at: Place): void {
    const [start, otherStart] = this.#start;
    if (!this.#now.has(id) || !start) return;
    const [first, second] = this.#now.set(id, at).values();
    if (first && second && otherStart) {
      this.#movePair([start, otherStart], [first, second]);
      return;
    }
    if ((this.#mode === "waiting" || this.#mode === "holding") && distance(at, start) > fingerSlack) {
      const sideways = Math.abs(at.x - start.x) > Math.abs(at.y - start.y);
      const drags = this.#mode === "holding" || (sideways && this.#gesture("slides", { ...start }));
      this.#become(drags ? "dragging" : "none");
      if (drags) this.#gesture("press", { ...start });
    }
    if (this.#mode === "dragging") this.#gesture("move", { ...at });
  }

  up(id: number, cancelled: boolean): void {
    if (!cancelled && (this.#mode === "waiting" || this.#mode === "holding"))
      this.#gesture("press", { ...this.#start[0] });
    this.#now.delete(id);
    this.#become("none");
    this.#gesture("release");
    this.#gesture("leave");
  }

  #movePair([a, b]: [Place, Place], [c, d]: [Place, Place]): void {
    const before = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    const middle = { x: (c.x + d.x) / 2, y: (c.y + d.y) / 2 };
    if (this.#mode === "pair" && Math.abs(distance(c, d) - distance(a, b)) > 3 * fingerSlack) {
      this.#become("zooming");
    } else if (this.#mode === "pair" && distance(before, middle) > 2 * fingerSlack) {
      this.#become("panning");
      this.#gesture("press", { ...before, button: buttons.middle });
    }
    if (this.#mode === "panning") this.#gesture("move", middle);
    if (this.#mode === "zooming") {
      this.#gesture("wheel", {
        ...middle,
        notches: Math.log((1 + distance(a, b)) / (1 + distance(c, d))) / Math.log(notch),
      });
      this.#start = [c, d];
    }
  }

  #become(mode: "none" | "waiting" | "holding" | "dragging" | "pair" | "zooming" | "panning"): void {
    clearTimeout(this.#timer);
    this.#mode = mode;
  }
}

/** Passes the element's mouse, pen and touch events on, until the signal says to stop. */
export function followPointer(element: HTMLElement, gesture: Gesture, openMenu: () => void, signal: AbortSignal): void {
  const on = <K extends keyof HTMLElementEventMap>(name: K, handler: (event: HTMLElementEventMap[K]) => void): void =>
    element.addEventListener(name, handler, { signal, passive: false });
  const placeOf = (event: MouseEvent): Place => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const fingers = new Fingers(gesture, openMenu);
  const isFinger = (event: PointerEvent): boolean => event.pointerType === "touch";

  on("pointerdown", (event) => {
    if (isFinger(event)) return fingers.down(event.pointerId, placeOf(event));
    if (event.button > buttons.secondary) return;
    element.setPointerCapture(event.pointerId);
    if (gesture("press", { ...placeOf(event), button: event.button, shift: event.shiftKey })) openMenu();
  });
  on("pointermove", (event) =>
    isFinger(event) ? fingers.move(event.pointerId, placeOf(event)) : gesture("move", { ...placeOf(event) }),
  );
  on("pointerup", (event) => {
    if (isFinger(event)) return fingers.up(event.pointerId, false);
    gesture("release");
    gesture("move", { ...placeOf(event) });
  });
  on("pointercancel", (event) => (isFinger(event) ? fingers.up(event.pointerId, true) : gesture("release")));
  on("pointerleave", (event) => isFinger(event) || gesture("leave"));
  on("touchstart", (event) => fingers.keepsFromScrolling && event.cancelable && event.preventDefault());
  on("dblclick", (event) => gesture("double", { ...placeOf(event) }));
  on("contextmenu", (event) => event.preventDefault());
  on("mousedown", (event) => event.button === buttons.middle && event.preventDefault());
  on("wheel", (event) => {
    // Where the panels or a host page can scroll, the wheel does that.
    const overflows = (area: Element | null): boolean => area !== null && area.scrollHeight > area.clientHeight + 1;
    const scrolls =
      isFramed() ||
      element.closest(".column") ||
      overflows(element.closest("main")) ||
      overflows(element.closest(".plots"));
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    gesture("wheel", { ...placeOf(event), notches: Math.max(-3, Math.min(3, -pixels / 100)) });
  });
}
