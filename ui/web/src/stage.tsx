import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useSession } from "./session.ts";
import { isTyping, useWindowEvent } from "./widgets.tsx";

type StageTool = "blank" | "pen" | "spotlight";

const toolKeys: Record<string, StageTool> = { b: "blank", ".": "blank", p: "pen", s: "spotlight" };
const clicks: Record<string, string> = {
  ArrowRight: "forward",
  ArrowDown: "forward",
  PageDown: "forward",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
};

/** While presenting: the whole screen, a clicker's keys, and the pen, the spotlight and blanking. */
export function Stage({ place }: { place: string }): VNode {
  const session = useSession();
  const [tool, setTool] = useState<StageTool>();
  const [strokes, setStrokes] = useState<string[]>([]);
  const [[x, y], setPointer] = useState([innerWidth / 2, innerHeight / 2]);
  const stop = (): void => void session.send({ do: "present", on: false });

  useEffect(() => {
    // A frame may forbid it, and presenting then fills the frame.
    if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
    document.onfullscreenchange = () => document.fullscreenElement ?? stop();
    return () => {
      document.onfullscreenchange = null;
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
  useEffect(() => setStrokes([]), [place]);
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
  useWindowEvent("keydown", (event) => {
    const turnsPage = event.key.startsWith("Page") && !document.querySelector("dialog");
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isTyping(event) && !turnsPage) return;
    const click = clicks[event.key];
    const picked = toolKeys[event.key];
    if (picked) setTool(tool === picked ? undefined : picked);
    else if ((click && tool === "blank") || (event.key === "Escape" && tool)) setTool(undefined);
    else if (click) session.send({ do: click });
    else if (event.key === "Escape") stop();
    else if (event.key === "e") setStrokes([]);
    else if (event.key === "l") session.send({ do: "cover" });
    else return;
    event.preventDefault();
  });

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
