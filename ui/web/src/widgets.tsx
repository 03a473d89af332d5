import type { ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fingerSlack } from "./pointer.ts";
import { useSession } from "./session.ts";

export function Icon({ name }: { name: string }): VNode {
  const elements = useSession().fixtures.icons[name] ?? "";
  return <svg class="icon" viewBox="0 0 20 20" aria-hidden="true" dangerouslySetInnerHTML={{ __html: elements }} />;
}

interface ToolProps {
  icon: string;
  label: string;
  /** Whether the label shows beside the icon, where there is room. */
  named?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick: () => void;
}

/** It keeps the focus when it becomes disabled, so that the keyboard is not lost. */
export function Tool({ icon, label, named, pressed, disabled, onClick, ...rest }: ToolProps): VNode {
  return (
    <button
      type="button"
      class={`tool ${rest.class ?? ""}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
      {named && <span class="name">{label}</span>}
    </button>
  );
}

interface SliderProps {
  label: string;
  valueText: string;
  position: number;
  steps: number;
  onSlide: (position: number) => void;
}

/** A whole drag is one gesture, and nothing moves the slider under the hand. */
export function Slider({ label, valueText, position, steps, onSlide }: SliderProps): VNode {
  const session = useSession();
  const input = useRef<HTMLInputElement>(null);
  const [held, setHeld] = useState(false);
  const show = (at: number): void => {
    input.current?.style.setProperty("--share", String(at / Math.max(1, steps)));
    if (input.current) input.current.valueAsNumber = at;
  };
  useLayoutEffect(() => (held ? undefined : show(position)));
  // A browser moves the slider under a finger before it knows whether that finger scrolls. So the move waits until
  // the finger has gone sideways, or has been lifted where it landed.
  const finger = useRef<{ asked?: number } | undefined>(undefined);
  const hold = (start: PointerEvent): void => {
    const done = new AbortController();
    const { signal } = done;
    const isSideways = (event: PointerEvent): boolean =>
      Math.abs(event.clientX - start.clientX) > Math.max(fingerSlack, Math.abs(event.clientY - start.clientY));
    const isStill = (event: PointerEvent): boolean => Math.abs(event.clientY - start.clientY) <= fingerSlack;
    const takeFinger = (): void => {
      const asked = finger.current?.asked;
      finger.current = undefined;
      if (asked !== undefined) slide(asked);
    };
    const release = (event: PointerEvent): void => {
      if (event.type === "pointerup" && isStill(event)) takeFinger();
      done.abort();
      setHeld(false);
      session.send({ do: "drag", on: false });
    };
    finger.current = start.pointerType === "touch" ? {} : undefined;
    addEventListener("pointermove", (event) => isSideways(event) && takeFinger(), { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
    setHeld(true);
    session.send({ do: "drag", on: true });
  };
  const follow = (at: number): void => {
    if (!finger.current) return slide(at);
    finger.current.asked = at;
    show(position);
  };
  const slide = (at: number): void => {
    show(at);
    onSlide(at);
  };
  const stride = (event: KeyboardEvent): void => {
    const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (way === undefined || event.altKey || !input.current) return;
    event.preventDefault();
    slide(Math.min(steps, Math.max(0, input.current.valueAsNumber + way * Math.max(1, Math.floor(steps / 100)))));
  };
  return (
    <input
      ref={input}
      type="range"
      min={0}
      max={steps}
      disabled={steps === 0}
      aria-label={label}
      aria-valuetext={valueText}
      onPointerDown={hold}
      onKeyDown={stride}
      onTouchEnd={() => setTimeout(() => (finger.current = undefined))}
      onInput={(event) => follow(event.currentTarget.valueAsNumber)}
    />
  );
}

interface FieldProps {
  label: string;
  text: string;
  /** False if it was refused. It then stays in the field, marked, until it is corrected or the value changes. */
  onCommit: (typed: string) => boolean;
}

export function Field({ label, text, onCommit }: FieldProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const session = useSession();
  const committed = useRef<string | undefined>(undefined);
  const [refused, setRefused] = useState(false);
  const restore = (): void => {
    if (input.current) input.current.value = text;
    setRefused(false);
  };
  useLayoutEffect(restore, [text]);
  const commit = (typed: string): void => {
    committed.current = onCommit(typed) ? typed : undefined;
    setRefused(committed.current === undefined);
  };
  // The browser's own undo would change the text and leave the scene as it is.
  const press = (event: KeyboardEvent): void => {
    const command = historyCommandOf(event);
    if (command) event.preventDefault();
    if (event.key === "Escape" || (command && ![text, committed.current].includes(input.current?.value))) restore();
    else if (command) session.send({ do: "key", name: command });
  };
  return (
    <input
      ref={input}
      type="text"
      aria-label={label}
      aria-invalid={refused}
      style={/^\d{4}-/.test(text) ? "min-width:7.5em" : ""}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      onChange={(event) => commit(event.currentTarget.value)}
      onKeyDown={press}
    />
  );
}

export function Dialog({
  title,
  isWide,
  onClose,
  children,
}: {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={isWide ? "wide" : undefined}
      aria-labelledby={id}
      onCancel={onClose}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <div class="sheet">
        <div class="row">
          <h2 id={id}>{title}</h2>
          <Tool icon="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** A preview's main button. Once it can be pressed, it takes the focus from Close, so that Enter accepts the preview. */
export function AcceptButton({
  label,
  isReady,
  onClick,
}: {
  label: string;
  isReady: boolean;
  onClick: () => void;
}): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isReady && document.activeElement?.matches('dialog [aria-label="Close"]')) button.current?.focus();
  }, [isReady]);
  return (
    <button ref={button} class="push primary" disabled={!isReady} onClick={onClick}>
      {label}
    </button>
  );
}

interface FileButtonProps {
  label: string;
  accept: string;
  disabled?: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ label, accept, disabled, onFile }: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    // Emptied, the input can take the same file again.
    currentTarget.value = "";
    if (file) onFile(file);
  };
  return (
    <>
      <button type="button" class="push" disabled={disabled} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden accept={accept} onChange={take} />
    </>
  );
}

/** For a field that shows `text` whenever that changes, and is otherwise left to the typist. */
export function useShownText<T extends { value: string }>(text: string): RefObject<T | null> {
  const field = useRef<T>(null);
  useLayoutEffect(() => {
    if (field.current && field.current.value.trim() !== text.trim()) field.current.value = text;
  }, [text]);
  return field;
}

/** The key of undo or of redo, if the event means one of them. */
function historyCommandOf(event: KeyboardEvent): string | undefined {
  if (!event.ctrlKey && !event.metaKey) return undefined;
  return { z: event.shiftKey ? "Ctrl+Y" : "Ctrl+Z", y: "Ctrl+Y" }[event.key.toLowerCase()];
}

export function useMedia(query: string): boolean {
  const [, redraw] = useState(0);
  useEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => redraw((count) => count + 1);
    return () => (list.onchange = null);
  }, [query]);
  return matchMedia(query).matches;
}

/** Listens for as long as the component lives, always with its newest handler. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  name: K,
  handler: (event: WindowEventMap[K]) => void,
): void {
  const newest = useRef(handler);
  newest.current = handler;
  useLayoutEffect(() => {
    const done = new AbortController();
    addEventListener(name, (event) => newest.current(event), { signal: done.signal });
    return () => done.abort();
  }, [name]);
}

/** Whether the key is meant for a field or a dialog, and not for the page. */
export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.closest("input[type=text], input[type=search], textarea, select, dialog") !== null;
