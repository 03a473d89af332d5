#pragma once

#include <QTextDocument>

#include "core/course/course.h"
#include "ui/style/qt.h"

namespace credence {

inline QString filledIn(const std::string& text, const LessonStep& step, const Readings& readings) {
    return QString::fromStdString(filledIn(text, step.scene, readings));
}

/// Markdown, with σ_y as a subscript. It shows no HTML and loads no pictures.
class Caption final : public QTextDocument {
public:
    Caption();

    void setText(const QString& markdown);

protected:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }
};

}  // namespace credence
