#pragma once

#include "core/models/written/written_model.h"

namespace credence {

/// Whether that index counts the rows, unless a column has its name.
inline bool isRowIndex(const std::string& index) {
    return index == "row" || index == "i";
}

/// Makes the plates and the nodes of a model that has its notation and its rows. Throws InputError.
void bindStatements(WrittenModel& model, const std::vector<std::string>& otherColumns);

}  // namespace credence
