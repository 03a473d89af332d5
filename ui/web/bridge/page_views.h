#pragma once

#include "core/course/guide.h"
#include "core/course/printed_step.h"
#include "core/live/editor/editor_views.h"
#include "core/live/embedded_figure.h"
#include "core/live/learning_record.h"
#include "core/live/mark_book.h"
#include "core/live/views.h"

// Every struct that the page's script receives. The script's types, in src/views.ts, are generated from these.

namespace credence {

template <>
inline const std::vector<std::string>& wordsOf<Icon>() {
    static const std::vector<std::string> words = namesOf(iconDrawings());
    return words;
}

template <>
inline const std::vector<std::string>& wordsOf<Question::Kind>() {
    static const std::vector<std::string> words(Question::kindNames.begin(), Question::kindNames.end());
    return words;
}

CREDENCE_WORDS(Inset::Kind, "inline displayed picture term listing")
CREDENCE_WORDS(StatusView::Tone, "hint notice error")
CREDENCE_WORDS(LayoutView::Place, "nowhere abovePlots inControlColumn")
CREDENCE_WORDS(NavigationRow::Kind, "heading definition entry")

CREDENCE_MEMBERS(Highlight, kind, text)
CREDENCE_MEMBERS(Inset, kind, text, detail, values, latex, parts)
CREDENCE_MEMBERS(RichText, markdown, insets)
CREDENCE_MEMBERS(CommandView, id, label, buttonLabel, help, icon, keys, isEnabled, isChecked, isHidden, submenu,
                 startsGroup)
CREDENCE_MEMBERS(MenuView, title, entries)
CREDENCE_MEMBERS(ServiceRequest, service, argument, question)
CREDENCE_MEMBERS(StatusView, text, tone, message)
CREDENCE_MEMBERS(TransportView, buttons, count, widestCount, sliderLabel, position, steps, playsTimeline)
CREDENCE_MEMBERS(QuestionView, kind, choices, choiceNumbers, chosen, typed, buttons, note, offersReveal)
CREDENCE_MEMBERS(PresenterTools, blank, pen, spotlight, erasures, typedStep)
CREDENCE_MEMBERS(StepCard, number, summary, kind, isOpen)
CREDENCE_MEMBERS(LayoutView, isSingleColumn, showsNavigator, navigatorFloats, showsEditor, editorWidth, showsTable,
                 showsControlColumn, showsControlStrip, summary, panelSwitches)
CREDENCE_MEMBERS(NavigationRow, kind, text, place, progress, isOpen)
CREDENCE_MEMBERS(HelpRow, input, effect)
CREDENCE_MEMBERS(HelpSection, title, rows)
CREDENCE_MEMBERS(MenuChoice, value, label)
CREDENCE_MEMBERS(ImportField, name, label, help, placeholder, choices, value, isShown, isMenu)
CREDENCE_MEMBERS(ImportColumn, name, type, cells, isUsed, canBeToggled)
CREDENCE_MEMBERS(TableImportView, title, rules, columnMenus, columns, verdict, canBeUsed, offer)
CREDENCE_WORDS(EditorField::Kind, "text number switch menu checklist rows")
CREDENCE_WORDS(PrintBlock::Kind, "caption slide derivationLine answerLines")
CREDENCE_MEMBERS(EditorField, id, label, hint, kind, lines, takesImages, text, isOn, choices, ticked, columns, rows)
CREDENCE_MEMBERS(EditorView, steps, selected, buttons, tabs, tab, fields, message, isFault, refills)
CREDENCE_MEMBERS(ValueOffer, label, before)
CREDENCE_MEMBERS(StepSourceView, lessons, chosen, steps)
CREDENCE_MEMBERS(MarksView, parts, heading, columns, rows, wideColumn, takesScores)
CREDENCE_MEMBERS(FigureSnippet, html, notice)
CREDENCE_MEMBERS(PlatformReport, location, status, score, suspendData)

}  // namespace credence

