import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Controls } from "./controls.tsx";
import { DataTable } from "./data_table.tsx";
import { About, FigureOptions, Help, LinkDialog, type MenuEntry, PageMenu, PanelMenu } from "./dialogs.tsx";
import { openScene, savePredictions } from "./files.ts";
import { DiscardDialog } from "./forms.tsx";
import { Guide } from "./guide.tsx";
import { HomeworkBar } from "./homework.tsx";
import type { View } from "./messages.ts";
import { Navigator } from "./navigator.tsx";
import { SpeakerNotes } from "./notes.tsx";
import { isPicture, openPicture, type Parcel, readArchive, readFolder, savePicturePredictions } from "./pictures.ts";
import { PicturesDialog } from "./pictures_dialog.tsx";
import { Plots } from "./plots.tsx";
import { useSession } from "./session.ts";
import { Stage } from "./stage.tsx";
import { Derivation, StepText } from "./step.tsx";
import { TableDialog } from "./table_dialog.tsx";
import { Metrics, TransportBar } from "./transport.tsx";
import { historyCommandOf, isTyping, Tool, useMedia, useWindowEvent } from "./widgets.tsx";

type OpenDialog =
  | "menu"
  | "figure"
  | "data"
  | "guide"
  | "help"
  | "about"
  | "reset"
  | { link: string }
  | { panel: string }
  | { table: File }
  | { pictures: Promise<Parcel> }
  | null;

const folders = { webkitdirectory: true };

/** The command that a key means anywhere on the page, if any. */
function commandFor(event: KeyboardEvent, view: View): string | undefined {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return historyCommandOf(event);
  if (event.altKey || view.presenting) return undefined;
  return key === "f" ? "present" : view.step ? { pagedown: "forward", pageup: "back" }[key] : undefined;
}

