#pragma once

#include "cases.h"
#include "core/inference/self_tuning.h"
#include "split.h"

namespace credence::labs::evaluate {

/// The amounts of noise, in standard deviations of each input, at which every model is also scored.
inline const Numbers shiftLevels{0, 0.25, 0.5, 0.75, 1, 1.5, 2};

inline constexpr double conformalLevel = 0.95;

/// One fitted method on one split.
struct Trial {
    Trial(const Scene& scene, const Split& split, const Encoding& encoding, const Method& method, const Tuned& tuned,
          int number);

    Cases cases;
    Scores scores;
    Numbers scoreByShift;    ///< Accuracy or RMSE.
    Numbers claimedByShift;  ///< What the model expects that to be.
    Numbers familiar;        ///< Its uncertainty about ordinary test rows, and about corrupted or held-out ones.
    Numbers unfamiliar;
    Numbers calibrationNonconformity;  ///< The nonconformity of the rows that set the conformal limit, and of the test
                                       ///< rows.
    Numbers testNonconformity;
    double conformalLimit = 0;
    Inputs pixels;  ///< The test inputs as the model saw them, in the data's units, if they are pictures.
};

/// Whether any input is a number, since noise is added only to those.
bool takesNoise(const Dataset& data);

/// The side of the square pictures that the rows are, or 0 unless every input is named "pixel…".
int pictureSide(const Dataset& data);

}  // namespace credence::labs::evaluate
