import type { VNode } from "preact";

import { openTestRows, savePredictions } from "./files.ts";
import { readFolder, savePicturePredictions } from "./pictures.ts";
import { PicturesDialog } from "./pictures_dialog.tsx";
import { openFile, pasteTable } from "./services.tsx";
import { pickers, type Shell } from "./shell.ts";
import { MarksDialog } from "./studio/marks_dialog.tsx";
import { isTyping, useWindowEvent } from "./widgets.tsx";

const tables = ".csv,.tsv,.txt,.dat,.xlsx";

/** The ways in for the reader's files: hidden inputs that the commands click, dropping, and pasting. */
export function FilePickers({ shell }: { shell: Shell }): VNode {
  const { session, view } = shell;

  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) session.attempt(openFile(shell, file));
  });
  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A single line is no table, and is more likely to have been pasted by accident.
    if (!isTyping(event) && view.takesTables && !view.step && text.trim().includes("\n")) pasteTable(shell, text);
  });

  /** Without `accept`, it asks for a folder. */
  const picker = (id: string, accept: string | null, use: (first: File, all: File[]) => Promise<void>): VNode => (
    <input
      id={id}
      type="file"
      hidden
      {...(accept === null ? { webkitdirectory: true } : { accept })}
      onChange={({ currentTarget }) => {
        const files = [...(currentTarget.files ?? [])];
        // Emptied, the input can take the same file again.
        if (files[0]) session.attempt(use(files[0], files).finally(() => (currentTarget.value = "")));
      }}
    />
  );
  const previewFolder = (_: File, files: File[]): Promise<void> => {
    const reading = readFolder(session, files);
    shell.show((_, close) => <PicturesDialog reading={reading} onClose={close} />);
    return Promise.resolve();
  };
  const mark = (_: File, files: File[]): Promise<void> => {
    shell.show((_, close) => <MarksDialog files={files} onClose={close} />);
    return Promise.resolve();
  };
  const openable = view.takesPictures ? ".png,.jpg,.jpeg,.npz" : tables;
  return (
    <>
      {picker(pickers.file, `${openable},.credence`, (file) => openFile(shell, file))}
      {view.takesFolders
        ? picker(pickers.newRows, null, (_, files) => savePicturePredictions(session, files))
        : picker(pickers.newRows, tables, (file) => savePredictions(session, file))}
      {picker(pickers.testRows, tables, (file) => openTestRows(session, file))}
      {picker(pickers.folder, null, previewFolder)}
      {session.content.isStudio && picker(pickers.handIns, null, mark)}
    </>
  );
}
