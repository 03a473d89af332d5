#pragma once

#include "core/scene/data_shape.h"

namespace credence {

/// A real data set that ships with the program.
struct BundledSet {
    std::string name;
    std::string label;
    std::string credit;
    std::vector<DataShape> shapes;  ///< Those that it is offered for.
    /// The columns that a plot of it shows, as their names in the file and then on the axes.
    std::vector<std::pair<std::string, std::string>> plotted;

    Dataset load(DataShape shape) const;
};

const std::vector<BundledSet>& bundledSets();

}  // namespace credence