/** The same for every lab and lesson: its title, its words, the plots, the transport bar and the controls. */
export function App({ view }: { view: View }): VNode {
  const session = useSession();
  const { step, presenting } = view;
  const column = useMedia("(max-width: 759px), (max-height: 439px)") && !presenting;
  const roomy = useMedia("(min-width: 1500px)");
  const low = useMedia("(max-height: 839px)");
  const narrow = useMedia("(max-width: 1299px)");
  const [navigating, setNavigating] = useState<boolean>();
  const [controlling, setControlling] = useState(true);
  const [dialog, setDialog] = useState<OpenDialog>(null);
  const [notes, setNotes] = useState<Window | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const rowsPicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const run = (name: string) => () => void session.send({ do: name, on: true });
  const close = (): void => setDialog(null);
  const putAway = (): unknown => roomy || setNavigating(false);

  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    if (view.takesPictures && isPicture(file.name)) return openPicture(session, file);
    if (view.takesPictures && /\.npz$/i.test(file.name)) return setDialog({ pictures: readArchive(file) });
    if (file.name.toLowerCase().endsWith(".credence")) return openScene(session, file);
    if (!view.takesTables && !hasCourse) throw new Error("This lab takes no table.");
    setDialog({ table: file });
  };
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    session.attempt(open(event.dataTransfer?.files[0]));
  });
  useWindowEvent("keydown", (event) => {
    if (event.key === "Escape" && !roomy) setNavigating(false);
    const command = isTyping(event) ? undefined : commandFor(event, view);
    if (command === undefined) return;
    event.preventDefault();
    run(command)();
  });

  const hasCourse = session.fixtures.entries.length > 0;
  const showsNavigator = hasCourse && !presenting && (navigating ?? roomy);
  const hasControls = view.controls.length > 0;
  const leaves = step ? step.canExplore : view.hasLesson;
  const homework = step?.homework;
  const forget = homework ? "your name and your answers" : "your progress and your answers in the course";
  const strip = step?.controlsByCaption === true && !column;
  // In a small window, the column takes over what would stand above the plots.
  const aside = low && !column && !presenting && !step && controlling;
  const summary = <p class="summary">{view.summary}</p>;
  const chips = (
    <div class="chips" role="group" aria-label="Panels">
      {view.chips.map(({ name, label, help, on }) => (
        <button
          key={name}
          class="chip"
          title={help}
          aria-pressed={on}
          onClick={() => session.send({ do: "togglePanel", name })}
        >
          {label}
        </button>
      ))}
    </div>
  );
  const panel = view.panels.find(
    ({ name }) => typeof dialog === "object" && dialog && "panel" in dialog && name === dialog.panel,
  );
  const pick = (): void => picker.current?.click();
  const openNotes = (): void => {
    const screen = window.open("", "_blank", "popup,width=720,height=540");
    if (!screen) session.say("The browser or this site forbids a second window.", true);
    setNotes(screen);
  };
  const commands: MenuEntry[] = [
    view.canUndo && ["Undo", run("undo")],
    view.canRedo && ["Redo", run("redo")],
    [step ? "Reset the step" : "Reset the lab", run("resetPlace")],
    leaves && [step ? "Explore in the lab" : "Back to the lesson", run("explore")],
    !step && [view.pinned ? "Unpin the curves" : "Pin the curves", run("pin")],
    ["Present", run("present")],
    step !== null && !homework && ["Speaker notes, in a window", openNotes],
    (!step || step.canExplore) && ["Arrange the figure…", () => setDialog("figure")],
    !homework &&
      view.canEditData && [
        view.takesPictures ? "Open a picture, an .npz or a scene…" : "Open a table or a scene…",
        pick,
      ],
    view.hasData && view.canEditData && ["Edit the data…", () => setDialog("data")],
    view.predictsRows &&
      (!step || step.canExplore) && [
        view.takesFolders ? "Predict a folder of pictures…" : "Predict new rows…",
        () => rowsPicker.current?.click(),
      ],
    (hasCourse || Boolean(homework)) && ["Reset my progress…", () => setDialog("reset")],
  ];
  const dataButtons = (
    <>
      {(view.takesTables || view.takesPictures) && (
        <button class="push" onClick={pick}>
          Open…
        </button>
      )}
      {view.takesFolders && (
        <button class="push" onClick={() => folderPicker.current?.click()}>
          Folder…
        </button>
      )}
      {view.hasData && (
        <button class="push" onClick={() => setDialog("data")}>
          Table
        </button>
      )}
    </>
  );

  return (
    <div class={`page ${column ? "column" : ""} ${presenting ? "presenting" : ""} `} data-place={view.place}>
      <header>
        {hasCourse && !presenting && (
          <Tool
            icon="leftColumn"
            label="Contents"
            named
            pressed={showsNavigator}
            onClick={() => setNavigating(!showsNavigator)}
          />
        )}
        <h1>{view.title}</h1>
        {step && !presenting && (step.canUnfold || step.why.length > 0) && (
          <button class="push" onClick={() => session.send({ do: "unfold", on: step.canUnfold })}>
            Why?
          </button>
        )}
        {presenting ? (
          <Tool icon="close" label="Stop presenting" onClick={() => session.send({ do: "present", on: false })} />
        ) : (
          <>
            <Tool icon="undo" label="Undo" class={step ? "spare" : ""} disabled={!view.canUndo} onClick={run("undo")} />
            <Tool icon="redo" label="Redo" class="spare" disabled={!view.canRedo} onClick={run("redo")} />
            {step && <Tool icon="reset" label="Reset step" named class="spare" onClick={run("resetPlace")} />}
            {leaves && (
              <Tool
                icon={step ? "expand" : "collapse"}
                label={step ? "Explore" : "Lesson"}
                named
                class="spare"
                onClick={run("explore")}
              />
            )}
            {!step && <Tool icon="pin" label="Pin" named class="spare" pressed={view.pinned} onClick={run("pin")} />}
            <Tool icon="play" label="Present" named class="spare" onClick={run("present")} />
            <Tool icon="more" label="Menu" onClick={() => setDialog("menu")} />
          </>
        )}
        {hasControls && !strip && (
          <Tool
            icon="rightColumn"
            label="Controls"
            pressed={controlling}
            onClick={() => setControlling(!controlling)}
          />
        )}
        {/* Last in the row, so that they stay under the pointer while each step's own buttons come and go. */}
        {(step || presenting) && (
          <div class="steps">
            <Tool
              icon="previous"
              label="Previous"
              disabled={step?.index === 0 && !hasCourse && !presenting}
              onClick={run("back")}
            />
            <span role="status">{step && `${step.index + 1} / ${step.count}`}</span>
            <Tool
              icon="next"
              label="Next"
              disabled={
                step?.index === (step?.count ?? 0) - 1 && step?.question?.kind !== "none" && !hasCourse && !presenting
              }
              onClick={run("forward")}
            />
          </div>
        )}
      </header>
      {showsNavigator && <Navigator place={view.place} onOpen={putAway} onGuide={() => setDialog("guide")} />}
      {showsNavigator && !roomy && <div class="shade" onClick={() => setNavigating(false)} />}
      <main key={column ? view.place : ""} tabIndex={step?.slide ? 0 : undefined}>
        {homework && <HomeworkBar homework={homework} />}
        {step ? (
          <StepText key={`${view.place} ${presenting} ${step.question === null}`} step={step} />
        ) : (
          !(aside && narrow) && summary
        )}
        {!step && !presenting && !aside && chips}
        {hasControls && strip && (
          <div key={view.place} class="strip">
            <Controls groups={view.controls} dataButtons={dataButtons} />
          </div>
        )}
        <div key="body" class="body">
          {step && step.why.length > 0 && <Derivation step={step} presenting={presenting} />}
          {!step?.slide && (
            <Plots key="plots" view={view} column={column} openMenu={(name) => setDialog({ panel: name })} />
          )}
        </div>
        {column && !step && <Metrics metrics={view.metrics} />}
      </main>
      <section class="footer" aria-label="Playback and figures">
        {view.transport && <TransportBar state={view.transport} />}
        {!column && !step && <Metrics metrics={view.metrics} />}
      </section>
      {hasControls && controlling && !strip && (
        <aside key={view.lab} class={step?.controlsByCaption ? "few" : ""} aria-label="Controls">
          {aside && narrow && summary}
          {aside && chips}
          <Controls groups={view.controls} dataButtons={dataButtons} />
        </aside>
      )}
      <footer class={`message ${view.status.tone}`} tabIndex={view.status.tone === "hint" ? undefined : 0}>
        <span role="status">{view.status.text}</span>
      </footer>
      <input
        ref={picker}
        type="file"
        hidden
        accept={view.takesPictures ? ".png,.jpg,.jpeg,.npz,.credence" : ".csv,.tsv,.txt,.dat,.credence"}
        onChange={({ currentTarget }) =>
          session.attempt(open(currentTarget.files?.[0]).finally(() => (currentTarget.value = "")))
        }
      />
      <input
        ref={rowsPicker}
        id="new-rows"
        type="file"
        hidden
        {...(view.takesFolders ? folders : { accept: ".csv,.tsv,.txt,.dat" })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          if (!files[0]) return;
          const saving = view.takesFolders
            ? savePicturePredictions(session, files)
            : savePredictions(session, files[0]);
          session.attempt(saving.finally(() => (currentTarget.value = "")));
        }}
      />
      <input
        ref={folderPicker}
        id="folder"
        type="file"
        hidden
        {...folders}
        onChange={({ currentTarget }) => {
          setDialog({ pictures: readFolder(session, [...(currentTarget.files ?? [])]) });
          currentTarget.value = "";
        }}
      />
      {presenting && <Stage place={view.place} />}
      {notes && <SpeakerNotes view={view} screen={notes} onClose={() => setNotes(null)} />}
      {dialog === "menu" && (
        <PageMenu
          view={view}
          first={commands}
          showLink={(link) => setDialog({ link })}
          onClose={close}
          last={[
            session.guide.length > 0 && [hasCourse ? "Guide to the course…" : "Glossary…", () => setDialog("guide")],
            ["Mouse, touch and keys…", () => setDialog("help")],
            ["About, licences and source…", () => setDialog("about")],
          ]}
        />
      )}
      {dialog === "data" && view.hasData && <DataTable view={view} onClose={close} />}
      {dialog === "reset" && (
        <DiscardDialog question={`Discard ${forget}?`} onDiscard={run("resetProgress")} onClose={close} />
      )}
      {typeof dialog === "object" && dialog && "link" in dialog && <LinkDialog link={dialog.link} onClose={close} />}
      {dialog === "figure" && <FigureOptions view={view} onClose={close} />}
      {dialog === "guide" && <Guide onClose={close} onOpen={putAway} />}
      {dialog === "help" && <Help onClose={close} />}
      {dialog === "about" && <About onClose={close} />}
      {panel && <PanelMenu view={view} panel={panel} onClose={close} />}
      {typeof dialog === "object" && dialog && "pictures" in dialog && (
        <PicturesDialog reading={dialog.pictures} onClose={close} />
      )}
      {typeof dialog === "object" && dialog && "table" in dialog && (
        <TableDialog file={dialog.table} lab={view.lab} onClose={close} />
      )}
    </div>
  );
}
