#include "core/live/controls.h"

#include "core/base/calendar.h"
#include "core/data/tables/cell_value.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"

namespace credence {

std::vector<const ParamSpec*> withControls(const ParamSpecs& specs) {
    return filtered(transformed(specs, [](const ParamSpec& spec) { return &spec; }),
                    [](const ParamSpec* spec) { return spec->applies && spec->hasControl; });
}

std::vector<std::string> groupsOf(const std::vector<const ParamSpec*>& specs) {
    std::vector<std::string> groups;
    // A lab's button, such as "Maximise the evidence", must be in view without scrolling.
    if (const auto trigger = std::ranges::find(specs, ParamKind::Trigger, &ParamSpec::kind); trigger != specs.end()) {
        groups.push_back((*trigger)->group);
    }
    for (const ParamSpec* spec : specs) {
        appendOnce(groups, spec->group);
    }
    std::ranges::stable_partition(groups, [](const std::string& name) { return name != group::advanced; });
    return groups;
}

int NumberScale::steps() const {
    return spec.kind == ParamKind::Integer ? static_cast<int>(spec.slider.span()) : 1000;
}

double NumberScale::valueAt(int position) const {
    const Interval range = spec.slider;
    if (spec.kind == ParamKind::Integer) {
        return range.low + position;
    }
    const double fraction = position / static_cast<double>(steps());
    if (spec.logarithmic) {
        const double value = range.low * std::pow(range.high / range.low, fraction);
        const double unit =
            spec.yearsPerUnit > 0 ? unitForDuration(value * spec.yearsPerUnit).years / spec.yearsPerUnit : 1;
        return spec.limits.clamp(roundToDigits(value / unit, 3) * unit);
    }
    const double unit = roundStep(range.span() / 1000);
    return spec.limits.clamp(roundToDigits(std::round(range.at(fraction) / unit) * unit + 0.0, 14));
}

int NumberScale::positionOf(double value) const {
    const Interval range = spec.slider;
    if (!(range.span() > 0)) {
        return 0;
    }
    value = range.clamp(value);
    return static_cast<int>(
        std::lround(steps() * (spec.logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                                                : range.fractionOf(value))));
}

std::string NumberScale::textOf(double value) const {
    if (spec.isEstimated) {
        return estimatedText;
    }
    if (spec.dated) {
        return formatDate(value, spec.slider.span() / 200);
    }
    if (spec.yearsPerUnit > 0 && value > 0) {
        return formatDuration(value * spec.yearsPerUnit);
    }
    // A position far from 0, such as a year, needs more digits than a scale does.
    const double extra =
        spec.logarithmic || !(spec.slider.span() > 0) ? 0 : std::log10(1 + std::abs(value) / spec.slider.span());
    const int digits = spec.kind == ParamKind::Integer ? 15 : 4 + static_cast<int>(std::min(extra, 11.0));
    const bool plain = std::abs(value) >= 1e4 && std::abs(value) < 1e7;
    return plain && digits == 4 ? fmt::format("{:.0f}", value)
                                : fmt::format("{:.{}g}", value, std::abs(value) < 0.01 ? 3 : digits);
}

std::string fieldText(const ParamSpec& spec, const Scene& scene) {
    return spec.isEstimated ? estimatedText : valueText(scene.value(spec.name));
}

bool canBeReset(const ParamSpec& spec, const Scene& scene) {
    if (spec.estimable) {
        return !spec.isEstimated;
    }
    return scene.value(spec.name) != spec.initial ||
           (spec.followsData && spec.isNumber() && scene.data && !hasToyScale(scene));
}

std::vector<PanelSpec> panelSwitchesOf(const Scene& scene) {
    std::vector<PanelSpec> panels = chosenPanels(scene);
    for (PanelSpec& panel : panels) {
        panel.shown = scene.view.focus.empty() ? panel.shown : scene.view.focus == panel.name;
    }
    return filtered(panels, [&](const PanelSpec& panel) {
        return panel.shown || panel.appliesIf == nullptr || panel.appliesIf(scene);
    });
}

std::string withLockToggled(const std::string& locks, const std::string& name) {
    std::vector<std::string> locked = splitList(locks);
    if (std::erase(locked, name) == 0) {
        locked.push_back(name);
    }
    return joined(locked, ",");
}

std::vector<std::vector<Point>> thumbnailOf(const Option& option) {
    double reach = 1e-9;
    for (const Numbers& curve : option.thumbnail) {
        reach = std::max({reach, extentOf(curve).high, -extentOf(curve).low});
    }
    return transformed(option.thumbnail, [&](const Numbers& curve) {
        std::vector<Point> line;
        for (const double x : evenGrid({}, static_cast<int>(curve.size()))) {
            line.push_back({x, 0.5 - curve[line.size()] / reach / 2});
        }
        return line;
    });
}

std::string cellText(const Dataset& data, std::size_t column, double value) {
    if (data.column(column).isText() || data.column(column).dated || data.frame == Frame{} || data.inputs.size() > 2) {
        return data.column(column).textOf(value);
    }
    const Interval frame = column == 0 && !data.inputs.empty() ? data.frame.x : data.frame.y;
    // A column can span many powers of ten, and its small values must not all show as 0.
    const double resolution = std::min(frame.span() / 1000, std::abs(value));
    return formatToResolution(value, value == std::floor(value) ? 1 : resolution);
}

std::string cellTextAt(const Dataset& data, std::size_t column, std::size_t row) {
    const Column& shown = data.column(column);
    return shown.texts.empty() ? cellText(data, column, shown.values[row]) : shown.texts[row];
}

double typedValue(const Column& column, const std::string& text) {
    if (column.isText()) {
        auto label = std::ranges::find(column.labels, trimmed(text));
        if (label == column.labels.end()) {
            label = std::ranges::find(column.labels, asciiLower(trimmed(text)), asciiLower);
        }
        if (label == column.labels.end()) {
            throw InputError(unknownName("label", text, column.labels), ErrorCode::UnknownName);
        }
        return static_cast<double>(label - column.labels.begin());
    }
    const auto number = column.dated ? typedNumberOrDate(text) : parseTypedNumber(text);
    if (!number) {
        throw InputError(inQuotes(text) + (column.dated ? " is not a date like 2021-03-04." : " is not a number."));
    }
    return *number;
}

}  // namespace credence
