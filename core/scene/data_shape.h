#pragma once

#include <optional>

#include "core/scene/dataset.h"

namespace credence {

/// What a lab fits.
enum class DataShape {
    None,
    Values,   ///< One numeric column.
    Curve,    ///< A numeric input and a numeric target.
    Classes,  ///< Two numeric inputs and a class.
    Table,    ///< Any inputs and any target.
    Pool,     ///< Any inputs and a numeric target.
    Picture,  ///< An image, with scribbled classes.
};

inline constexpr std::size_t maxPlaneClasses = 5;

/// Nothing if it takes any number.
std::optional<std::size_t> inputCountOf(DataShape shape);
inline bool allowsTextTarget(DataShape shape) {
    return shape == DataShape::Classes || shape == DataShape::Table;
}

/// Why the data cannot take the shape; empty if they can.
std::string shapeFault(const Dataset& data, DataShape shape);
/// `data` as the shape needs them. Throws InputError with the fault, if there is one.
Dataset shapedFor(Dataset data, DataShape shape);

/// In increasing order, but no more than one past `limit`, so that a long column is not read to its end.
Numbers distinctValues(std::span<const double> values, std::size_t limit = maxRows);

}  // namespace credence
