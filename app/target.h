#pragma once

#include "arguments.h"
#include "core/io/table.h"
#include "core/labs/pipeline.h"

namespace credence {

/// The scene that a command line describes.
struct Target {
    /// Defaults adapt to the data first, and then --set applies.
    explicit Target(const Arguments& arguments);

    /// Answers a trigger such as `optimize`, with progress on a terminal. The trigger stays set.
    void learn();
    /// Trains to the end, likewise, and takes in the fit's notices.
    Pipeline fit();
    void printWarnings() const;

    Scene scene;
    std::vector<std::string> warnings;
};

/// Throws InputError, with the nearest of the labs and `otherNames`, unless the word names a lab or looks like a file.
void checkTargetExists(const std::string& word, std::vector<std::string> otherNames = {});

ColumnChoice columnChoice(const Arguments& arguments, const Table& table);

}  // namespace credence
