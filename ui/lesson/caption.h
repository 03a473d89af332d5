#pragma once

#include <QTextDocument>

#include "core/report/report.h"
#include "ui/style/qt.h"

namespace credence {

/// A step's text with its readings filled in. One that is missing reads as dots.
QString filledIn(const std::string& text, const Readings& readings);

/// Markdown, with σ_y as a subscript. It shows no HTML and loads no pictures.
class Caption final : public QTextDocument {
public:
    Caption();

    void setText(const QString& markdown);

protected:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }
};

}  // namespace credence
