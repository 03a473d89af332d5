import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Panel, View } from "./views.ts";
import { followPointer, type Gesture } from "./pointer.ts";
import { useSession } from "./session.ts";
import { canvasSurface } from "./surface.ts";
import { isTyping, Tool, useMedia, useWindowEvent } from "./widgets.tsx";

function Plot({ panel, openMenu }: { panel: Panel; openMenu: (name: string) => void }): VNode {
  const session = useSession();
  const canvas = useRef<HTMLCanvasElement>(null);
  const plot = useRef<HTMLDivElement>(null);
  const id = useId();
  const { name } = panel;
  const [left, top, width, height] = panel.area;
  useMedia(`(resolution: ${devicePixelRatio}dppx)`);

  const gesture: Gesture = (kind, details) => {
    const { cursor, asks } = session.core.send<{ cursor?: string; asks?: boolean }>({
      do: "gesture",
      name,
      kind,
      ...details,
    }).json;
    plot.current?.style.setProperty("cursor", cursor ?? "");
    return asks === true;
  };

  useLayoutEffect(() => {
    if (canvas.current)
      session.core.paint({ do: "paint", name }, canvasSurface(canvas.current, width, height, devicePixelRatio));
  }, [panel.revision, devicePixelRatio]);

  useLayoutEffect(() => {
    const done = new AbortController();
    if (plot.current) followPointer(plot.current, gesture, () => openMenu(name), done.signal);
    return () => done.abort();
  }, []);

  // These act on the plot under the pointer, wherever the focus is.
  useWindowEvent("keydown", (event) => {
    if (!plot.current?.matches(":hover") || isTyping(event)) return;
    if (event.key === "Delete" || event.key === "Backspace") gesture("key", { key: event.key });
    if (event.key === " " && !(event.target instanceof HTMLButtonElement && event.target.matches(":focus-visible"))) {
      event.preventDefault();
      gesture("pan", { on: true });
    }
  });
  useWindowEvent("keyup", (event) => event.key === " " && gesture("pan", { on: false }));

  const byKeyboard = useRef(false);
  const focus = (on: boolean): void => void gesture("focus", { on: (byKeyboard.current = on) });
  // It first completes the number of a step that a presenter has typed.
  const pressEnter = (): void => {
    if (!session.send({ do: "key", name: "Enter" })) session.run("fill", name);
  };
  const press = (event: KeyboardEvent): void => {
    // A presenter who has clicked on a plot still means the arrows as a clicker's.
    const clicker =
      event.key.startsWith("Arrow") && !byKeyboard.current && plot.current?.closest(".presenting, .figure");
    if (event.ctrlKey || event.metaKey || event.altKey || clicker) return;

    if (event.key === "Enter") pressEnter();
    else if (event.key === "ContextMenu") openMenu(name);
    else if (/^(Arrow\w+|[-+=ng])$/.test(event.key)) gesture("key", { key: event.key });
    else return;
    event.preventDefault();
  };

  return (
    <div class="panel" data-name={name} style={`left:${left}px;top:${top}px;width:${width}px;height:${height}px`}>
      <div
        ref={plot}
        class="plot"
        role="application"
        aria-roledescription="plot"
        tabIndex={0}
        aria-label={panel.title || panel.slot}
        aria-describedby={id}
        onKeyDown={press}
        onFocus={(event) => focus(event.currentTarget.matches(":focus-visible"))}
        onBlur={() => focus(false)}
      >
        <canvas ref={canvas} aria-hidden="true" />
      </div>
      <p id={id} class="unseen">
        {panel.description}
      </p>
      <Tool icon="more" label={`Layers and saving: ${panel.title}`} onClick={() => openMenu(name)} />
    </div>
  );
}

/** The room under the words before anyone scrolls. If they leave too little, the reader will scroll them away. */
function visibleHeight(plots: Element, scroller: Element): number {
  const leastUsefulHeight = 260;
  const above = plots.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const room = Math.floor(scroller.clientHeight - above);
  return room >= leastUsefulHeight ? room : scroller.clientHeight;
}

/** As a `column`, the panels stand one under another, and the page scrolls. */
export function Plots({
  view,
  column,
  openMenu,
}: {
  view: View;
  column: boolean;
  openMenu: (name: string) => void;
}): VNode {
  const session = useSession();
  const area = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const plots = area.current;
    const scroller = plots?.closest("main");
    if (!plots || !scroller) return;
    const measure = (): void =>
      session.setPlotArea(plots.offsetWidth, column ? visibleHeight(plots, scroller) : plots.clientHeight, column);
    const observer = new ResizeObserver(measure);
    observer.observe(plots);
    observer.observe(scroller);
    measure();
    return () => observer.disconnect();
  }, [column]);
  const bottom = Math.max(240, ...view.panels.map(({ area: [, top, , height] }) => top + height));
  return (
    <div ref={area} class="plots" aria-busy={!view.settled} style={column ? `height:${bottom}px` : ""}>
      {view.panels.map((panel) => (
        <Plot key={panel.name} panel={panel} openMenu={openMenu} />
      ))}
      <p class="outdated" role="status" style={`box-sizing:border-box;min-height:${view.outdated ? bottom : 0}px`}>
        {view.outdated}
      </p>
    </div>
  );
}
