// What only a browser can do for the application's commands. A command whose service is not here is left out.

import { About, FigureOptions, Help, LinkDialog, Overview } from "./dialogs.tsx";
import { openSaved, save, saveOutput, savePanel, saveResults } from "./files.ts";
import { DiscardDialog } from "./forms.tsx";
import { Guide } from "./guide.tsx";
import { readArchive } from "./picture_archive.ts";
import { isPicture, openPicture } from "./pictures.ts";
import { PicturesDialog } from "./pictures_dialog.tsx";
import { pick, pickers, type Service, type Shell } from "./shell.ts";
import { PasteDialog, TableDialog } from "./table_dialog.tsx";

function showTable({ show }: Shell, file: File, rules: Record<string, string> = {}): void {
  show((view, close) => <TableDialog file={file} lab={view.lab} firstRules={rules} onClose={close} />);
}

export function pasteTable(shell: Shell, text: string): void {
  showTable(shell, new File([text], "the clipboard"));
}

export async function openFile(shell: Shell, file: File): Promise<void> {
  const { session, view } = shell;
  if (view.takesPictures && isPicture(file.name)) return openPicture(session, file);
  if (view.takesPictures && /\.npz$/i.test(file.name)) {
    const reading = readArchive(file);
    return shell.show((_, close) => <PicturesDialog reading={reading} onClose={close} />);
  }
  if (file.name.toLowerCase().endsWith(".credence")) return openSaved(session, file);
  if (!view.takesTables && !session.fixtures.hasCourse) throw new Error("This lab takes no table.");
  showTable(shell, file);
}

async function copyLink({ session, show }: Shell): Promise<void> {
  const link = await session.address.link();
  const contents = session.ask<{ text: string }>({ do: "linkNotices" }).text;
  try {
    await navigator.clipboard.writeText(link);
    session.say(`The link is copied. ${contents}`);
  } catch {
    show((_, close) => <LinkDialog link={link} onClose={close} />);
    session.say(contents && `The link is ready to copy. ${contents}`);
  }
}

async function copyCode({ session, view }: Shell): Promise<void> {
  const code = view.step?.words.insets.find(({ kind }) => kind === "listing")?.text ?? "";
  try {
    await navigator.clipboard.writeText(`${code}\n`);
    session.say("The code is copied.");
  } catch {
    const listing = document.querySelector(".caption .listing");
    if (listing) getSelection()?.selectAllChildren(listing);
    session.say("This site forbids the clipboard. The code is selected, so you can copy it yourself.");
  }
}

function showNotes(shell: Shell): void {
  const screen = window.open("", "_blank", "popup,width=720,height=540");
  if (!screen) shell.session.say("The browser or this site forbids a second window.", true);
  shell.showNotes(screen);
}

function startSearch({ session, view }: Shell): void {
  if (!view.layout.showsNavigator) session.run("labs");
  const focus = (): void => document.querySelector<HTMLInputElement>("nav input")?.focus();
  // The navigator appears with the next frame.
  requestAnimationFrame(() => requestAnimationFrame(focus));
}

const panelSaver =
  (format: string): Service =>
  ({ session, view }, { argument }) =>
    session.attempt(savePanel(session, view, argument, format));

export const services: Record<string, Service> = {
  open: pick(pickers.file),
  open_folder: pick(pickers.folder),
  open_test_rows: pick(pickers.testRows),
  predict: pick(pickers.newRows),
  choose_columns: (shell) => {
    const { lastTable } = shell.session;
    if (lastTable) showTable(shell, lastTable, shell.session.ask({ do: "tableRules" }));
  },
  paste_table: (shell) =>
    shell.show((_, close) => <PasteDialog onPaste={(text) => pasteTable(shell, text)} onClose={close} />),
  save: ({ session, view }) => save(session, `${view.lab}.credence`, session.core.send({ do: "sceneText" }).bytes),
  save_results: ({ session, view }) => session.attempt(saveResults(session, view.lab)),
  save_png: panelSaver("png"),
  save_svg: panelSaver("svg"),
  save_csv: panelSaver("csv"),
  export_output: ({ session }, { argument }) => session.attempt(saveOutput(session, argument)),
  copy_link: (shell) => shell.session.attempt(copyLink(shell)),
  copy_code: (shell) => shell.session.attempt(copyCode(shell)),
  arrange_figure: ({ show }) => show((view, close) => <FigureOptions view={view} onClose={close} />),
  search: startSearch,
  set_theme: ({ session }, { argument }) => session.setTheme(argument),
  show_notes: showNotes,
  show_overview: ({ show }) => show((_, close) => <Overview onClose={close} />),
  show_keys: ({ show }) => show((_, close) => <Help onClose={close} />),
  show_guide: ({ show }) => show((_, close) => <Guide onClose={close} />),
  show_about: ({ show }) => show((_, close) => <About onClose={close} />),
  confirm: ({ session, show }, { question, argument }) =>
    show((_, close) => (
      <DiscardDialog
        question={question}
        onDiscard={() => session.send({ do: "confirmed", name: argument })}
        onClose={close}
      />
    )),
};
