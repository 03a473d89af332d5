#pragma once

#include "core/course/lesson.h"
#include "core/live/editor/editor_views.h"

namespace credence {

/// What a field shows, and what an edit of it changes.
struct FieldPlace {
    Lesson& lesson;
    LessonStep& step;
};

/// The fields of that tab that apply to the step. `report` is the step's, or else null.
std::vector<EditorField> editorFieldsOf(const Lesson& lesson, const LessonStep& step, EditorTab tab,
                                        const Report* report);

/// `value` is a text, a truth value, the ticked names or the rows, as the field's kind has it. Throws InputError, and
/// changes nothing, if the field cannot take it.
void setEditorField(FieldPlace place, const std::string& id, const Json& value);

/// Whether edits in a row to that field are one step to undo.
bool isTypedField(const std::string& id);

/// For the text before the cursor in that field. There are none outside the braces of a live value.
std::vector<ValueOffer> valueOffersIn(const LessonStep& step, const std::string& id, const std::string& before);

}  // namespace credence
