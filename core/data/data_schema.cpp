#include "core/data/data_schema.h"

#include "core/base/option_names.h"

namespace credence {
namespace {

std::string classesFault(const Column& target) {
    const std::size_t classes =
        target.isText() ? target.labels.size() : distinctValues(target.values, maxPlaneClasses).size();
    if (classes > maxPlaneClasses) {
        return worded(
            "Column {} has more classes than this lab's limit of {}. Choose another with [--y]; the evaluate lab takes "
            "more.",
            inQuotes(target.name), maxPlaneClasses);
    }
    return classes < 2
               ? worded("Column {} has only one class, so there is nothing to tell apart. Choose another with [--y].",
                        inQuotes(target.name))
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

std::string DataSchema::fault(const Dataset& data) const {
    if (data.pictures) {
        if (sets == schema::taking(*data.pictures).sets) {
            return "";
        }
        return data.pictures->hasMasks ? "These images have masks, which the segment lab takes."
                                       : "These images have a class each, which the pictures lab takes.";
    }
    if (sets == Sets::Labelled) {
        return "This lab takes a folder of images with a subfolder for each class, or an .npz file.";
    }
    if (picture != (data.picture.width > 0) && (!picture || data.size() > 0)) {
        return picture ? "This lab takes a PNG or JPEG image, or an .npz file with masks, not a table."
                       : "This lab takes a table, not an image.";
    }
    const bool ignoresInputs = inputs == 0U;
    if (moreInputs && data.inputs.size() > maxSurfaceInputs) {
        return fmt::format("The limit of this lab is {}; the evaluate lab takes more.",
                           counted(maxSurfaceInputs, "input"));
    }
    if (!ignoresInputs && !takesOneColumn &&
        (data.inputs.empty() || (!moreInputs && data.inputs.size() != inputs.value_or(data.inputs.size())))) {
        return fmt::format("This lab needs {}, not {}.", counted(inputs.value_or(1), "input column"),
                           data.inputs.size());
    }
    for (std::size_t i = ignoresInputs ? data.inputs.size() : 0; i <= data.inputs.size(); ++i) {
        if (data.column(i).isText() && !(i == data.inputs.size() ? allowsTextTarget() : allowsTextInputs())) {
            return fmt::format("Column {} is text, and this lab needs numbers there.", inQuotes(data.column(i).name));
        }
    }
    return target == Target::Class ? classesFault(data.target) : "";
}

Dataset DataSchema::shaped(Dataset data) const {
    if (const std::string why = fault(data); !why.empty()) {
        throw InputError(why);
    }
    if (inputs == 0U) {
        data.inputs.clear();
    }
    if (target == Target::Class && !data.target.isText()) {
        numberTheClasses(data.target);
        data.frame = frameAround(data);
    }
    if (moreInputs && data.inputs.size() > 1 && !data.frame.second) {
        data.frame.x = extentOf(data.x()).widenedIfFlat().padded(0.1);
        data.frame.second = extentOf(data.inputs[1].values).widenedIfFlat().padded(0.1);
    }
    if (!moreInputs) {
        data.frame.second.reset();
    }
    if (keepsGaps) {
        data.frame = {};  // a gap would count as a value, and no plot goes by it
    }
    for (std::size_t i = 0; !keepsGaps && i <= data.inputs.size(); ++i) {
        data.column(i).texts.clear();
    }
    if (!measured) {
        data.errors = {};
    }
    data.testRows = testRows ? data.testRows : 0;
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
