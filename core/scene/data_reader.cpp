#include "core/scene/scene_toml.h"

namespace credence {
namespace {

Pixels readPicture(const Entry& entry) {
    const std::vector<std::string> lines = entry.texts();
    Pixels picture{.width = lines.empty() ? 0 : static_cast<int>(lines.front().size() / 6)};
    for (const std::string& line : lines) {
        if (line.size() != std::size_t{6} * picture.width ||
            line.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
            picture.width = 0;
            break;
        }
        for (std::size_t at = 0; at < line.size(); at += 2) {
            picture.rgb.push_back(std::stoi(line.substr(at, 2), nullptr, 16));
        }
    }
    if (std::min(picture.width, picture.height()) < 4 || std::max(picture.width, picture.height()) > maxPictureSide) {
        entry.expected(
            fmt::format("4 to {} equal lines of as many pixels, each as six hexadecimal digits", maxPictureSide));
    }
    return picture;
}

/// Text that is not among a column's labels joins them.
void readRows(const Entry& entry, std::vector<Column>& columns) {
    std::vector<std::map<std::string, double>> codes(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
        for (std::size_t code = 0; code < columns[i].labels.size(); ++code) {
            codes[i].emplace(columns[i].labels[code], code);
        }
    }
    for (const Entry& row : entry.items()) {
        const std::vector<Entry> cells = row.items();
        if (cells.size() != columns.size()) {
            row.expected(fmt::format("lists of {}", counted(columns.size(), "value")));
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            Column& column = columns[i];
            if (!column.isText() && !(column.values.empty() && cells[i].node.is_string())) {
                column.values.push_back(cells[i].number());
                continue;
            }
            const auto [code, isNew] = codes[i].try_emplace(cells[i].text(), column.labels.size());
            if (isNew) {
                column.labels.push_back(code->first);
            }
            column.values.push_back(code->second);
        }
    }
}

}  // namespace

Dataset readData(const Entry& entry) {
    const auto fields = entry.fields(
        {"source", "columns", "x_range", "y_range", "labels", "test_rows", "row_names", "picture", "rows"});
    if (!fields.contains("columns") || !fields.contains("rows")) {
        entry.expected("a table with columns and rows");
    }
    std::vector<Column> columns =
        mapped(fields.at("columns").texts(), [&](const std::string& name) -> Column { return {.name = name}; });
    if (columns.empty()) {
        fields.at("columns").expected("the inputs' names and then the target's");
    }
    if (fields.contains("labels")) {
        const std::vector<Entry> lists = fields.at("labels").items();
        if (lists.size() != columns.size()) {
            fields.at("labels").expected("a list for each column");
        }
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i].labels = lists[i].texts();
        }
    }
    readRows(fields.at("rows"), columns);

    Dataset data{.inputs = {columns.begin(), columns.end() - 1}, .target = columns.back()};
    if (fields.contains("picture")) {
        data.picture = readPicture(fields.at("picture"));
    }
    data.frame = frameAround(data);
    for (const auto& [key, field] : fields) {
        if (key == "source") {
            data.source = field.text();
        } else if (key == "x_range" || key == "y_range") {
            (key == "x_range" ? data.frame.x : data.frame.y) = field.range();
        } else if (key == "test_rows") {
            if (!Interval{0, static_cast<double>(data.size())}.contains(field.number())) {
                field.expected("no more than the number of rows");
            }
            data.testRows = static_cast<std::size_t>(field.number());
        } else if (key == "row_names") {
            data.rowNames = field.texts();
            if (data.rowNames.size() != data.size()) {
                field.expected("a name for each row");
            }
        }
    }
    return data;
}

}  // namespace credence
