#pragma once

#include "core/engine/lab.h"

namespace credence {

// The options that shape a figure, as they are typed: on the command line, and in the window's and the page's fields.

struct FigureOption {
    const char* name;
    const char* label;
    const char* example;
};

inline constexpr std::array<FigureOption, 11> figureOptions{{
    {"across", "Across", "seen=1,3,20"},
    {"down", "Down", "noise_sd=0.1,0.5"},
    {"xlim", "x limits", "0,1"},
    {"ylim", "y limits", "-2,2"},
    {"x-scale", "x scale", "linear or log"},
    {"y-scale", "y scale", "linear or log"},
    {"legend", "Legend", "above, right, inside, none"},
    {"hide", "Hide", "probe,draws"},
    {"label", "Labels", R"(mean=$\mu(x)$; data=Runs)"},
    {"font", "Font", "Inter"},
    {"style", "Style", "grid=off; colour.mean=#d55e00"},
}};

/// By name. Semicolons part several limits or labels. `title`, `x-label` and `y-label` hold plain text.
using FigureTexts = std::map<std::string, std::string>;

/// The scene's view with these on top. Throws InputError for one that cannot be read; the validator checks the rest.
View withFigureTexts(const Scene& scene, const FigureTexts& texts);

/// The view with nothing but these.
View withOnlyFigureTexts(Scene scene, const FigureTexts& texts);

/// What gives the scene's view from a plain one. Options at their defaults are left out.
FigureTexts figureTextsOf(const Scene& scene);

/// Throws InputError, with the nearest name, if the texts hide or label a layer that no panel has.
void checkLayerNames(const FigureTexts& texts, const std::vector<Panel>& panels);

/// The words after `credence export` that make the scene, quoted for a shell; nothing if it needs a file.
std::optional<std::string> exportWords(const Scene& scene);

/// As one word of a POSIX shell.
std::string shellWord(const std::string& text);

}  // namespace credence
