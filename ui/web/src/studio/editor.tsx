import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CommandButton } from "../commands.tsx";
import { fingerSlack } from "../pointer.ts";
import { useSession } from "../session.ts";
import type { EditorView } from "../views.ts";
import { Tool } from "../widgets.tsx";
import type { StorageState } from "./drafts.ts";
import { LabelledField } from "./editor_fields.tsx";

/** Calls `move` until the pointer is lifted, and then `end`, which is told whether the browser took the pointer over. */
function followDrag(move: (event: PointerEvent) => void, end?: (isCancelled: boolean) => void): void {
  const done = new AbortController();
  const finish = ({ type }: PointerEvent): void => {
    done.abort();
    end?.(type === "pointercancel");
  };
  addEventListener("pointermove", move, { signal: done.signal });
  addEventListener("pointerup", finish, { signal: done.signal });
  addEventListener("pointercancel", finish, { signal: done.signal });
}

/** A mouse drags a step by any part, and a finger by its grip. */
function StepList({ steps, selected }: EditorView): VNode {
  const session = useSession();
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  useLayoutEffect(
    () => list.current?.children[selected]?.scrollIntoView({ block: "nearest" }),
    [selected, steps.length],
  );
  const hold = (from: number, start: PointerEvent): void => {
    if (start.button !== 0) return;
    let to = from;
    const move = ({ clientY }: PointerEvent): void => {
      if (to === from && Math.abs(clientY - start.clientY) < fingerSlack) return;
      const rows = [...(list.current?.children ?? [])];
      to = Math.max(
        0,
        rows.findLastIndex((row) => row.getBoundingClientRect().top <= clientY),
      );
      rows[to]?.scrollIntoView({ block: "nearest" });
      setDrag({ from, to });
    };
    followDrag(move, (isCancelled) => {
      setDrag(undefined);
      if (!isCancelled) session.send({ do: "moveStep", from, to });
    });
  };
  const markOf = (index: number): string => {
    if (drag?.to !== index || drag.from === index) return "";
    return drag.from < index ? "drops-below" : "drops-above";
  };
  return (
    <ol ref={list} class="step-list" aria-label="The lesson's steps">
      {steps.map((words, index) => (
        <li key={index} class={markOf(index)} onPointerDown={(event) => hold(index, event)}>
          <button
            class="entry"
            aria-current={index === selected ? "step" : undefined}
            onClick={() => session.send({ do: "selectStep", index })}
          >
            {words}
          </button>
          <span class="grip" aria-hidden="true" />
        </li>
      ))}
    </ol>
  );
}

function WidthGrip({ width }: { width: number }): VNode {
  const session = useSession();
  const resize = (wanted: number): void => void session.send({ do: "setEditorWidth", width: wanted });
  const hold = (start: PointerEvent): void => {
    start.preventDefault();
    followDrag(({ clientX }) => resize(width + clientX - start.clientX));
  };
  const press = ({ key }: KeyboardEvent): void => resize(width + ({ ArrowLeft: -20, ArrowRight: 20 }[key] ?? 0));
  return (
    <div
      class="width-grip"
      role="separator"
      aria-orientation="vertical"
      aria-label="The editor's width"
      aria-valuenow={width}
      aria-valuemax={innerWidth}
      tabIndex={0}
      onPointerDown={hold}
      onKeyDown={press}
    />
  );
}

interface Props {
  editor: EditorView;
  /** 0 if it takes the page's. */
  width: number;
  storage: StorageState;
}

export function Editor({ editor, width, storage }: Props): VNode {
  const session = useSession();
  return (
    <section class="editor" aria-label="Lesson editor" style={width > 0 ? `width:${width}px` : ""}>
      <div class="row">
        <h2 class="heading">Lesson editor</h2>
        <Tool icon="close" label="Close the editor" onClick={() => session.run("editor")} />
      </div>
      <div class="editor-buttons">
        {editor.buttons.map((command) => (
          <CommandButton key={command.id} command={command} />
        ))}
      </div>
      <StepList {...editor} />
      <div class="buttons" role="group" aria-label="Parts of the step">
        {editor.tabs.map((name, index) => (
          <button
            key={name}
            class="chip"
            aria-pressed={index === editor.tab}
            onClick={() => session.send({ do: "showTab", index })}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={editor.refills} class="editor-fields">
        {editor.fields.map((field) => (
          <LabelledField key={field.id} field={field} />
        ))}
      </div>
      <p class={`lines editor-message message ${editor.isFault ? "error" : "note"}`} role="status" tabIndex={0}>
        {editor.message}
      </p>
      <p
        class={`editor-storage message ${storage.isFault ? "error" : "note"}`}
        role={storage.isFault ? "alert" : undefined}
      >
        {storage.words}
      </p>
      {width > 0 && <WidthGrip width={width} />}
    </section>
  );
}
