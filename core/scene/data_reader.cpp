#include "core/base/cancellation.h"
#include "core/base/scanner.h"
#include "core/data/pictures/picture_sets.h"
#include "core/scene/scene_toml.h"

namespace credence {
namespace {

Pixels readPicture(const Entry& entry) {
    const std::vector<std::string> lines = entry.texts();
    Pixels picture{.width = lines.empty() ? 0 : static_cast<int>(lines.front().size() / 6)};
    for (const std::string& line : lines) {
        const auto bytes = bytesOfHex(line);
        if (!bytes || bytes->size() != std::size_t{3} * picture.width) {
            picture.width = 0;
            break;
        }
        append(picture.rgb, *bytes);
    }
    if (std::min(picture.width, picture.height()) < 4 || std::max(picture.width, picture.height()) > maxPictureSide) {
        entry.expected(
            fmt::format("4 to {} equal lines of as many pixels, each as six hexadecimal digits", maxPictureSide));
    }
    return picture;
}

Dataset readPictureSet(const Entry& entry) {
    const std::vector<std::string> keys{"source", "classes", "shape", "masks", "test_rows", "pictures"};
    const auto fields = entry.fields(concatenated(keys, {"source_bits"}));
    if (!std::ranges::all_of(keys, [&](const std::string& key) { return fields.contains(key); })) {
        entry.expected("a table with " + joined(keys, ", "));
    }
    const Numbers sizes = fields.at("shape").numbers();
    const auto isSide = [](double side) { return Interval{1, maxPictureSide}.contains(side); };
    if (sizes.size() != 3 || !std::ranges::all_of(sizes, isSide) || (sizes[2] != 1 && sizes[2] != 3)) {
        fields.at("shape").expected(
            fmt::format("a height and a width of up to {}, and 1 or 3 channels", maxPictureSide));
    }
    PictureSet set{.shape = {static_cast<int>(sizes[1]), static_cast<int>(sizes[0]), static_cast<int>(sizes[2])},
                   .classes = fields.at("classes").texts(),
                   .hasMasks = fields.at("masks").flag()};
    const auto isClass = [&](std::size_t label) { return label < set.classes.size(); };
    for (const Entry& line : fields.at("pictures").items()) {
        throwIfCancelled();
        const auto bytes = bytesOfHex(line.text()).value_or(std::vector<std::uint8_t>());
        if (std::ssize(bytes) != set.labelsEach() + set.shape.size() ||
            !std::all_of(bytes.begin(), bytes.begin() + set.labelsEach(), isClass)) {
            line.expected("lines of hexadecimal bytes: an image's class or its mask, and then its values");
        }
        set.labels.insert(set.labels.end(), bytes.begin(), bytes.begin() + set.labelsEach());
        set.values.insert(set.values.end(), bytes.begin() + set.labelsEach(), bytes.end());
    }
    if (!Interval{0, static_cast<double>(set.size())}.contains(fields.at("test_rows").number())) {
        fields.at("test_rows").expected("no more than the number of images");
    }
    set.testCount = static_cast<std::ptrdiff_t>(fields.at("test_rows").number());
    if (const auto bits = fields.find("source_bits"); bits != fields.end()) {
        if (!Interval{8, 16}.contains(bits->second.number())) {
            bits->second.expected("a number from 8 to 16");
        }
        set.sourceBits = static_cast<int>(bits->second.number());
    }
    try {
        checkPictureSet(set);
    } catch (const InputError& error) {
        refuse(entry.node, error.what());
    }
    return pictureData(std::make_shared<PictureSet>(std::move(set)), fields.at("source").text());
}

/// Text that is not among a column's labels joins them.
class RowReader {
public:
    explicit RowReader(std::vector<Column>& columns) : columns_(columns), codes_(columns.size()) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            for (std::size_t code = 0; code < columns[i].labels.size(); ++code) {
                codes_[i].emplace(columns[i].labels[code], code);
            }
        }
    }

    void readList(const Entry& entry) {
        for (const Entry& row : entry.items()) {
            const std::vector<Entry> cells = row.items();
            if (cells.size() != columns_.size()) {
                row.expected(fmt::format("lists of {}", counted(columns_.size(), "value")));
            }
            for (std::size_t i = 0; i < cells.size(); ++i) {
                const bool text = columns_[i].isText() || (columns_[i].values.empty() && cells[i].node.is_string());
                columns_[i].values.push_back(text ? codeOf(i, cells[i].text()) : cells[i].number());
            }
        }
    }

    /// One row to a line, from the line after `keyLine`.
    void readText(std::string_view text, std::size_t keyLine) {
        for (std::size_t line = keyLine + 1; !text.empty(); ++line) {
            throwIfCancelled();
            const std::string_view row = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(text.size(), row.size() + 1));
            try {
                if (!readPlain({trimmed(row)})) {
                    readList({*parseToml(fmt::format("rows = [{}]", trimmed(row))).get("rows"), "rows"});
                }
            } catch (const LineError& error) {
                throw LineError(line, error.reason, error.code);
            }
        }
    }

