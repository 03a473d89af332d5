import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useSession } from "./session.ts";
import type { PresenterTools } from "./views.ts";
import { useWindowEvent } from "./widgets.tsx";

/** While presenting: the whole screen, and the pen, the spotlight and blanking. */
export function PresenterOverlay({ tools }: { tools: PresenterTools }): VNode {
  const session = useSession();
  const tool = (["blank", "pen", "spotlight"] as const).find((name) => tools[name]);
  const [strokes, setStrokes] = useState<string[]>([]);
  const [[x, y], setPointer] = useState([innerWidth / 2, innerHeight / 2]);
  const stop = (): void => void session.send({ do: "stopPresenting" });

  useEffect(() => {
    // A frame may forbid it, and presenting then fills the frame.
    if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
    document.onfullscreenchange = () => document.fullscreenElement ?? stop();
    return () => {
      document.onfullscreenchange = null;
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
  useEffect(() => setStrokes([]), [tools.erasures]);
  useWindowEvent("pointermove", (event) => tool === "spotlight" && setPointer([event.clientX, event.clientY]));
  // A control that was set by hand gives up the focus, or it would take the clicker's arrow keys for itself.
  const byPointer = useRef(false);
  const releaseFocus = (controls: string): void => {
    const { activeElement } = document;
    if (byPointer.current && activeElement instanceof HTMLElement && activeElement.matches(controls))
      activeElement.blur();
  };
  useWindowEvent("pointerdown", () => (byPointer.current = true));
  useWindowEvent("keyup", (event) => (byPointer.current &&= event.key !== "Tab"));
  useWindowEvent("pointerup", () => setTimeout(releaseFocus, 0, "input[type=range]"));
  useWindowEvent("change", () => releaseFocus(".control :is(select, input:not([type=range]))"));
  const draw = (event: PointerEvent): void => {
    if (tool !== "pen" || event.buttons === 0) return;
    const at = `${event.clientX} ${event.clientY}`;
    setStrokes((all) => [...all, event.type === "pointerdown" || all.length === 0 ? `M${at}h0` : `L${at}`]);
  };
  return (
    <svg
      class={`stage ${tool ?? ""}`}
      style={`--x:${x}px;--y:${y}px`}
      aria-hidden="true"
      onPointerDown={draw}
      onPointerMove={draw}
    >
      <path d={strokes.join("")} />
    </svg>
  );
}
