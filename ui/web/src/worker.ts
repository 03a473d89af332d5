import { Core, CoreError } from "./core.ts";
import type { Bytes, Command, FromWorker, ToWorker } from "./messages.ts";
import { messageOf } from "./packing.ts";

/** The worker's side: it computes jobs piece by piece, and listens for newer ones in between. */
export function serve(): void {
  const post = (message: FromWorker): void => self.postMessage(message);
  let loading: Promise<Core> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A timer would wait 4 ms at the least.
  const prompt = new MessageChannel();
  let prompted = false;

  const work = (core: Core, command: Command, bytes?: Bytes): void => {
    const first = command.do === "begin";
    if (first) post({ kind: "begun" });
    const reply = core.send<{ wait?: number; exhausted: boolean }>(command, bytes);
    const { wait, exhausted } = reply.json;
    if (reply.bytes.length > 0) post({ kind: "outcome", bytes: reply.bytes, first, exhausted });
    clearTimeout(timer);
    if (wait !== undefined && wait > 0) {
      timer = setTimeout(advance, wait);
    } else if (wait !== undefined && !prompted) {
      prompted = true;
      prompt.port2.postMessage(null);
    }
  };

  const answer = (core: Core, ticket: number, command: Command, bytes?: Bytes): void => {
    try {
      post({ kind: "answer", ticket, reply: core.send(command, bytes) });
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      post({ kind: "answer", ticket, reply: error.message });
    }
  };

  const withCore = (use: (core: Core) => void): void => {
    loading?.then(use).catch((error: unknown) => post({ kind: "failed", why: messageOf(error) }));
  };
  const advance = (): void => withCore((core) => work(core, { do: "advance" }));

  prompt.port1.onmessage = () => {
    prompted = false;
    advance();
  };
  self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    if ("wasm" in data) {
      loading = Core.load(data.wasm);
      withCore((core) => {
        core.listener.progress = (share) => post({ kind: "progress", share });
        post({ kind: "ready" });
      });
    } else {
      const { command, bytes, ticket } = data;
      withCore((core) => (ticket === undefined ? work(core, command, bytes) : answer(core, ticket, command, bytes)));
    }
  };
}
