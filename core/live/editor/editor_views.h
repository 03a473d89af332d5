#pragma once

#include "core/live/views.h"

namespace credence {

enum class EditorTab { Words, Maths, Question, Lesson };

/// One of the editor's fields. Which members count depends on its kind.
struct EditorField {
    enum class Kind { Text, Number, Switch, Menu, Checklist, Rows };

    std::string id;
    std::string label;
    std::string hint;
    Kind kind = Kind::Text;
    int lines = 1;             ///< That a text has room for while it is short.
    bool takesImages = false;  ///< Whether one can be pasted into it.
    std::string text;          ///< Of a text, a number or a menu.
    bool isOn = false;
    std::vector<MenuChoice> choices;  ///< Of a menu or a checklist.
    std::vector<std::string> ticked;
    std::vector<std::string> columns;  ///< What each cell of a row is for.
    std::vector<std::vector<std::string>> rows;
};

struct EditorView {
    std::vector<std::string> steps;
    int selected = 0;
    std::vector<CommandView> buttons;
    std::vector<std::string> tabs;  ///< In the order of EditorTab.
    int tab = 0;
    std::vector<EditorField> fields;
    std::string message;
    bool isFault = false;
    /// It rises when the fields must show the lesson's values again. Otherwise they are left as they are being typed.
    int refills = 0;
};

/// A live value that the text at the cursor can become.
struct ValueOffer {
    std::string label;
    std::string before;  ///< The whole text before the cursor, once the offer is taken.
};

/// The lessons that steps can be copied from, and the steps of the chosen one.
struct StepSourceView {
    std::vector<MenuChoice> lessons;
    std::string chosen;
    std::vector<std::string> steps;
};

}  // namespace credence
