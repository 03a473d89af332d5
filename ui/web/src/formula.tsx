import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Control, FormulaReply } from "./views.ts";
import { useSession } from "./session.ts";
import { Tool } from "./widgets.tsx";

/** A formula that is fitted as it is typed, with its fault beneath it, and the columns that complete or build it. */
export function FormulaControl({ control }: { control: Control }): VNode {
  const { name, label, text, options, offersColumns, isProgram, canBeReset } = control;
  const session = useSession();
  const editor = useRef<HTMLTextAreaElement>(null);
  const pause = useRef<number>(undefined);
  const taken = useRef<string>(undefined);
  const [mode, setMode] = useState(session.fixtures.columnModes[0]?.name);
  const [help, setHelp] = useState<FormulaReply>();
  const [fault, setFault] = useState("");
  const [unfinished, setUnfinished] = useState("");

  const ask = (checks: boolean, offer?: string): FormulaReply => {
    const { value = "", selectionEnd = 0 } = editor.current ?? {};
    const [before, after] = [value.slice(0, selectionEnd), value.slice(selectionEnd)];
    const reply = session.core.send<FormulaReply>({ do: "formula", name, before, after, offer, mode, on: checks }).json;
    setHelp(reply);
    return reply;
  };
  const show = (before: string, after = ""): void => {
    if (!editor.current) return;
    editor.current.value = before + after;
    editor.current.setSelectionRange(before.length, before.length);
  };
  /** Several "type" commands in a row are one step of Undo. */
  const take = ({ before, after }: FormulaReply, command: "set" | "type"): void => {
    setUnfinished("");
    session.send({ do: command, name, text: (taken.current = (before + after).trim()) });
  };
  const submit = (offer?: string): void => {
    clearTimeout(pause.current);
    const reply = ask(true, offer);
    if (offer !== undefined) show(reply.before, reply.after);
    setFault(reply.fault);
    if (!reply.fault) take(reply, "set");
  };
  /** Shows the scene's text, and keeps whatever was typed but not yet taken. */
  const restore = (): void => {
    clearTimeout(pause.current);
    const typed = editor.current?.value ?? "";
    if (!["", taken.current?.trim(), text].includes(typed.trim())) setUnfinished(typed);
    show((taken.current = text));
    setFault("");
    ask(false);
  };
  useLayoutEffect(
    () => (taken.current === text ? void ask(false) : restore()),
    [text, options.map((option) => option.name).join()],
  );
  useEffect(() => () => clearTimeout(pause.current), []);

  const type = (): void => {
    clearTimeout(pause.current);
    const reply = ask(false).followsEachKey ? ask(true) : undefined;
    if (reply && !reply.fault) {
      setFault("");
      take(reply, "type");
    } else {
      pause.current = window.setTimeout(submit, 250);
    }
  };
  const press = (event: KeyboardEvent): void => {
    const completion = event.key === "Tab" && !event.shiftKey ? ask(false) : undefined;
    if (event.key === "Escape" && !isProgram) restore();
    else if (event.key === "Enter" && !isProgram) submit();
    else if (completion?.completes) submit(completion.offers[0]?.name);
    else return;
    event.preventDefault();
  };
  const reset = (): void => {
    restore();
    session.send({ do: "reset", name });
  };
  const resume = (): void => {
    editor.current?.focus();
    setUnfinished("");
    show(unfinished);
    submit();
  };
  return (
    <>
      <div class="row">
        <span class="label">{label}</span>
        {canBeReset && <Tool icon="reset" label={`Reset ${label}`} onClick={reset} />}
      </div>
      <div class={isProgram ? "program" : ""}>
        {isProgram && (
          <pre aria-hidden="true">
            {help?.highlights.map((part, i) => (
              <span key={i} class={`is-${part.name}`}>
                {part.label}
              </span>
            ))}
            {"\n"}
          </pre>
        )}
        <textarea
          ref={editor}
          rows={3}
          aria-label={label}
          aria-invalid={fault !== ""}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={type}
          onKeyDown={press}
          onKeyUp={() => ask(false)}
          onClick={() => ask(false)}
        />
      </div>
      <div class="thumbnails">
        {(offersColumns ? session.fixtures.columnModes : []).map((each) => (
          <button
            key={each.name}
            class="chip"
            title={each.help}
            aria-pressed={mode === each.name}
            onClick={() => setMode(each.name)}
          >
            {each.label}
          </button>
        ))}
      </div>
      <div class="offers" role="group" aria-label={offersColumns ? "Columns" : "Examples"}>
        {help?.offers.map((offer) => (
          <button key={offer.name} class="push" title={offer.label} onClick={() => submit(offer.name)}>
            {offer.label}
          </button>
        ))}
      </div>
      <p class={fault ? "message error" : "message"} role="status">
        {fault}
      </p>
      {unfinished && (
        <button class="push" onClick={resume}>
          {session.fixtures.unfinishedLabel}
        </button>
      )}
    </>
  );
}
