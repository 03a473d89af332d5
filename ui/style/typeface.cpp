#include "ui/style/typeface.h"

#include <QFontDatabase>

namespace credence {

namespace {

QString typefaceFamily = "Inter";

}  // namespace

TypefaceScope::TypefaceScope(const std::string& family) : outer_(typefaceFamily) {
    if (family.empty()) {
        return;
    }
    const QStringList known = QFontDatabase::families();
    if (!known.contains(QString::fromStdString(family), Qt::CaseInsensitive)) {
        throw InputError(
            unknownName("font", family, transformed(known, [](const QString& name) { return name.toStdString(); })),
            ErrorCode::UnknownName);
    }
    typefaceFamily = QString::fromStdString(family);
}

TypefaceScope::~TypefaceScope() {
    typefaceFamily = outer_;
}

QFont shapedFor(QFont font, const QString& text) {
    // From Hebrew to Khmer.
    if (std::ranges::any_of(text,
                            [](QChar letter) { return letter.unicode() >= 0x590 && letter.unicode() < 0x1D00; })) {
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
    }
    return font;
}

QFont typeface(double pixelSize, QFont::Weight weight) {
    QFont font(typefaceFamily);
    // Shaping swaps in Inter's alternate signs, which a PDF cannot give back as text.
    font.setStyleHint(QFont::SansSerif, QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setPixelSize(std::max(1, qRound(pixelSize)));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QFont typeface(const Font& font) {
    return typeface(font.pixelSize, font.bold ? QFont::DemiBold : QFont::Normal);
}

QFont headingTypeface() {
    QFont font = typeface(11, QFont::DemiBold);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.7);
    return font;
}

double textWidth(const QFont& font, const QString& text) {
    static std::map<std::tuple<int, int, QString, QString>, double> known;
    if (known.size() > 4000) {
        known.clear();
    }
    const auto [entry, isNew] = known.try_emplace({font.pixelSize(), font.weight(), typefaceFamily, text});
    if (isNew) {
        entry->second = QFontMetricsF(shapedFor(font, text)).horizontalAdvance(text);
    }
    return entry->second;
}

PlotStyle plainStyle(const Theme& theme) {
    return {&theme,
            [](const Font& font, const std::string& text) { return textWidth(typeface(font), translated(text)); }};
}

}  // namespace credence
