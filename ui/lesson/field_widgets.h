#pragma once

#include "core/live/application.h"
#include "ui/style/qt.h"

namespace credence {

/// A field of the editor, with its heading.
struct FieldWidget {
    QWidget* widget;
    /// Unless it `refills`, what is being typed is left alone.
    std::function<void(const EditorField& field, bool refills)> show;
};

/// Its edits go to the application's draft.
FieldWidget makeFieldWidget(const EditorField& field, Application& app, QWidget* parent);

}  // namespace credence
