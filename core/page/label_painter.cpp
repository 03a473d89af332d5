#include "core/page/label_painter.h"

#include "core/base/typesetting.h"

namespace credence {
namespace {

/// From the middle of a line down to its baseline, as a share of the type's size.
constexpr double baselineDrop = 0.36;

/// A run as it is shown. Maths that cannot be typeset becomes plain letters.
struct ShownRun {
    explicit ShownRun(const TextRun& run) : text(run.text) {
        if (run.isMaths) {
            maths = mathsOutlinesOf(run.text);
            text = mathsInPlainLetters(run.text);
            maths = maths->fault.empty() ? maths : nullptr;
        }
    }

    double width(const Font& font, const PlotStyle& style) const {
        return maths ? maths->width * style.mathsScale * font.pixelSize : style.textWidth(font, text);
    }

    std::string text;
    std::shared_ptr<const MathsOutlines> maths;
};

void paintMaths(Canvas& canvas, const MathsOutlines& maths, Point start, double size, const TextStyle& look) {
    const auto placed = [&](const std::array<double, 2>& point) {
        return start + size * (look.upwards ? Point{point[1], -point[0]} : Point{point[0], point[1]});
    };
    for (const auto& shape : maths.shapes) {
        canvas.fillContours(
            transformed(shape, [&](const MathsOutlines::Contour& contour) { return transformed(contour, placed); }),
            look.colour);
    }
}

}  // namespace

double PlotStyle::labelWidth(const Font& font, const std::string& label) const {
    double width = 0;
    for (const TextRun& run : runsOf(label)) {
        width += ShownRun(run).width(font, *this);
    }
    return width;
}

void paintLabel(Canvas& canvas, const Rect& area, const std::string& label, TextStyle look, const PlotStyle& style) {
    const double room = look.upwards ? area.height : area.width;
    const double least = std::max(leastTypeSize, 0.7 * look.font.pixelSize);
    while (look.font.pixelSize > least && style.labelWidth(look.font, label) > room + 1) {
        look.font.pixelSize = std::max(least, look.font.pixelSize - 1);
    }
    if (!label.starts_with(mathsMark)) {
        return canvas.text(area, label, look);
    }
    const double size = look.font.pixelSize;
    double along = std::max(0.0, room - style.labelWidth(look.font, label)) *
                   static_cast<int>(std::exchange(look.align, TextStyle::Align::Left)) / 2;
    for (const TextRun& typed : runsOf(label)) {
        const ShownRun run(typed);
        const double width = run.width(look.font, style);
        if (!run.maths) {
            canvas.text(look.upwards ? area.adjusted(0, 0, 0, -along) : area.adjusted(along, 0, 0, 0), run.text, look);
        } else if (along + width > room + size) {
            return;
        } else {
            const Point start = look.upwards ? Point{area.centre().x + baselineDrop * size, area.bottom() - along}
                                             : Point{area.left + along, area.centre().y + baselineDrop * size};
            paintMaths(canvas, *run.maths, start, style.mathsScale * size, look);
        }
        along += width;
    }
}

Numbers columnWidthsOf(const std::vector<std::vector<std::string>>& table, const Font& font, const PlotStyle& style) {
    Numbers widths(table.front().size());
    for (const std::vector<std::string>& row : table) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], style.labelWidth(font, row[column]));
        }
    }
    return widths;
}

std::vector<std::vector<std::string>> wrappedTable(const std::vector<std::vector<std::string>>& table, double width,
                                                   const PlotStyle& style) {
    constexpr double gap = 8;
    const Numbers widths = columnWidthsOf(table, {leastTypeSize}, style);
    const auto others = static_cast<double>(widths.size() - 1);
    const double needed = 1.05 * std::accumulate(widths.begin(), widths.end(), 0.0) + gap * (others + 1);
    if (needed <= width || others < 2) {
        return table;
    }
    const double widest = 1.05 * std::ranges::max(std::span(widths).subspan(1)) + gap;
    const double parts = std::ceil(others / std::max(1.0, std::floor((width - 1.05 * widths.front() - gap) / widest)));
    const auto columns = static_cast<std::size_t>(std::ceil(others / parts));
    std::vector<std::vector<std::string>> wrapped;
    for (std::size_t first = 1; first < widths.size(); first += columns) {
        for (const std::vector<std::string>& row : table) {
            std::vector<std::string>& part = wrapped.emplace_back(1, row.front());
            for (std::size_t column = first; column < first + columns; ++column) {
                part.push_back(column < row.size() ? row[column] : "");
            }
        }
    }
    return wrapped;
}

std::vector<std::string> labelsOf(const Panel& panel) {
    std::vector<std::string> labels =
        concatenated({panel.title, panel.x.label, panel.y.label}, transformed(panel.marks, &Mark::legend));
    for (const std::vector<std::string>& row : panel.table) {
        append(labels, row);
    }
    return labels;
}

}  // namespace credence
