#pragma once

#include "core/data/tables/reading_rules.h"
#include "core/engine/figure_options.h"

namespace credence {

/// A parsed command line. Option names have no dashes.
struct Arguments {
    std::vector<std::string> words;
    std::map<std::string, std::vector<std::string>> options;

    /// Throws InputError for an unknown option or a missing value.
    static Arguments parse(int argc, char** argv);

    bool has(const std::string& name) const { return options.contains(name); }
    /// The last one given.
    std::optional<std::string> value(const std::string& name) const;
    std::vector<std::string> values(const std::string& name) const;
    /// Throws InputError unless it is a whole number in the range.
    std::optional<int> wholeNumber(const std::string& name, int low, int high) const;
    /// Throws InputError for a value that is not allowed.
    TypedRules typedRules() const;
    ReadingRules readingRules() const { return ReadingRules::parse(typedRules()); }
    FigureTexts figureTexts() const;
};

/// "--name"
std::string optionText(const std::string& name);

std::string helpText();

}  // namespace credence
