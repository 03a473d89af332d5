import type { Session } from "./session.ts";
import { isTyping } from "./widgets.tsx";

const keyNames: Record<string, string> = { PageDown: "PgDown", PageUp: "PgUp", Escape: "Esc" };

/** As the table of commands spells it: "Ctrl+Shift+Z", "PgDown", "Right" or "{". */
function nameOf(event: KeyboardEvent): string {
  const { key } = event;
  const isLetter = /^[a-z]$/i.test(key);
  // Shift is part of how a symbol is typed.
  const isSymbol = key.length === 1 && !isLetter;
  const parts = [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && !isSymbol && "Shift",
    isLetter ? key.toUpperCase() : (keyNames[key] ?? key.replace("Arrow", "")),
  ];
  return parts.filter(Boolean).join("+");
}

/** Runs the key's command, unless the key is meant for a field, a dialog or a plot. */
export function pressKey(session: Session, event: KeyboardEvent, presenting: boolean): void {
  if (event.key === "Escape") session.send({ do: "putAwayNavigator" });
  // A clicker's page keys work even while a field has the focus.
  const isClicker = presenting && event.key.startsWith("Page") && !document.querySelector("dialog");
  const savesLesson =
    nameOf(event) === "Ctrl+S" && event.target instanceof Element && event.target.closest(".editor") !== null;
  if (event.defaultPrevented || (isTyping(event) && !isClicker && !savesLesson)) return;
  if (session.send({ do: "key", name: nameOf(event) })) event.preventDefault();
}
