#pragma once

#include "app/arguments.h"
#include "core/course/lesson.h"
#include "core/data/tables/table.h"
#include "core/engine/pipeline.h"

namespace credence {

/// The scene that a command line describes.
struct Target {
    /// A plot takes one input of a table by default, and a prediction of new rows takes them all.
    enum class Purpose { Plot, Prediction };

    /// Defaults adapt to the data first, and then --set applies.
    explicit Target(const Arguments& arguments, Purpose purpose = Purpose::Plot);

    /// Answers a trigger such as `optimize`, with progress on a terminal. The trigger stays set.
    void learn();
    /// Trains to the end, likewise, and takes in the fit's notices.
    Pipeline fit();
    void printWarnings() const;

    Scene scene;
    std::optional<Lesson> lesson;  ///< If the scene is one of its steps.
    std::string lessonName;        ///< Of a built-in one.
    std::string savedPath;         ///< Of the file that held the scene or the lesson, if any.
    std::string tableFile;         ///< The path of the table that the data came from, if any.
    std::optional<int> step;       ///< From 0, if the target names one.

    std::vector<std::string> warnings;

private:
    void build(const Arguments& arguments);
    /// Gives the scene the file's data, and a lab that suits them if it has none.
    void takeFile(Scene& partial, const std::string& path, const Arguments& arguments,
                  const std::optional<Scene>& saved);

    Purpose purpose_;
    std::string tableName_;
    std::map<std::string, std::string> faults_;  // of the table's columns that were left out
    std::vector<std::size_t> lines_;             // of the table's rows
    int standIn_ = 0;  // for a slide, the number of the step that stands in for it, or −1 if none does
    /// The scene that the word names, if it names a lesson or a file that holds one.
    std::optional<Scene> load(const std::string& word);
};

/// Throws InputError, with the nearest of the labs and `otherNames`, unless the word names a lab or a lesson, or looks
/// like a file.
void checkTargetExists(const std::string& word, std::vector<std::string> otherNames = {});

ColumnChoice columnChoice(const Arguments& arguments, const Table& table);

}  // namespace credence
