#include "core/scene/dataset.h"

namespace credence {

void Dataset::insert(std::size_t row, double x, double y) {
    const auto offset = static_cast<std::ptrdiff_t>(row);
    if (!inputs.empty()) {
        inputs.front().values.insert(inputs.front().values.begin() + offset, x);
    }
    target.values.insert(target.values.begin() + offset, y);
}

void Dataset::set(std::size_t row, double x, double y) {
    if (!inputs.empty()) {
        inputs.front().values.at(row) = x;
    }
    target.values.at(row) = y;
}

Dataset Dataset::select(const std::vector<std::size_t>& rows) const {
    const auto selected = [&](const Column& column) {
        Column result{.name = column.name, .values = Numbers(rows.size())};
        std::ranges::transform(rows, result.values.begin(), [&](std::size_t row) { return column.values.at(row); });
        return result;
    };
    Dataset result{.target = selected(target), .frame = frame, .source = source};
    std::ranges::transform(inputs, std::back_inserter(result.inputs), selected);
    return result;
}

Frame frameAround(const Dataset& data) {
    Frame frame{.y = extentOf(data.y()).widenedIfFlat().padded(0.25).rounded()};
    if (!data.inputs.empty()) {
        const Interval x = extentOf(data.x()).widenedIfFlat();
        frame.x = {x.at(-0.05), x.at(1.2)};
    }
    return frame;
}

}  // namespace credence
