#pragma once

#include "core/base/basics.h"

namespace credence {

/// A number as a student writes it: 0.25, 0,25, –2.5, 1/3, 87.6%, 1 × 10^-3 or sqrt(2).
struct TypedAnswer {
    /// Nothing unless the whole text is one finite number.
    static std::optional<TypedAnswer> read(std::string_view text);

    /// The values that it can mean. 87.6% is 0.876, and also 87.6 if the question may ask for a number of per cent.
    Numbers meanings(bool mayAskForPercent) const;
    /// How it was read, as a sentence.
    std::string inWords() const;

    double number = 0;  ///< Without any per cent sign.
    bool isPercent = false;
};

}  // namespace credence
