#include "ui/style/theme.h"

#include <QFontMetricsF>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {
namespace {

using Triple = std::array<double, 3>;

Triple times(const std::array<Triple, 3>& matrix, Triple v) {
    Triple result{};
    for (std::size_t i = 0; i < 3; ++i) {
        result[i] = matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2];
    }
    return result;
}

// Oklab (Ottosson, 2020) is linear in the cube roots of these cone responses, so a straight line in one is a straight
// line in the other.
Triple toCones(const QColor& colour) {
    Triple rgb{colour.redF(), colour.greenF(), colour.blueF()};
    for (double& c : rgb) {
        c = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    }
    Triple cones = times({{{0.4122214708, 0.5363325363, 0.0514459929},
                           {0.2119034982, 0.6806995451, 0.1073969566},
                           {0.0883024619, 0.2817188376, 0.6299787005}}},
                         rgb);
    for (double& c : cones) {
        c = std::cbrt(c);
    }
    return cones;
}

QRgb fromCones(Triple cones) {
    for (double& c : cones) {
        c = c * c * c;
    }
    const Triple rgb = times({{{4.0767416621, -3.3077115913, 0.2309699292},
                               {-1.2684380046, 2.6097574011, -0.3413193965},
                               {-0.0041960863, -0.7034186147, 1.7076147010}}},
                             cones);
    const auto byte = [](double c) {
        return qRound(255 * std::clamp(c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055, 0.0, 1.0));
    };
    return qRgb(byte(rgb[0]), byte(rgb[1]), byte(rgb[2]));
}

}  // namespace

const std::vector<Theme>& allThemes() {
    // Blue, orange, green and vermilion follow Okabe and Ito's colour-blind-safe palette.
    static const std::vector<Theme> themes{
        {.name = "light",
         .paper = 0xffffffU,
         .surface = 0xf5f6f8U,
         .ink = 0x1b1f27U,
         .muted = 0x5a6270U,
         .grid = 0xeceef2U,
         .border = 0xd3d7deU,
         .accent = 0x0072b2U,
         .danger = 0xb3261eU,
         .roles = {0x1b1f27U, 0xb9bec7U, 0x6b7280U, 0x8a4fbfU, 0x009e73U, 0x0072b2U, 0xe69f00U, 0xd55e00U, 0x6b7280U,
                   0x9ca3afU, 0xc2456bU, 0x1a8f85U, 0x4a3fa8U, 0x8f8a14U, 0x7a4a21U}},
        {.name = "dark",
         .paper = 0x14171dU,
         .surface = 0x1c2028U,
         .ink = 0xeef0f4U,
         .muted = 0xa3abb9U,
         .grid = 0x242933U,
         .border = 0x3a414eU,
         .accent = 0x56b4e9U,
         .danger = 0xff8a80U,
         .roles = {0xf4f5f7U, 0x59616fU, 0xaab1bdU, 0xc39bf0U, 0x2fcf9fU, 0x56b4e9U, 0xf0ae2eU, 0xff7f45U, 0x9aa2b0U,
                   0x848c9aU, 0xf0809fU, 0x4fd1c0U, 0xa39bf7U, 0xd6cf55U, 0xcf9a6aU}},
        {.name = "print",
         .paper = 0xffffffU,
         .surface = 0xf5f5f5U,
         .ink = 0x000000U,
         .muted = 0x444444U,
         .grid = 0xedededU,
         .border = 0xbdbdbdU,
         .accent = 0x222222U,
         .danger = 0x000000U,
         .roles = {0x000000U, 0xbbbbbbU, 0x666666U, 0x555555U, 0x333333U, 0x000000U, 0x909090U, 0x222222U, 0x666666U,
                   0xaaaaaaU, 0x000000U, 0x777777U, 0x383838U, 0x999999U, 0x555555U},
         .greyscale = true},
    };
    return themes;
}

const Theme& findTheme(std::string_view name) {
    const auto found = std::ranges::find(allThemes(), asciiLower(name), &Theme::name);
    if (found == allThemes().end()) {
        throw InputError(unknownName("theme", name, namesOf(allThemes())));
    }
    return *found;
}

QColor Theme::bandFill(Role role) const {
    const bool outer = role == Role::Noise;
    const double strength = greyscale ? (outer ? 0.25 : 0.27) : paper.lightness() < 128 ? (outer ? 0.42 : 0.4) : 0.29;
    return withAlpha(mixed(paper, line(role), strength), outer ? 0.8 : 0.92);
}

QColor Theme::wash(Role role) const {
    return withAlpha(line(role), greyscale ? 0.13 : 0.19);
}

QList<qreal> Theme::dashes(Role role, Stroke stroke) const {
    if (stroke == Stroke::Dotted) {
        return {0.01, 2.2};
    }
    if (stroke == Stroke::Dashed) {
        if (!greyscale || role == Role::Truth) {
            return {3.5, 3.2};
        }
        return role == Role::Prior ? QList<qreal>{7, 3, 0.01, 3} : QList<qreal>{9, 3};
    }
    if (!greyscale) {
        return {};
    }
    if (role == Role::Prior || role == Role::Category4) {
        return {4.5, 2, 0.01, 2};
    }
    if (role == Role::Likelihood || role == Role::Category5) {
        return {1.2, 2};
    }
    return role == Role::Approximation || role == Role::Category3 ? QList<qreal>{6, 2.2} : QList<qreal>{};
}

std::array<QRgb, 256> Theme::ramp(Role role) const {
    const Triple from = toCones(paper);
    const Triple to = toCones(greyscale ? QColor(0x505050U) : line(role));
    std::array<QRgb, 256> colours{};
    for (std::size_t i = 0; i < colours.size(); ++i) {
        const double t = static_cast<double>(i) / 255;
        colours[i] =
            fromCones({std::lerp(from[0], to[0], t), std::lerp(from[1], to[1], t), std::lerp(from[2], to[2], t)});
    }
    return colours;
}

QFont typeface(double pixelSize, QFont::Weight weight) {
    QFont font("Inter");
    // Shaping swaps in Inter's alternate signs, which a PDF cannot give back as text.
    font.setStyleHint(QFont::SansSerif, QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setPixelSize(std::max(1, qRound(pixelSize)));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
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

QFont headingTypeface() {
    QFont font = typeface(11, QFont::DemiBold);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.7);
    return font;
}

QColor mixed(const QColor& a, const QColor& b, double share) {
    const auto channel = [&](int from, int to) { return qRound(std::lerp(from, to, share)); };
    return {channel(a.red(), b.red()), channel(a.green(), b.green()), channel(a.blue(), b.blue())};
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

}  // namespace credence
