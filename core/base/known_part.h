#pragma once

namespace credence {

/// What a regression knows about each row's scatter beforehand.
enum class KnownPart {
    Nothing,
    Trials,         ///< The response counts the successes in so many trials.
    Errors,         ///< The response has that standard error, and no other noise.
    ErrorsAndNoise  ///< It has that standard error, and also noise of an unknown size.
};

}  // namespace credence
