// Generated from bridge/page_views.h. To update this file, build the CMake target web_types.

export interface Highlight {
  kind: string;
  text: string;
}

export interface Inset {
  kind: "inline" | "displayed" | "picture" | "term" | "listing";
  text: string;
  detail: string;
  values: string[];
  latex: string;
  parts: Highlight[];
}

export interface RichText {
  markdown: string;
  insets: Inset[];
}

export interface FormulaTerm {
  mark: string;
  colour: string;
  value: string;
}

export interface Formula {
  source: string;
  picture: string;
  terms: FormulaTerm[];
  values: string[];
}

export interface CommandView {
  id: string;
  label: string;
  buttonLabel: string;
  help: string;
  icon: "play" | "pause" | "first" | "previous" | "next" | "last" | "shuffle" | "reset" | "locked" | "unlocked" | "close" | "expand" | "collapse" | "leftColumn" | "rightColumn" | "pin" | "export" | "up" | "down" | "right" | "tick" | "app" | "undo" | "redo" | "more" | "copy" | null;
  keys: string[];
  isEnabled: boolean;
  isChecked: boolean | null;
  isHidden: boolean;
  submenu: string;
  startsGroup: boolean;
}

export interface QuestionView {
  kind: "none" | "number" | "choice" | "task" | "sketch" | "text";
  choices: RichText[];
  choiceNumbers: number[];
  chosen: number;
  typed: string;
  buttons: CommandView[];
  note: string;
  offersReveal: boolean;
}

export interface DerivationLine {
  because: RichText;
  formula: Formula | null;
}

export interface Homework {
  student: string;
  studentId: string;
  nameQuestion: string;
  revision: number;
  answered: string;
}

export interface Step {
  index: number;
  count: number;
  slide: boolean;
  isImageSlide: boolean;
  counter: string;
  words: RichText;
  otherWords: RichText;
  feedback: RichText;
  formula: Formula | null;
  question: QuestionView | null;
  hasFewControls: boolean;
  why: DerivationLine[];
  canUnfold: boolean;
  homework: Homework | null;
}

export interface PresenterTools {
  blank: boolean;
  pen: boolean;
  spotlight: boolean;
  erasures: number;
  typedStep: string;
}

export interface LayoutView {
  isSingleColumn: boolean;
  showsNavigator: boolean;
  navigatorFloats: boolean;
  showsEditor: boolean;
  editorWidth: number;
  showsTable: boolean;
  showsControlColumn: boolean;
  showsControlStrip: boolean;
  summary: "nowhere" | "abovePlots" | "inControlColumn";
  panelSwitches: "nowhere" | "abovePlots" | "inControlColumn";
}

export interface Toggle {
  name: string;
  label: string;
  help: string;
  on: boolean;
}

export interface Panel {
  name: string;
  slot: string;
  title: string;
  description: string;
  area: [number, number, number, number];
  revision: number;
  layers: Toggle[];
}

export interface TransportView {
  buttons: CommandView[];
  count: string;
  widestCount: string;
  sliderLabel: string;
  position: number;
  steps: number;
  playsTimeline: boolean;
}

export interface Metric {
  label: string;
  value: string;
  help: string;
}

export interface StatusView {
  text: string;
  tone: "hint" | "notice" | "error";
  message: string;
}

export interface DraftState {
  serial: number;
  revision: number;
  title: string;
  hasSteps: boolean;
  isUnsaved: boolean;
  isWriting: boolean;
}

export interface View {
  place: string;
  lab: string;
  title: string;
  summary: string;
  step: Step | null;
  presenting: boolean;
  tools: PresenterTools;
  theme: string;
  layout: LayoutView;
  panelSwitches: Toggle[];
  panels: Panel[];
  outdated: string;
  transport: TransportView | null;
  metrics: Metric[];
  status: StatusView;
  takesTables: boolean;
  takesPictures: boolean;
  takesFolders: boolean;
  edits: number;
  dragging: boolean;
  settled: boolean;
  draft: DraftState | null;
  ticking: boolean;
}

export interface Header {
  navigator: CommandView;
  undo: CommandView;
  redo: CommandView;
  buttons: CommandView[];
  controls: CommandView;
  back: CommandView;
  forward: CommandView;
}

export interface ControlOption {
  name: string;
  label: string;
  help: string;
  path: string;
}

export interface Control {
  kind: "number" | "flag" | "choice" | "trigger" | "formula" | "text";
  name: string;
  label: string;
  symbol: string;
  help: string;
  text: string;
  options: ControlOption[];
  position: number;
  steps: number;
  locked: boolean | null;
  progress: number | null;
  offersColumns: boolean;
  canBeReset: boolean;
  isProgram: boolean;
}

