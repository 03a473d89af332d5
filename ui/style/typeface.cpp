#include "ui/style/typeface.h"

namespace credence {

QFont typeface(double pixelSize, QFont::Weight weight) {
    QFont font("Inter");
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
    static std::map<std::tuple<int, int, QString>, double> known;
    if (known.size() > 4000) {
        known.clear();
    }
    const auto [entry, isNew] = known.try_emplace({font.pixelSize(), font.weight(), text});
    if (isNew) {
        entry->second = QFontMetricsF(font).horizontalAdvance(text);
    }
    return entry->second;
}

PlotStyle plainStyle(const Theme& theme) {
    return {&theme,
            [](const Font& font, const std::string& text) { return textWidth(typeface(font), translated(text)); }};
}

}  // namespace credence
