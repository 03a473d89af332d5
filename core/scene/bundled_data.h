#pragma once

#include "core/scene/dataset.h"

namespace credence {

/// A real data set that ships with the program. Its `source` is the credit.
struct BundledSet {
    std::string name;
    std::string label;
    Dataset data;
};

const std::vector<BundledSet>& bundledSets();

}  // namespace credence
