#pragma once

#include "core/data/data_schema.h"
#include "core/data/toy_data.h"

namespace credence {

/// A data set that ships with the program, real or synthetic.
struct DataSource {
    std::string name;
    std::string label;
    std::string note;  ///< The credit for real data.
    bool real = false;
    std::function<bool(const DataSchema&)> suits;
    /// One of these is set: a fixed set is loaded, and an endless one generated.
    std::function<Dataset(const DataSchema&)> load;
    std::function<PointSource(const DataRecipe&)> generate;
};

/// The first that suits a lab is its default.
const std::vector<DataSource>& dataSources();
/// Null if there is none.
const DataSource* findDataSource(std::string_view name);

}  // namespace credence
