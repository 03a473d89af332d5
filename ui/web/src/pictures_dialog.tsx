import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Bytes, Reply } from "./messages.ts";
import { messageOf } from "./packing.ts";
import type { Parcel } from "./picture_archive.ts";
import { useSession } from "./session.ts";
import { AcceptButton, Dialog } from "./widgets.tsx";
import { TaskWorker } from "./workers.ts";

interface PictureClass {
  name: string;
  training: string;
  test: string;
  /** Where its samples start among the reply's bytes. */
  at: number;
  width: number;
  height: number;
}

interface Preview {
  lab: string;
  summary: string;
  warnings: string;
  classes: PictureClass[];
}

function Samples({ of: { name, at, width, height }, bytes }: { of: PictureClass; bytes: Bytes }): VNode {
  const paint = (canvas: HTMLCanvasElement | null): void => {
    const image = new ImageData(width, height);
    image.data.forEach((_, i) => (image.data[i] = i % 4 === 3 ? 255 : (bytes[at + i - (i >> 2)] ?? 0)));
    canvas?.getContext("2d")?.putImageData(image, 0, 0);
  };
  return (
    <canvas
      ref={paint}
      width={width}
      height={height}
      style="height: 42px"
      role="img"
      aria-label={`Samples of ${name}`}
    />
  );
}

/** Previews the reader's pictures: each class, with its counts and a few samples. */
export function PicturesDialog({ reading, onClose }: { reading: Promise<Parcel>; onClose: () => void }): VNode {
  const session = useSession();
  const [reply, setReply] = useState<Reply<Preview>>();
  const [fault, setFault] = useState("");
  useEffect(() => {
    reading
      .then(({ command, bytes }) => TaskWorker.once<Preview>(session.wasm, command, bytes))
      .then(setReply, (error: unknown) => setFault(messageOf(error)));
  }, [reading]);
  const use = (): void => {
    if (reply) session.send({ do: "useData", lab: reply.json.lab, notices: reply.json.warnings }, reply.bytes);
    onClose();
  };
  return (
    <Dialog title="Open images" onClose={onClose}>
      {reply && (
        <div class="scrolls" tabIndex={0} role="group" aria-label="The classes">
          <table>
            <thead>
              <tr>
                {["Class", "Training", "Test", "Samples"].map((heading) => (
                  <th>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {reply.json.classes.map((each) => (
                <tr>
                  {[each.name, each.training, each.test, <Samples of={each} bytes={reply.bytes} />].map((cell) => (
                    <td class="used">{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <div class="row">
        <p class={`message ${reply ? "sound" : fault ? "error" : "hint"}`} role="status">
          {reply ? `${reply.json.summary} ${reply.json.warnings}` : fault || "Reading…"}
        </p>
        <AcceptButton label="Use these images" isReady={reply !== undefined} onClick={use} />
      </div>
    </Dialog>
  );
}
