#pragma once

#include "core/base/basics.h"

namespace credence {

/// A stretch of a program, for an editor or a listing to colour.
struct Highlight {
    std::string kind;  ///< "comment", "number", "call", "keyword" or "plain".
    std::string text;
    bool operator==(const Highlight&) const = default;
};

enum class ProgramLanguage { Model, Python };

/// Together they are the whole text.
std::vector<Highlight> highlightsOf(std::string_view program, ProgramLanguage language = ProgramLanguage::Model);

}  // namespace credence