private:
    double codeOf(std::size_t column, const std::string& label) {
        const auto [code, isNew] = codes_[column].try_emplace(label, columns_[column].labels.size());
        if (isNew) {
            columns_[column].labels.push_back(label);
        }
        return code->second;
    }

    /// False, with nothing taken, unless the row has only plain numbers and known labels without escapes.
    bool readPlain(Scanner row) {
        cells_.clear();
        for (std::size_t i = 0; i < columns_.size() && row.take(i == 0 ? "[" : ", "); ++i) {
            const bool text = columns_[i].isText() && row.take("\"");
            const char afterNumber = i + 1 < columns_.size() ? ',' : ']';
            const std::string_view cell = row.rest.substr(0, row.rest.find(text ? '"' : afterNumber));
            row.rest.remove_prefix(cell.size());
            if (const auto code = codes_[i].find(cell);
                text && code != codes_[i].end() && cell.find('\\') == std::string_view::npos && row.take("\"")) {
                cells_.push_back(code->second);
            } else if (const auto number = columns_[i].isText() ? std::nullopt : parseNumber(cell)) {
                cells_.push_back(*number);
            }
        }
        if (cells_.size() != columns_.size() || row.rest != "],") {
            return false;
        }
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            columns_[i].values.push_back(cells_[i]);
        }
        return true;
    }

    std::vector<Column>& columns_;
    std::vector<std::map<std::string, double, std::less<>>> codes_;
    Numbers cells_;
};

void readLabels(const Entry& entry, std::vector<Column>& columns) {
    const std::vector<Entry> lists = entry.items();
    if (lists.size() != columns.size()) {
        entry.expected("a list for each column");
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        columns[i].labels = lists[i].texts();
    }
}

void readTexts(const Entry& entry, std::vector<Column>& columns) {
    const std::vector<Entry> lists = entry.items();
    if (lists.size() != columns.size()) {
        entry.expected("a list for each column");
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        Column& column = columns[i];
        column.texts = lists[i].texts();
        if (!column.texts.empty() && (column.isText() || column.texts.size() != column.values.size())) {
            lists[i].expected("empty, or for a numeric column a text for each row");
        }
    }
}

Column readErrors(const Entry& entry, const std::string& name, std::size_t rows) {
    Column errors{name, entry.numbers()};
    if (name.empty() || errors.values.size() != rows ||
        !std::ranges::all_of(errors.values, [](double sd) { return Interval{0, largestValue}.contains(sd); })) {
        entry.expected("a standard deviation for each row, under a name");
    }
    return errors;
}

std::vector<Column> readColumns(const std::map<std::string, Entry>& fields) {
    std::vector<Column> columns =
        transformed(fields.at("columns").texts(), [&](const std::string& name) -> Column { return {.name = name}; });
    if (columns.empty()) {
        fields.at("columns").expected("the inputs' names and then the target's");
    }
    for (Column& column : columns) {
        column.dated = fields.contains("dates") && std::ranges::count(fields.at("dates").texts(), column.name) > 0;
    }
    if (fields.contains("labels")) {
        readLabels(fields.at("labels"), columns);
    }
    if (const Entry& rows = fields.at("rows"); rows.node.is_string()) {
        RowReader(columns).readText(rows.node.as_string()->get(), rows.node.source().begin.line);
    } else {
        RowReader(columns).readList(rows);
    }
    if (fields.contains("texts")) {
        readTexts(fields.at("texts"), columns);
    }
    return columns;
}

}  // namespace

Dataset readData(const Entry& entry) {
    if (entry.fields().contains("pictures")) {
        return readPictureSet(entry);
    }
    const auto fields =
        entry.fields({"source", "columns", "dates", "x_range", "y_range", "labels", "test_rows", "row_names", "picture",
                      "rows", "second_range", "errors", "errors_column", "texts"});
    if (!fields.contains("columns") || !fields.contains("rows")) {
        entry.expected("a table with columns and rows");
    }
    std::vector<Column> columns = readColumns(fields);
    Dataset data{.target = std::move(columns.back())};
    columns.pop_back();
    data.inputs = std::move(columns);
    if (fields.contains("picture")) {
        data.picture = readPicture(fields.at("picture"));
    }
    if (fields.contains("errors")) {
        const std::string name = fields.contains("errors_column") ? fields.at("errors_column").text() : "error";
        data.errors = readErrors(fields.at("errors"), name, data.size());
    }
    data.frame = frameAround(data);
    if (fields.contains("second_range")) {
        data.frame.second = fields.at("second_range").range();
    }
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
