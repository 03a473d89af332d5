import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Caption } from "../caption.tsx";
import { Equation } from "../equation.tsx";
import { save } from "../files.ts";
import { GuideParts } from "../guide.tsx";
import { messageOf } from "../packing.ts";
import { useSession } from "../session.ts";
import { canvasSurface } from "../surface.ts";
import type { HandoutOutline, HandoutStep, PrintedBlock, PrintedPanel } from "../views.ts";
import { Dialog, useWindowEvent } from "../widgets.tsx";
import { LessonWorker } from "./lesson_worker.ts";

/** Of a canvas, for each pixel of the paper. That is about 300 to the inch. */
const printResolution = 3;

function Plot({ panel, magnification }: { panel: PrintedPanel; magnification: number }): VNode {
  const session = useSession();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const [, , width, height] = panel.area;
    if (canvas.current)
      session.core.paint(
        { do: "paintPrinted", number: panel.number },
        canvasSurface(canvas.current, width, height, printResolution * magnification),
      );
  }, []);
  const [left, top, width, height] = panel.area.map((length) => length * magnification);
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={panel.description}
      style={`left:${left}px;top:${top}px;width:${width}px;height:${height}px`}
    />
  );
}

function Block({ block }: { block: PrintedBlock }): VNode {
  const [width, height] = block.figureSize.map((length) => length * block.magnification);
  return (
    <div class={`block is-${block.kind}`}>
      <Caption words={block.words} />
      {block.formula && <Equation formula={block.formula} />}
      {block.panels.length > 0 && (
        <div class="printed-figure" style={`width:${width}px;height:${height}px`}>
          {block.panels.map((panel) => (
            <Plot key={panel.number} panel={panel} magnification={block.magnification} />
          ))}
        </div>
      )}
      {block.settings && <p class="note">{block.settings}</p>}
      {Array.from({ length: block.lineCount }, () => (
        <hr />
      ))}
    </div>
  );
}

const blocksOf = (blocks: PrintedBlock[]): VNode => (
  <section>
    {blocks.map((block) => (
      <Block block={block} />
    ))}
  </section>
);

/** All the plots of one block, as a PNG in Base64. */
function encodedFigure(figure: HTMLElement): string {
  const pixelRatio = 1.5;
  const whole = document.createElement("canvas");
  whole.width = pixelRatio * figure.offsetWidth;
  whole.height = pixelRatio * figure.offsetHeight;
  const context = whole.getContext("2d");
  if (!context) throw new Error("The browser cannot draw the plots.");
  context.fillStyle = "white";
  context.fillRect(0, 0, whole.width, whole.height);
  context.scale(pixelRatio, pixelRatio);
  context.imageSmoothingQuality = "high";
  for (const plot of figure.querySelectorAll("canvas"))
    context.drawImage(plot, plot.offsetLeft, plot.offsetTop, plot.offsetWidth, plot.offsetHeight);
  return whole.toDataURL("image/png").replace(/^[^,]*,/, "");
}

/** The open lesson on paper, which the browser prints, or which is saved as a notebook. */
export function Handout({ asNotebook = false, onClose }: { asNotebook?: boolean; onClose: () => void }): VNode {
  const session = useSession();
  const [outline] = useState(() => session.ask<HandoutOutline>({ do: "startHandout" }));
  const [steps, setSteps] = useState<HandoutStep[]>([]);
  const [fault, setFault] = useState("");
  useEffect(() => {
    const worker = new LessonWorker(session);
    const computeSteps = async (): Promise<void> => {
      for (let index = 0; index < outline.stepCount; index++) {
        const { bytes } = await worker.ask({ do: "computeStep", index });
        const step = session.core.send<HandoutStep>({ do: "printStep", index }, bytes).json;
        setSteps((earlier) => [...earlier, step]);
      }
    };
    computeSteps().catch((error: unknown) => setFault(messageOf(error)));
    return () => {
      worker.end();
      session.ask({ do: "endHandout" });
    };
  }, []);
  // A modal dialog is printed on one page only, so it is an ordinary one meanwhile.
  const paper = useRef<HTMLDivElement>(null);
  const reopen = (how: "show" | "showModal"): void => {
    const dialog = paper.current?.closest("dialog");
    dialog?.close();
    dialog?.[how]();
  };
  useWindowEvent("beforeprint", () => reopen("show"));
  useWindowEvent("afterprint", () => reopen("showModal"));
  const isReady = steps.length === outline.stepCount;
  const advice = asNotebook
    ? "The notebook has these words and plots, and its code can be run."
    : "The browser's print dialog can also save it as a PDF.";
  const saveNotebook = (): void => {
    const figures = [...(paper.current?.querySelectorAll<HTMLElement>(".printed-figure") ?? [])].map(encodedFigure);
    save(session, "lesson.ipynb", session.core.send({ do: "notebookText", figures }).bytes, "Saved lesson.ipynb.");
    onClose();
  };
  const answers = steps.filter(({ amongAnswers }) => amongAnswers.length > 0);
  const colours = Object.entries(session.fixtures.themes.light ?? {}).map(([role, colour]) => `--${role}:${colour}`);
  return (
    <Dialog title={asNotebook ? "Export as a Jupyter notebook" : "Print a handout"} isWide onClose={onClose}>
      <div class="row">
        <p class={`message ${fault ? "error" : "note"}`} role="status">
          {fault || (isReady ? advice : `Fitting step ${steps.length + 1} of ${outline.stepCount}…`)}
        </p>
        <button class="push primary" disabled={!isReady} onClick={() => (asNotebook ? saveNotebook() : print())}>
          {asNotebook ? "Save" : "Print"}
        </button>
      </div>
      <div
        ref={paper}
        class="scrolls handout"
        style={colours.join(";")}
        tabIndex={0}
        role="group"
        aria-label="The handout"
      >
        <article>
          <h2>{outline.title}</h2>
          {outline.asksName && <p>Name: {"_".repeat(40)}</p>}
          {steps.map(({ inPlace }) => blocksOf(inPlace))}
          {isReady && answers.length > 0 && <h2>Answers</h2>}
          {isReady && answers.map(({ amongAnswers }) => blocksOf(amongAnswers))}
          {isReady && outline.glossary && (
            <div class="guide">
              <h2>Glossary</h2>
              <GuideParts page={outline.glossary} link={() => null} />
            </div>
          )}
        </article>
      </div>
    </Dialog>
  );
}
