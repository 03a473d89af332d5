#pragma once

#include "core/base/basics.h"

namespace credence {

/// Reads a text from left to right. Each take…() either consumes what it names, or fails and consumes nothing.
struct Scanner {
    static constexpr std::string_view digits = "0123456789";
    static constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

    bool take(std::string_view word) {
        const bool found = rest.starts_with(word);
        rest.remove_prefix(found ? word.size() : 0);
        return found;
    }
    /// The longest run of these characters, but no more than `most`.
    std::string_view takeRun(std::string_view characters, std::size_t most = std::string_view::npos) {
        const std::string_view run = rest.substr(0, std::min(most, rest.find_first_not_of(characters)));
        rest.remove_prefix(run.size());
        return run;
    }
    /// A whole number of `least` to `most` digits; −1 if there is none.
    int takeNumber(std::size_t least, std::size_t most) {
        if (std::min(rest.find_first_not_of(digits), rest.size()) < least) {
            return -1;
        }
        int value = 0;
        for (const char digit : takeRun(digits, most)) {
            value = 10 * value + (digit - '0');
        }
        return value;
    }

    std::string_view rest;
};

}  // namespace credence
