// What the script and the core say to each other. bridge/ has the other end.

export type Bytes = Uint8Array<ArrayBuffer>;

/** A command's name, and whatever it takes. */
export type Command = { do: string } & Record<string, unknown>;

export interface Reply<T = unknown> {
  json: T;
  bytes: Bytes;
}

export interface Named {
  name: string;
  label: string;
  help: string;
}

export interface Control extends Named {
  kind: "number" | "flag" | "choice" | "trigger" | "text" | "formula";
  symbol: string;
  text: string;
  options: (Named & { path: string })[];
  position?: number;
  steps?: number;
  locked?: boolean;
  progress?: number;
}

export interface FormulaReply {
  before: string;
  after: string;
  completes: boolean;
  fault: string;
  offers: { name: string; label: string }[];
}

/** A file of a lab's own. */
export interface Output {
  name: string;
  label: string;
  extension: string;
  fileName: string;
  /** The name of another output that it cannot be used without, if any. */
  companion: string;
}

export interface Group {
  name: string;
  folded: boolean;
  holdsData: boolean;
  controls: Control[];
  actions: Named[];
}

export interface Panel {
  name: string;
  slot: string;
  title: string;
  description: string;
  area: [left: number, top: number, width: number, height: number];
  /** Rises whenever it must be painted again. */
  revision: number;
  layers: { name: string; label: string; on: boolean }[];
}

export interface Formula {
  source: string;
  /** The key of its outlines. */
  picture: string;
  terms: { mark: string; colour: string; value: string }[];
}

export interface Inset {
  kind: "inline" | "displayed" | "picture" | "term";
  text: string;
  /** The key of its outlines or image, or a term's definition. */
  detail: string;
}

/** In the Markdown, each inset stands as its number between U+E000 and U+E001. */
export interface RichText {
  markdown: string;
  insets: Inset[];
}

export interface Question {
  kind: "none" | "number" | "choice" | "task" | "sketch" | "text";
  choices: RichText[];
  /** What was typed or picked; true for a sketch or a task's edits. */
  given: string | number | true | null;
  offersHint: boolean;
  /** Empty if nothing can be sketched. */
  sketchHint: string;
  pen: "mean" | "band";
  /** How the answer was read, and whether it is kept. */
  note: string;
}

export interface Step {
  index: number;
  count: number;
  slide: boolean;
  words: RichText;
  /** As they would be once the reader had acted, or had not. */
  otherWords: RichText;
  feedback: RichText;
  formula: Formula | null;
  /** While it is open. */
  question: Question | null;
  hidesAnswer: boolean;
  canExplore: boolean;
  controlsByCaption: boolean;
  /** The lines that are unfolded. */
  why: { because: RichText; formula: Formula | null }[];
  canUnfold: boolean;
  homework: Homework | null;
}

export interface Homework {
  student: string;
  studentId: string;
  /** Empty unless a new name waits to be confirmed. */
  nameQuestion: string;
  /** Changes with whatever would be handed in. */
  revision: number;
  answered: string;
}

export interface Transport {
  count: string;
  enabled: boolean;
  playing: boolean;
  goesBack: boolean;
  shuffles: boolean;
  /** Empty if the slider is the position. */
  sliderLabel: string;
  position: number;
  steps: number;
}

export interface View {
  place: string;
  lab: string;
  title: string;
  summary: string;
  step: Step | null;
  hasLesson: boolean;
  presenting: boolean;
  theme: string;
  chips: (Named & { on: boolean })[];
  panels: Panel[];
  /** Whether one panel fills the page at the reader's wish. */
  filled: boolean;
  outdated: string;
  transport: Transport | null;
  metrics: { label: string; value: string; help: string }[];
  status: { text: string; tone: "hint" | "notice" | "error" };
  controls: Group[];
  canUndo: boolean;
  canRedo: boolean;
  pinned: boolean;
  hasData: boolean;
  canEditData: boolean;
  takesTables: boolean;
  takesPictures: boolean;
  takesFolders: boolean;
  predictsRows: boolean;
  outputs: Output[];
  /** Rises with each change of the scene or the place. */
  edits: number;
  dragging: boolean;
  settled: boolean;
  /** Whether it wants another frame. */
  ticking: boolean;
}

export interface Entry {
  name: string;
  title: string;
  section: string;
  isLesson: boolean;
  /** One for each step. */
  texts: string[];
}

export interface GuidePage {
  title: string;
  parts: {
    heading: string;
    about: string;
    rows: { label: string; text: string; links: { lesson: string; label: string }[]; opens: string }[];
  }[];
}

/** What never changes while the page is open. */
export interface Fixtures {
  themes: Record<string, Record<string, string>>;
  icons: Record<string, string>;
  joinModes: Named[];
  columnModes: Named[];

  /** Empty unless the page has the whole course. */
  entries: Entry[];
  terms: { names: string; definition: string }[];
}

export interface Rows {
  names: string[];
  rows: string[][];
  count: number;
}

export interface TablePreview {
  lab: string;
  headerLine: number;
  /** Null if any number will do. */
  inputCount: number | null;
  moreInputs: boolean;
  takesErrors: boolean;
  errors?: string;
  columns: { name: string; type: string; cells: string[] }[];
  /** The inputs, and then the target. */
  used: number[];
  /** Every input, if the default took only one, and a lab that takes them all. */
  offer?: { inputs: string[]; lab: string };
  summary: string;
  warnings?: string;
}

export type ToWorker = { wasm: Bytes } | { command: Command; bytes?: Bytes; ticket?: number };

export type FromWorker =
  | { kind: "ready" | "begun" }
  | { kind: "failed"; why: string }
  | { kind: "progress"; share: number }
  | { kind: "outcome"; bytes: Bytes; first: boolean; exhausted: boolean }
  | { kind: "answer"; ticket: number; reply: Reply | string };
