import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSession } from "../session.ts";
import type { EditorField, ValueOffer } from "../views.ts";
import { FileButton } from "../widgets.tsx";
import { lessonImageOf } from "./images.ts";

interface Props {
  field: EditorField;
  label: string;
  placeholder: string;
  /** It is shown when the field appears. After that the field is left to the typist. */
  text: string;
  onEdit: (text: string) => void;
}

/** A text that grows with its lines, completes live values, and takes images. */
export function EditorText({ field, label, placeholder, text, onEdit }: Props): VNode {
  const session = useSession();
  const area = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [offers, setOffers] = useState<ValueOffer[]>([]);
  const [chosen, setChosen] = useState(0);
  const fitHeight = (): void => {
    const { current } = area;
    // The form must not scroll while the field is briefly at its least height.
    current?.parentElement?.style.setProperty("min-height", `${current.parentElement.offsetHeight}px`);
    current?.style.removeProperty("height");
    current?.style.setProperty("height", `${current.scrollHeight + 2}px`);
    current?.parentElement?.style.removeProperty("min-height");
  };
  useLayoutEffect(() => {
    if (area.current) area.current.value = text;
    fitHeight();
  }, []);
  useLayoutEffect(
    () => document.getElementById(`${listId}-${chosen}`)?.scrollIntoView({ block: "nearest" }),
    [chosen, offers],
  );
  const edited = (): void => {
    if (!area.current) return;
    const { value, selectionStart } = area.current;
    fitHeight();
    onEdit(value);
    setOffers(session.ask({ do: "valueOffers", name: field.id, text: value.slice(0, selectionStart) }));
    setChosen(0);
  };
  const replaceBeforeCursor = (change: (before: string) => string): void => {
    const { current } = area;
    if (!current) return;
    current.focus();
    current.setRangeText(change(current.value.slice(0, current.selectionStart)), 0, current.selectionEnd, "end");
    edited();
    setOffers([]);
  };
  const addImage = async (file: File): Promise<void> => {
    const data = await lessonImageOf(file, session.fixtures.longestImageSide);
    const name = `image.${data.startsWith("/") ? "jpg" : "png"}`;
    const { markdown } = session.ask<{ markdown: string }>({ do: "addImage", name, text: data });
    replaceBeforeCursor((before) => `${before}${before && "\n\n"}${markdown}\n\n`);
  };
  const takeImage = (event: Event, files?: FileList): void => {
    const file = [...(files ?? [])].find(({ type }) => type.startsWith("image/"));
    if (!file || !field.takesImages) return;
    event.preventDefault();
    event.stopPropagation();
    session.attempt(addImage(file));
  };
  // A word processor puts a picture of the copied words beside them.
  const paste = (event: ClipboardEvent): void =>
    takeImage(event, event.clipboardData?.getData("text/plain") ? undefined : event.clipboardData?.files);
  const press = (event: KeyboardEvent): void => {
    const offer = offers[chosen];
    if (!offer || event.isComposing) return;
    if (event.key === "ArrowDown") setChosen((chosen + 1) % offers.length);
    else if (event.key === "ArrowUp") setChosen((chosen + offers.length - 1) % offers.length);
    else if (event.key === "Enter" || event.key === "Tab") replaceBeforeCursor(() => offer.before);
    else if (event.key === "Escape") setOffers([]);
    else return;
    event.preventDefault();
  };
  return (
    <div class="editor-text">
      <textarea
        ref={area}
        name={field.id}
        rows={field.kind === "rows" ? 1 : field.lines}
        aria-label={label}
        placeholder={placeholder}
        aria-autocomplete="list"
        aria-controls={offers.length > 0 ? listId : undefined}
        aria-activedescendant={offers.length > 0 ? `${listId}-${chosen}` : undefined}
        onInput={edited}
        onKeyDown={press}
        onBlur={() => setOffers([])}
        onPaste={paste}
        onDrop={(event) => takeImage(event, event.dataTransfer?.files)}
      />
      {offers.length > 0 && (
        // The field keeps the focus while one of these is pressed.
        <div
          id={listId}
          class="value-offers"
          role="listbox"
          aria-label="Live values"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {offers.map((offer, i) => (
            <div
              id={`${listId}-${i}`}
              class="entry"
              role="option"
              aria-selected={i === chosen}
              onClick={() => replaceBeforeCursor(() => offer.before)}
            >
              {offer.label}
            </div>
          ))}
        </div>
      )}
      {field.takesImages && (
        <FileButton label="Add an image…" accept="image/*" onFile={(file) => session.attempt(addImage(file))} />
      )}
    </div>
  );
}
