#include "core/page/theme.h"

namespace credence {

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
    return findNamed(allThemes(), asciiLower(name), "theme");
}

Colour Theme::bandFill(Role role) const {
    const bool outer = role == Role::Noise;
    const double inColour = paper.channels()[1] < 128 ? (outer ? 0.42 : 0.4) : 0.29;
    const double strength = greyscale ? (outer ? 0.25 : 0.27) : inColour;
    return withAlpha(mixed(paper, line(role), strength), outer ? 0.8 : 0.92);
}

Colour Theme::wash(Role role) const {
    return withAlpha(line(role), greyscale ? 0.13 : 0.19);
}

Numbers Theme::dashes(Role role, Stroke stroke) const {
    if (stroke == Stroke::Dotted) {
        return {0.01, 2.2};
    }
    if (stroke == Stroke::Dashed) {
        if (!greyscale || role == Role::Truth) {
            return {3.5, 3.2};
        }
        return role == Role::Prior ? Numbers{7, 3, 0.01, 3} : Numbers{9, 3};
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
    return role == Role::Approximation || role == Role::Category3 ? Numbers{6, 2.2} : Numbers{};
}

}  // namespace credence
