#pragma once

#include "core/inference/tables/learner.h"
#include "core/labs/tables/cases.h"
#include "core/labs/tables/split.h"

namespace credence {

/// The amounts of noise, in standard deviations of each input, at which every model is also scored.
inline const Numbers shiftLevels{0, 0.25, 0.5, 0.75, 1, 1.5, 2};

/// One fitted method on one split.
struct Trial {
    Trial(const Scene& scene, const Split& split, const Encoding& encoding, const Learner& learner, int number);

    Cases cases;
    Scores scores;
    Numbers scoreByShift;    ///< Accuracy or RMSE.
    Numbers claimedByShift;  ///< What the model expects that to be.
    Numbers familiar;        ///< Its doubt about ordinary test rows, and about corrupted or held-out ones.
    Numbers unfamiliar;
    Inputs pixels;  ///< The test inputs as the model saw them, in the data's units, if they are pictures.
};

/// The side of the square pictures that the rows are, or 0 unless every input is named "pixel…".
int pictureSide(const Dataset& data);

}  // namespace credence
