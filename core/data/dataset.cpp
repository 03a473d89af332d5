#include "core/data/dataset.h"

#include "core/base/calendar.h"

namespace credence {
namespace {

/// A number that is entered takes the text of a cell that has it already, so that it joins that cell's category.
std::string spellingOf(const Column& column, double value) {
    const auto same = std::ranges::find(column.values, value);
    return value == Column::missing || same == column.values.end() ? column.textOf(value)
                                                                   : column.texts[same - column.values.begin()];
}

}  // namespace

std::string Column::textOf(double value) const {
    if (isText()) {
        return labels.at(static_cast<std::size_t>(value));
    }
    if (value == missing) {
        return "";
    }
    return dated ? formatDate(value, 0) : fmt::format("{}", value);
}

std::optional<std::size_t> Column::firstNonNumber() const {
    for (std::size_t row = 0; row < texts.size(); ++row) {
        if (values[row] == missing && !texts[row].empty()) {
            return row;
        }
    }
    return std::nullopt;
}

bool Dataset::operator==(const Dataset& other) const {
    const auto rest = [](const Dataset& data) {
        return std::tie(data.inputs, data.target, data.frame, data.source, data.rowNames, data.testRows, data.picture,
                        data.errors);
    };
    return rest(*this) == rest(other) &&
           (pictures == other.pictures || (pictures && other.pictures && *pictures == *other.pictures));
}

Numbers Dataset::row(std::size_t index) const {
    Numbers cells(inputs.size() + 1);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = column(i).values.at(index);
    }
    return cells;
}

void Dataset::insertRow(std::size_t index, const Numbers& cells) {
    const auto offset = static_cast<std::ptrdiff_t>(index);
    for (std::size_t i = 0; i <= inputs.size(); ++i) {
        Column& each = column(i);
        if (!each.texts.empty()) {
            each.texts.insert(each.texts.begin() + offset, spellingOf(each, cells.at(i)));
        }
        each.values.insert(each.values.begin() + offset, cells.at(i));
    }
    if (hasErrors()) {
        errors.values.insert(errors.values.begin() + offset, 0);
    }
    if (!rowNames.empty()) {
        rowNames.insert(rowNames.begin() + offset, "added");
    }
}

void Dataset::setRow(std::size_t index, const Numbers& cells) {
    for (std::size_t i = 0; i <= inputs.size(); ++i) {
        Column& each = column(i);
        if (!each.texts.empty() && each.values.at(index) != cells.at(i)) {
            each.texts[index] = spellingOf(each, cells.at(i));
        }
        each.values.at(index) = cells.at(i);
    }
}

Dataset Dataset::select(const std::vector<std::size_t>& rows) const {
    const auto selected = [&](const Column& from) {
        Column column{.name = from.name,
                      .values = transformed(rows, [&](std::size_t index) { return from.values.at(index); }),
                      .labels = from.labels,
                      .dated = from.dated,
                      .labelsInOrder = from.labelsInOrder};
        if (!from.texts.empty()) {
            column.texts = transformed(rows, [&](std::size_t index) { return from.texts.at(index); });
        }
        return column;
    };
    Dataset result{.inputs = transformed(inputs, selected),
                   .target = selected(target),
                   .frame = frame,
                   .source = source,
                   .picture = picture,
                   .errors = hasErrors() ? selected(errors) : Column{},
                   .pictures = pictures};
    for (const std::size_t index : rows) {
        result.testRows += index + testRows >= size() ? 1 : 0;
        if (!rowNames.empty()) {
            result.rowNames.push_back(rowNames[index]);
        }
    }
    return result;
}

Dataset Dataset::withoutGaps() const {
    Dataset usable = *this;
    std::erase_if(usable.inputs, [](const Column& input) { return input.firstNonNumber().has_value(); });
    std::vector<std::size_t> complete(size());
    std::iota(complete.begin(), complete.end(), 0);
    for (std::size_t i = 0; i <= usable.inputs.size(); ++i) {
        const Column& each = usable.column(i);
        std::erase_if(complete, [&](std::size_t index) { return each.isMissing(each.values[index]); });
    }
    Dataset result = usable.select(complete);
    result.frame = frameAround(result);
    return result;
}

bool isRowNamesHeading(std::string_view name) {
    static const std::set<std::string> headings{"rownames",  "rowname",  "row.names", "row_names",  "row_name",
                                                "row names", "row name", "rowid",     "unnamed: 0", "...1"};
    return headings.contains(asciiLower(name));
}

Dataset pictureData(std::shared_ptr<const PictureSet> pictures, std::string source) {
    return {.target = {.name = "Class", .labels = pictures->classes},
            .source = std::move(source),
            .pictures = std::move(pictures)};
}

Frame frameAround(const Dataset& data) {
    if (data.picture.width > 0) {
        return {{0, 1.0 * data.picture.width}, {0, 1.0 * data.picture.height()}};
    }
    if (data.isPlane()) {
        return {extentOf(data.x()).widenedIfFlat().padded(0.45),
                extentOf(data.inputs[1].values).widenedIfFlat().padded(0.45)};
    }
    Frame frame{.y = extentOf(data.y()).widenedIfFlat().padded(0.25).rounded()};
    if (!data.inputs.empty()) {
        const Interval x = extentOf(data.x()).widenedIfFlat();
        frame.x = {x.at(-0.05), x.at(1.2)};
    }
    return frame;
}

}  // namespace credence
