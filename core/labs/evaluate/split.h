#pragma once

#include "core/kit/encoding.h"
#include "core/kit/kit.h"

namespace credence::labs::evaluate {

/// Whether an `evaluate` scene's task comes to classification. Rows of a test file have no say.
bool classifies(const Scene& scene);
/// The target's values outside any test file, in order; nothing for regression.
Numbers classesOf(const Scene& scene);
int splitCount(const Scene& scene);
/// In each split, before any of a test file's are left out.
std::size_t testRowCount(const Scene& scene);
/// The target's value for the class that `shift` thins out, if it does.
std::optional<double> heldOutClass(const Scene& scene);

/// Which rows play which part. Apart from a held-out class, the targets have no say.
struct Split {
    Split(const Scene& scene, int number);

    Rows training;
    Rows rehearsal;  ///< The training rows, less those for calibration.
    Rows calibration;
    Rows test;
    std::size_t rowsOfUnknownClass = 0;  ///< Rows of a test file that are left out, since training has no such class.
};

}  // namespace credence::labs::evaluate
