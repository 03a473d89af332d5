import type { VNode } from "preact";
import type { Session } from "./session.ts";
import type { ServiceRequest, View } from "./views.ts";

/** Renders an open dialog, anew for each view. */
export type DialogRenderer = (view: View, close: () => void) => VNode | undefined;

/** What a service may use. */
export interface Shell {
  session: Session;
  view: View;
  show: (dialog: DialogRenderer) => void;
  showNotes: (screen: Window | null) => void;
}

/** The ids of the hidden inputs that ask for files. */
export const pickers = {
  file: "file",
  newRows: "new-rows",
  testRows: "test-rows",
  folder: "folder",
  handIns: "hand-ins",
};

export const pick = (id: string) => (): void => document.getElementById(id)?.click();

export type Service = (shell: Shell, request: ServiceRequest) => void;
