#pragma once

#include "core/course/question.h"
#include "core/course/rich_text.h"
#include "core/page/icon_drawings.h"

namespace credence {

// What the window and the web page both show, as plain values. A front end draws these and decides nothing.

/// A command as a menu entry or a button shows it now.
struct CommandView {
    std::string id;
    std::string label;
    std::string buttonLabel;
    std::string help;
    std::optional<Icon> icon;
    std::vector<std::string> keys;  ///< As in "Ctrl+Shift+Z" or "PgDown".
    bool isEnabled = true;
    std::optional<bool> isChecked;  ///< Nothing unless it is a switch.
    bool isHidden = false;          ///< Whether it belongs to another kind of lab, and so is not even shown greyed out.
    std::string submenu;            ///< Empty if it stands in its menu itself.
    bool startsGroup = false;       ///< Whether a line separates it from the entry above.

    bool operator==(const CommandView&) const = default;
};

struct MenuView {
    std::string title;
    std::vector<CommandView> entries;
};

/// What a command asks of the front end, because only the front end can do it.
struct ServiceRequest {
    std::string service;
    std::string argument;  ///< Such as the name of a theme, or the panel that the command was run on.
    std::string question;  ///< For the "confirm" service, whose argument is the command to run if the user agrees.
};

struct StatusView {
    enum class Tone { Hint, Notice, Error };

    std::string text;
    Tone tone = Tone::Hint;
    std::string message;  ///< The part of the text that answers the user's last action, without the fit's notices.
};

/// The bar that plays a timeline or training.
struct TransportView {
    std::vector<CommandView> buttons;
    std::string count;        ///< "12 of 20 points"
    std::string widestCount;  ///< The room to keep for it, so that the slider keeps its length.
    std::string sliderLabel;  ///< Empty if the slider is the position.
    int position = 0;
    int steps = 0;
    bool playsTimeline = false;  ///< Whether the scene is changing by itself.
};

struct QuestionView {
    Question::Kind kind = Question::Kind::None;
    std::vector<RichText> choices;   ///< In the order in which they are shown.
    std::vector<int> choiceNumbers;  ///< For each of those, the answer that picks it.
    int chosen = 0;                  ///< One of those numbers; 0 if no choice is picked.
    std::string typed;               ///< The number or the written answer so far.
    std::vector<CommandView> buttons;
    std::string note;
    bool offersReveal = false;
};

/// The presenter's tools that are in use.
struct PresenterTools {
    bool blank = false;
    bool pen = false;
    bool spotlight = false;
    int erasures = 0;       ///< The pen's strokes are to be wiped whenever this rises.
    std::string typedStep;  ///< The digits of a step to go to.

    bool operator==(const PresenterTools&) const = default;
};

/// A step in the overview of a lesson.
struct StepCard {
    int number = 0;
    std::string summary;
    std::string kind;
    bool isOpen = false;
};

/// Which parts of the screen show, and where.
struct LayoutView {
    bool isSingleColumn = false;  ///< On a phone, everything stands in one column that scrolls.
    bool showsNavigator = false;
    bool navigatorFloats = false;  ///< Whether it covers the page, and does not stand beside it.
    bool showsEditor = false;
    double editorWidth = 0;
    bool showsTable = false;
    bool showsControlColumn = false;
    bool showsControlStrip = false;  ///< A step's few controls stand in a row under its caption.

    enum class Place { Nowhere, AbovePlots, InControlColumn };
    Place summary = Place::Nowhere;
    Place panelSwitches = Place::Nowhere;

    bool operator==(const LayoutView&) const = default;
};

/// A line in the list of lessons and labs.
struct NavigationRow {
    enum class Kind { Heading, Definition, Entry };

    Kind kind = Kind::Heading;
    std::string text;
    std::string place;     ///< For Application::goTo().
    std::string progress;  ///< Of a lesson: empty, "3/9", or a tick.
    bool isOpen = false;
};

struct HelpRow {
    std::string input;
    std::string effect;
};

struct HelpSection {
    std::string title;
    std::vector<HelpRow> rows;
};

struct MenuChoice {
    std::string value;
    std::string label;

    bool operator==(const MenuChoice&) const = default;
};

/// A field of a table's preview. It is a menu, or else takes text.
struct ImportField {
    std::string name;
    std::string label;
    std::string help;
    std::string placeholder;
    std::vector<MenuChoice> choices;
    std::string value;
    bool isShown = true;
    bool isMenu = false;
};

struct ImportColumn {
    std::string name;
    std::string type;
    std::vector<std::string> cells;  ///< The first few.
    bool isUsed = false;
    bool canBeToggled = false;  ///< Whether the user can take it in as an input, or leave it out.
};

struct TableImportView {
    std::string title;
    std::vector<ImportField> rules;        ///< They overrule how the file is read.
    std::vector<ImportField> columnMenus;  ///< For the inputs, the target and the error bars.
    std::vector<ImportColumn> columns;
    std::string verdict;  ///< What the choice comes to, or why it cannot be used.
    bool canBeUsed = false;
    std::string offer;  ///< The label of the button that takes in every input; empty if there is none.
};

}  // namespace credence
