#pragma once

#include "core/data/pictures/picture_folder.h"
#include "core/data/tables/cell_grid.h"
#include "core/data/tables/table.h"
#include "core/engine/lab.h"

namespace credence {

/// Fits a scene, and writes a table of new rows back as CSV: each row as it came, and then its prediction. A row that
/// lacks an input, or has a category that the data lack, keeps its place with empty answers. Everything throws
/// InputError.
class NewRows {
public:
    using Sink = std::function<void(std::string_view)>;

    /// `write` gets the CSV piece by piece.
    NewRows(Scene scene, Sink write);

    /// `more` gives the text's next piece, and an empty one at its end. Memory does not grow with the rows.
    void readText(const std::string& name, const std::function<std::string()>& more, const ReadingRules& rules);
    /// A table with the cells that it was read from.
    void readCells(const Table& table, const CellGrid& cells);

    /// For a scene of pictures: a row for each, under `file`.
    void readPictures(const PictureFolder& folder);

    std::vector<std::string> notices() const;

private:
    void fit();
    void begin(const Table& table);
    /// `inputs` are the table's columns in the data's order. Its rows are those of `cells` that could be read as data.
    void answer(const Table& table, const std::vector<std::size_t>& inputs, const CellGrid& cells);
    /// With NaN where a row has none that the data know.
    Numbers valuesOf(const Table& table, const std::vector<std::size_t>& inputs, std::size_t input);
    /// What each of a new column's categories is among the data's.
    Numbers codesOf(const std::vector<std::string>& labels, const RowInput& input, LetterCase letterCase);
    void note(const std::string& notice);
    /// The names of the answers, and then a row of them for each of `count` places, which is empty if the model has
    /// none.
    std::vector<std::string> answersAt(const Numbers& places, std::size_t count) const;

    /// The row as a line of CSV, after any that were held back for it. Empty `answers` mean that it has none.
    std::string lineOf(const CellGrid& cells, std::size_t row, const std::string& answers);

    Scene scene_;
    Sink write_;
    std::unique_ptr<Run> run_;
    std::vector<RowInput> wanted_;
    std::vector<std::size_t> inputs_;  // where the table has them
    std::size_t width_ = 0;
    std::size_t firstLine_ = 0;
    std::string noAnswer_;
    std::size_t heldBack_ = 0;  // empty rows, which count only if another row follows
    std::size_t unanswered_ = 0;
    std::size_t firstUnanswered_ = 0;
    std::vector<std::string> notices_;
};

}  // namespace credence
