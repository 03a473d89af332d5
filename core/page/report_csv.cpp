#include "core/page/report_csv.h"

namespace credence {
namespace {

struct Row {
    double x = NAN;
    double y = NAN;
    double low = NAN;
    double high = NAN;
    double value = NAN;
};

std::vector<Row> rowsOf(const Mark& mark, const Panel& panel) {
    std::vector<Row> rows;
    std::visit(Overloaded{[&](const Rule& rule) { rows.push_back({.x = rule.x}); }, [](const Label& /*label*/) {},
                          [](const Picture& /*picture*/) {},
                          [&](const Field& field) {
                              for (int i = 0; i < std::ssize(field.values); ++i) {
                                  const auto [row, column] = std::div(i, field.columns);
                                  rows.push_back({.x = panel.x.over(field.x).at(column / (field.columns - 1.0)),
                                                  .y = panel.y.over(field.y).at(row / (field.rows() - 1.0)),
                                                  .value = field.values[i]});
                              }
                          },
                          [&](const auto& shape) {
                              for (std::size_t i = 0; i < shape.x.size(); ++i) {
                                  if constexpr (requires { shape.low; }) {
                                      rows.push_back({.x = shape.x[i], .low = shape.low[i], .high = shape.high[i]});
                                  } else {
                                      rows.push_back({.x = shape.x[i], .y = shape.y[i]});
                                  }
                              }
                          }},
               mark.shape);
    return rows;
}

std::string cell(double value) {
    return std::isnan(value) ? "" : fmt::format("{}", value);
}

std::string textOrNumber(const std::string& text) {
    const std::string plain = replaced(text, "−", "-");
    return parseNumber(plain) ? plain : csvText(text);
}

/// An infinite number leaves its cell empty.
std::string sheetToCsv(const std::vector<Column>& columns) {
    std::vector<std::string> cells = transformed(columns, [](const Column& column) { return csvText(column.name); });
    std::string csv = joined(cells, ",") + "\n";
    for (std::size_t row = 0; row < columns.front().values.size(); ++row) {
        std::ranges::transform(columns, cells.begin(), [&](const Column& column) {
            return std::isinf(column.values[row]) ? "" : textOrNumber(column.textOf(column.values[row]));
        });
        csv += joined(cells, ",") + "\n";
    }
    return csv;
}

}  // namespace

std::string panelsToCsv(const std::vector<Panel>& panels) {
    if (const auto sheet = std::ranges::find_if(panels, [](const Panel& panel) { return !panel.sheet.empty(); });
        sheet != panels.end()) {
        return sheetToCsv(sheet->sheet);
    }
    std::string csv = "panel,x_axis,y_axis,layer,part,x,y,low,high,value\n";
    for (const Panel& panel : panels) {
        // A table's cell is named by its column, as the x axis, and by its row, as the layer.
        for (std::size_t row = 1; row < panel.table.size(); ++row) {
            for (std::size_t column = 1; column < panel.table[row].size(); ++column) {
                csv += fmt::format("{},{},,{},1,,,,,{}\n", panel.name, csvText(panel.table[0][column]),
                                   csvText(panel.table[row][0]), textOrNumber(panel.table[row][column]));
            }
        }
        std::map<std::string, int> parts;
        for (const Mark& mark : panel.marks) {
            const std::vector<Row> rows = panel.shows(mark) ? rowsOf(mark, panel) : std::vector<Row>{};
            if (rows.empty()) {
                continue;
            }
            const std::string start = fmt::format("{},{},{},{},{}", panel.name, csvText(panel.x.label),
                                                  csvText(panel.y.label), mark.layer, ++parts[mark.layer]);
            for (const Row& row : rows) {
                csv += fmt::format("{},{},{},{},{},{}\n", start, cell(row.x), cell(row.y), cell(row.low),
                                   cell(row.high), cell(row.value));
            }
        }
    }
    return csv;
}

}  // namespace credence
