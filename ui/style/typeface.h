#pragma once

#include "core/page/plot_style.h"
#include "ui/style/qt.h"

namespace credence {

/// Inter, unhinted so that it measures the same on screen and on paper.
QFont typeface(double pixelSize, QFont::Weight weight = QFont::Normal);
QFont typeface(const Font& font);
/// The font with shaping, if the text is in a script such as Arabic or Devanagari that cannot do without.
QFont shapedFor(QFont font, const QString& text);

/// While it lives, typeface() is of this family, unless that is empty. Throws InputError if it is not installed. For
/// the GUI thread.
class TypefaceScope {
public:
    explicit TypefaceScope(const std::string& family);
    ~TypefaceScope();
    TypefaceScope(const TypefaceScope&) = delete;
    TypefaceScope& operator=(const TypefaceScope&) = delete;

private:
    QString outer_;
};

/// For the small capitals over groups and sections.
QFont headingTypeface();

/// The advance of one line, remembered, since plots measure the same labels on every frame. For the GUI thread.
double textWidth(const QFont& font, const QString& text);
/// The theme at its plain size, with core's labels measured as they are shown.
PlotStyle plainStyle(const Theme& theme);

}  // namespace credence