export interface Named {
  name: string;
  label: string;
  help: string;
}

export interface Group {
  name: string;
  folded: boolean;
  controls: Control[];
  actions: Named[];
}

export interface MenuChoice {
  value: string;
  label: string;
}

export interface EditorField {
  id: string;
  label: string;
  hint: string;
  kind: "text" | "number" | "switch" | "menu" | "checklist" | "rows";
  lines: number;
  takesImages: boolean;
  text: string;
  isOn: boolean;
  choices: MenuChoice[];
  ticked: string[];
  columns: string[];
  rows: string[][];
}

export interface EditorView {
  steps: string[];
  selected: number;
  buttons: CommandView[];
  tabs: string[];
  tab: number;
  fields: EditorField[];
  message: string;
  isFault: boolean;
  refills: number;
}

export interface ViewUpdate {
  view: View;
  header: Header | null;
  controls: Group[] | null;
  editor: EditorView | null;
}

export interface Fixtures {
  themes: Record<string, Record<string, string>>;
  icons: Record<string, string>;
  joinModes: Named[];
  columnModes: Named[];
  unfinishedLabel: string;
  hasCourse: boolean;
  longestImageSide: number;
}

export interface ServiceRequest {
  service: string;
  argument: string;
  question: string;
}

export interface Receipt {
  taken: boolean;
  requests: ServiceRequest[];
}

export interface Rows {
  names: string[];
  rows: string[][];
  count: number;
}

export interface FormulaReply {
  before: string;
  after: string;
  completes: boolean;
  followsEachKey: boolean;
  fault: string;
  offers: Named[];
  highlights: Named[];
}

export interface SpeakerNotes {
  notes: RichText;
  next: RichText;
}

export interface Output {
  name: string;
  label: string;
  extension: string;
  fileName: string;
  companion: string;
}

export interface MenuView {
  title: string;
  entries: CommandView[];
}

export interface HelpRow {
  input: string;
  effect: string;
}

export interface HelpSection {
  title: string;
  rows: HelpRow[];
}

export interface NavigationRow {
  kind: "heading" | "definition" | "entry";
  text: string;
  place: string;
  progress: string;
  isOpen: boolean;
}

export interface ImportField {
  name: string;
  label: string;
  help: string;
  placeholder: string;
  choices: MenuChoice[];
  value: string;
  isShown: boolean;
  isMenu: boolean;
}

export interface ImportColumn {
  name: string;
  type: string;
  cells: string[];
  isUsed: boolean;
  canBeToggled: boolean;
}

export interface TableImportView {
  title: string;
  rules: ImportField[];
  columnMenus: ImportField[];
  columns: ImportColumn[];
  verdict: string;
  canBeUsed: boolean;
  offer: string;
}

export interface ImportedTable {
  lab: string;
  notices: string;
  rules: Record<string, string>;
}

export interface GuidePageLink {
  lesson: string;
  label: string;
}

export interface GuidePageRow {
  label: string;
  text: string;
  links: GuidePageLink[];
  opens: string;
}

export interface GuidePagePart {
  heading: string;
  about: string;
  rows: GuidePageRow[];
}

export interface GuidePage {
  title: string;
  parts: GuidePagePart[];
}

export interface StepCard {
  number: number;
  summary: string;
  kind: string;
  isOpen: boolean;
}

export interface ValueOffer {
  label: string;
  before: string;
}

export interface StepSourceView {
  lessons: MenuChoice[];
  chosen: string;
  steps: string[];
}

export interface MarksView {
  parts: string[];
  heading: string;
  columns: string[];
  rows: string[][];
  wideColumn: number;
  takesScores: boolean;
}

export interface FigureSnippet {
  html: string;
  notice: string;
}

export interface PlatformReport {
  location: string;
  status: string;
  score: number | null;
  suspendData: string;
}

export interface PrintedPanel {
  number: number;
  area: [number, number, number, number];
  description: string;
}

export interface PrintedBlock {
  kind: "caption" | "slide" | "derivationLine" | "answerLines";
  words: RichText;
  formula: Formula | null;
  panels: PrintedPanel[];
  figureSize: [number, number];
  magnification: number;
  settings: string;
  lineCount: number;
}

export interface HandoutStep {
  inPlace: PrintedBlock[];
  amongAnswers: PrintedBlock[];
}

export interface HandoutOutline {
  title: string;
  stepCount: number;
  asksName: boolean;
  glossary: GuidePage | null;
}

export interface PagePlan {
  title: string;
  fileName: string;
  pictureSets: string[];
  needsTypesetter: boolean;
  notices: string;
  pageName: string;
  otherFiles: Record<string, string>;
}
