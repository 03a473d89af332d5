#include "core/scene/data_shape.h"

#include <set>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {
namespace {

std::string classesFault(const Column& target) {
    const std::size_t classes =
        target.isText() ? target.labels.size() : distinctValues(target.values, maxPlaneClasses).size();
    if (classes > maxPlaneClasses) {
        return fmt::format("Column {} has more classes than this lab's limit of {}. The evaluate lab takes more.",
                           inQuotes(target.name), maxPlaneClasses);
    }
    return classes < 2
               ? fmt::format("Column {} has only one class, so there is nothing to tell apart.", inQuotes(target.name))
               : "";
}

void numberTheClasses(Column& target) {
    const Numbers classes = distinctValues(target.values);
    for (double& value : target.values) {
        value = static_cast<double>(std::ranges::lower_bound(classes, value) - classes.begin());
    }
    for (const double value : classes) {
        target.labels.push_back(fmt::format("{}", value));
    }
}

}  // namespace

std::optional<std::size_t> inputCountOf(DataShape shape) {
    if (shape == DataShape::Table || shape == DataShape::Pool) {
        return std::nullopt;
    }
    return shape == DataShape::Values ? 0 : shape == DataShape::Curve ? 1 : 2;
}

std::string shapeFault(const Dataset& data, DataShape shape) {
    if (shape == DataShape::None) {
        return "This lab takes no table.";
    }
    const bool picture = shape == DataShape::Picture;
    if (picture != (data.picture.width > 0) && (!picture || data.size() > 0)) {
        return picture ? "This lab takes a PNG or JPEG picture, not a table."
                       : "This lab takes a table, not a picture.";
    }
    const auto inputs = inputCountOf(shape);
    if (shape != DataShape::Values &&
        (data.inputs.empty() || data.inputs.size() != inputs.value_or(data.inputs.size()))) {
        return fmt::format("This lab needs {}, not {}.", counted(inputs.value_or(1), "input column"),
                           data.inputs.size());
    }
    for (std::size_t i = shape == DataShape::Values ? data.inputs.size() : 0; i <= data.inputs.size(); ++i) {
        const bool allowed = i == data.inputs.size() ? allowsTextTarget(shape) || picture : !inputs;
        if (data.column(i).isText() && !allowed) {
            return fmt::format("Column {} is text, and this lab needs numbers there.", inQuotes(data.column(i).name));
        }
    }
    return shape == DataShape::Classes || picture ? classesFault(data.target) : "";
}

Dataset shapedFor(Dataset data, DataShape shape) {
    if (const std::string fault = shapeFault(data, shape); !fault.empty()) {
        throw InputError(fault);
    }
    if (shape == DataShape::Values) {
        data.inputs.clear();
    }
    if ((shape == DataShape::Classes || shape == DataShape::Picture) && !data.target.isText()) {
        numberTheClasses(data.target);
        data.frame = frameAround(data);
    }
    if (shape != DataShape::Table) {
        data.testRows = 0;
    }
    return data;
}

Numbers distinctValues(std::span<const double> values, std::size_t limit) {
    std::set<double> distinct;
    for (auto value = values.begin(); value != values.end() && distinct.size() <= limit; ++value) {
        distinct.insert(*value);
    }
    return {distinct.begin(), distinct.end()};
}

}  // namespace credence
