// A sandboxed frame may neither submit a form nor call confirm() or prompt(). These parts work without them.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "./widgets.tsx";

interface FormProps {
  class: string;
  onSubmit: (form: HTMLFormElement) => void;
  children: ComponentChildren;
}

/** Its submit button, and Enter in one of its inputs, call `onSubmit` directly. */
export function Form({ onSubmit, children, ...rest }: FormProps): VNode {
  const submitIf = (wanted: boolean, event: Event): void => {
    if (!wanted || event.defaultPrevented) return;
    event.preventDefault();
    onSubmit(event.currentTarget as HTMLFormElement);
  };
  return (
    <form
      class={rest.class}
      onClick={(event) => submitIf(event.target instanceof HTMLButtonElement && event.target.type === "submit", event)}
      onKeyDown={(event) =>
        submitIf(event.key === "Enter" && !event.isComposing && event.target instanceof HTMLInputElement, event)
      }
    >
      {children}
    </form>
  );
}

interface DiscardProps {
  question: string;
  onDiscard: () => void;
  onClose: () => void;
}

export function DiscardDialog({ question, onDiscard, onClose }: DiscardProps): VNode {
  const discard = (): void => {
    onClose();
    onDiscard();
  };
  return (
    <Dialog title="Are you sure?" onClose={onClose}>
      <p>{question}</p>
      <div class="buttons">
        <button class="push" onClick={onClose}>
          Cancel
        </button>
        <button class="push" onClick={discard}>
          Discard
        </button>
      </div>
    </Dialog>
  );
}

/** Text to copy by its button, or by hand where the browser forbids that. */
export function TextToCopy({ label, text, rows = 3 }: { label: string; text: string; rows?: number }): VNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    area.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("The text is selected. Copy it with Ctrl+C, or with your device's Copy command.");
    }
  };
  return (
    <div class="to-copy">
      <textarea ref={area} rows={rows} readOnly aria-label={label} value={text} />
      <button class="push" onClick={() => void copy()}>
        Copy
      </button>
      <span class="note" role="status">
        {outcome}
      </span>
    </div>
  );
}