namespace credence::web {

// The controls.

struct Named {
    std::string name;
    std::string label;
    std::string help;
};
CREDENCE_MEMBERS(Named, name, label, help)

struct ControlOption {
    std::string name;
    std::string label;
    std::string help;
    std::string path;  ///< Its thumbnail, as an SVG path in a box of 200 by 80.
};
CREDENCE_MEMBERS(ControlOption, name, label, help, path)

enum class ControlKind { Number, Flag, Choice, Trigger, Formula, Text };
CREDENCE_WORDS(ControlKind, "number flag choice trigger formula text")

struct Control {
    ControlKind kind = ControlKind::Text;
    std::string name;
    std::string label;
    std::string symbol;
    std::string help;
    std::string text;
    std::vector<ControlOption> options;
    int position = 0;  ///< Of a number's slider, from 0 to `steps`.
    int steps = 0;
    std::optional<bool> locked;      ///< Nothing unless it can be optimised.
    std::optional<double> progress;  ///< Of a trigger that is running.
    bool offersColumns = false;      ///< Whether a formula is built from columns, and not started from an example.
    bool canBeReset = false;
    bool isProgram = false;  ///< Whether a formula has many lines, and is highlighted.
};
CREDENCE_MEMBERS(Control, kind, name, label, symbol, help, text, options, position, steps, locked, progress,
                 offersColumns, canBeReset, isProgram)

struct Group {
    std::string name;
    bool folded = false;
    std::vector<Control> controls;
    std::vector<Named> actions;
};
CREDENCE_MEMBERS(Group, name, folded, controls, actions)

struct FormulaReply {
    std::string before;
    std::string after;
    bool completes = false;
    bool followsEachKey = false;
    std::string fault;
    std::vector<Named> offers;
    std::vector<Named> highlights;  ///< Of a program: each stretch has its kind as its name, and its text as its label.
};
CREDENCE_MEMBERS(FormulaReply, before, after, completes, followsEachKey, fault, offers, highlights)

// The plots.

/// A switch for a panel or a layer.
struct Toggle {
    std::string name;
    std::string label;
    std::string help;
    bool on = false;
};
CREDENCE_MEMBERS(Toggle, name, label, help, on)

struct Panel {
    std::string name;
    std::string slot;
    std::string title;
    std::string description;
    std::array<double, 4> area{};  ///< Left, top, width and height.
    int revision = 0;              ///< Rises whenever it must be painted again.
    std::vector<Toggle> layers;
};
CREDENCE_MEMBERS(Panel, name, slot, title, description, area, revision, layers)

struct Metric {
    std::string label;
    std::string value;
    std::string help;
};
CREDENCE_MEMBERS(Metric, label, value, help)

// A lesson's step.

struct FormulaTerm {
    std::string mark;
    std::string colour;
    std::string value;
};
CREDENCE_MEMBERS(FormulaTerm, mark, colour, value)

struct Formula {
    std::string source;
    std::string picture;  ///< The key of its outlines.
    std::vector<FormulaTerm> terms;
    std::vector<std::string> values;
};
CREDENCE_MEMBERS(Formula, source, picture, terms, values)

struct DerivationLine {
    RichText because;
    std::optional<Formula> formula;
};
CREDENCE_MEMBERS(DerivationLine, because, formula)

struct Homework {
    std::string student;
    std::string studentId;
    std::string nameQuestion;  ///< Empty unless a new name waits to be confirmed.
    double revision = 0;       ///< Changes with whatever would be handed in.
    std::string answered;
};
CREDENCE_MEMBERS(Homework, student, studentId, nameQuestion, revision, answered)

struct Step {
    int index = 0;
    std::size_t count = 0;
    bool slide = false;
    bool isImageSlide = false;
    std::string counter;
    RichText words;
    RichText otherWords;  ///< As they would be once the reader had acted, or had not.
    RichText feedback;
    std::optional<Formula> formula;
    std::optional<QuestionView> question;
    bool hasFewControls = false;
    std::vector<DerivationLine> why;  ///< The lines that are unfolded.
    bool canUnfold = false;
    std::optional<Homework> homework;
};
CREDENCE_MEMBERS(Step, index, count, slide, isImageSlide, counter, words, otherWords, feedback, formula, question,
                 hasFewControls, why, canUnfold, homework)

struct SpeakerNotes {
    RichText notes;
    RichText next;
};
CREDENCE_MEMBERS(SpeakerNotes, notes, next)

// The studio.

struct DraftState {
    int serial = 0;  ///< Rises with each new draft.
    int revision = 0;
    std::string title;
    bool hasSteps = false;
    bool isUnsaved = false;
    bool isWriting = false;  ///< Whether "Save" means the draft, and not the scene.
};
CREDENCE_MEMBERS(DraftState, serial, revision, title, hasSteps, isUnsaved, isWriting)

struct PrintedPanel {
    std::size_t number = 0;        ///< By which it is painted.
    std::array<double, 4> area{};  ///< Left, top, width and height.
    std::string description;
};
CREDENCE_MEMBERS(PrintedPanel, number, area, description)

struct PrintedBlock {
    PrintBlock::Kind kind = PrintBlock::Kind::Caption;
    RichText words;
    std::optional<Formula> formula;
    std::vector<PrintedPanel> panels;
    std::array<double, 2> figureSize{};
    double magnification = 1;  ///< From the figure's pixels to the paper's.
    std::string settings;
    int lineCount = 0;
};
CREDENCE_MEMBERS(PrintedBlock, kind, words, formula, panels, figureSize, magnification, settings, lineCount)

struct HandoutStep {
    std::vector<PrintedBlock> inPlace;
    std::vector<PrintedBlock> amongAnswers;
};
CREDENCE_MEMBERS(HandoutStep, inPlace, amongAnswers)

struct HandoutOutline {
    std::string title;
    std::size_t stepCount = 0;
    bool asksName = false;
    std::optional<GuidePage> glossary;
};
CREDENCE_MEMBERS(HandoutOutline, title, stepCount, asksName, glossary)

/// A page to export. Its content comes with it as bytes, without the large parts that this names.
struct PagePlan {
    std::string title;
    std::string fileName;  ///< Without an extension.
    std::vector<std::string> pictureSets;
    bool needsTypesetter = false;
    std::string notices;
    std::string pageName;                           ///< Within a SCORM package.
    std::map<std::string, std::string> otherFiles;  ///< Of a SCORM package.
};
CREDENCE_MEMBERS(PagePlan, title, fileName, pictureSets, needsTypesetter, notices, pageName, otherFiles)

// The whole page.

/// The buttons in the page's top row.
struct Header {
    CommandView navigator;
    CommandView undo;
    CommandView redo;
    std::vector<CommandView> buttons;
    CommandView controls;
    CommandView back;
    CommandView forward;
};
CREDENCE_MEMBERS(Header, navigator, undo, redo, buttons, controls, back, forward)

/// A file that a lab makes.
struct Output {
    std::string name;
    std::string label;
    std::string extension;
    std::string fileName;
    std::string companion;  ///< The name of another output that it cannot be used without, if any.
};
CREDENCE_MEMBERS(Output, name, label, extension, fileName, companion)

struct View {
    std::string place;
    std::string lab;
    std::string title;
    std::string summary;
    std::optional<Step> step;
    bool presenting = false;
    PresenterTools tools;
    std::string theme;
    LayoutView layout;
    std::vector<Toggle> panelSwitches;
    std::vector<Panel> panels;
    std::string outdated;
    std::optional<TransportView> transport;
    std::vector<Metric> metrics;
    StatusView status;
    bool takesTables = false;
    bool takesPictures = false;
    bool takesFolders = false;
    int edits = 0;  ///< Rises with each change of the scene or the place.
    bool dragging = false;
    bool settled = false;
    std::optional<DraftState> draft;  ///< Only in the studio.
    bool ticking = false;             ///< Whether it wants another frame.
};
CREDENCE_MEMBERS(View, place, lab, title, summary, step, presenting, tools, theme, layout, panelSwitches, panels,
                 outdated, transport, metrics, status, takesTables, takesPictures, takesFolders, edits, dragging,
                 settled, draft, ticking)

/// What the script gets for each frame. It keeps the last of a part that is left out.
struct ViewUpdate {
    View view;
    std::optional<Header> header;
    std::optional<std::vector<Group>> controls;
    std::optional<EditorView> editor;
};
CREDENCE_MEMBERS(ViewUpdate, view, header, controls, editor)

/// What never changes while the page is open.
struct Fixtures {
    std::map<std::string, std::map<std::string, std::string>> themes;  ///< Each one's colours, by role.
    std::map<std::string, std::string> icons;
    std::vector<Named> joinModes;
    std::vector<Named> columnModes;
    std::string unfinishedLabel;
    bool hasCourse = false;
    int longestImageSide = credence::longestImageSide;
};
CREDENCE_MEMBERS(Fixtures, themes, icons, joinModes, columnModes, unfinishedLabel, hasCourse, longestImageSide)

/// The reply to a message that changes something.
struct Receipt {
    bool taken = false;  ///< Whether an edit was accepted, or a key had a command.
    std::vector<ServiceRequest> requests;
};
CREDENCE_MEMBERS(Receipt, taken, requests)

/// Some rows of the data table.
struct Rows {
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> rows;
    std::size_t count = 0;  ///< Of all rows.
};
CREDENCE_MEMBERS(Rows, names, rows, count)

/// A table's chosen columns, which come with it as bytes.
struct ImportedTable {
    std::string lab;
    std::string notices;
    std::map<std::string, std::string> rules;
};
CREDENCE_MEMBERS(ImportedTable, lab, notices, rules)

/// The structs that are sent on their own. Those inside them get their types too.
using Replies =
    std::tuple<ViewUpdate, Fixtures, Receipt, Rows, FormulaReply, SpeakerNotes, Output, MenuView, HelpSection,
               NavigationRow, TableImportView, ImportedTable, GuidePage, StepCard, ValueOffer, StepSourceView,
               MarksView, FigureSnippet, PlatformReport, HandoutStep, HandoutOutline, PagePlan>;

}  // namespace credence::web
