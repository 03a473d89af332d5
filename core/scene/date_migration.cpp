#include "core/base/calendar.h"
#include "core/scene/scene_toml.h"

namespace credence {
namespace {

constexpr int firstFormatWithEqualDays = 4;

double fromShareOfYear(double former) {
    using namespace std::chrono;
    if (!Interval{1, 9999}.contains(former)) {
        return former;  // a gap, or a place that is no date
    }
    const year whole(static_cast<int>(former));
    const double elapsed = (former - std::floor(former)) * (whole.is_leap() ? 366 : 365) * secondsPerDay;
    // No date was read more finely than to a millisecond, so rounding gives what reading it again would.
    return yearOf(sys_days(whole / 1 / 1), std::round(1000 * elapsed) / 1000);
}

Interval fromShareOfYear(Interval former) {
    return {fromShareOfYear(former.low), fromShareOfYear(former.high)};
}

/// The dated column along which a parameter of format 3 is one place; nothing for any other parameter.
std::optional<std::size_t> columnOfPlace(const Scene& scene, const std::string& name) {
    const bool standardised = !scene.has("standardize") || scene.value("standardize") != Value(false);
    const bool isCentre = name == "centres_from" || name == "centres_to";
    const bool alongInput =
        name == "probe" || name == "probe_2" || name.starts_with("offset") || (isCentre && !standardised);
    if (alongInput && scene.lab != "wide" && scene.data->inputs.size() == 1) {
        return 0;
    }
    return name == "new_value" ? std::optional(scene.data->inputs.size()) : std::nullopt;
}

void migrateParameters(Scene& scene) {
    const Dataset& data = *scene.data;
    const auto isDate = [&](const std::string& name) {
        const auto column = columnOfPlace(scene, name);
        return column && data.column(*column).dated;
    };
    for (auto& [name, value] : scene.parameters) {
        if (auto* number = std::get_if<double>(&value); number != nullptr && isDate(name)) {
            *number = fromShareOfYear(*number);
        }
        auto* places = std::get_if<Numbers>(&value);
        if (places == nullptr || data.inputs.empty() || (name != "probe_at" && name != "inducing_at")) {
            continue;
        }
        for (std::size_t i = 0; i < places->size(); ++i) {
            if (data.inputs[i % data.inputs.size()].dated) {
                (*places)[i] = fromShareOfYear((*places)[i]);
            }
        }
    }
    for (Variation* varied : {&scene.view.figure.across, &scene.view.figure.down}) {
        for (std::string& text : varied->values) {
            if (const auto number = parseNumber(text); number && isDate(varied->name)) {
                text = valueText(fromShareOfYear(*number));
            }
        }
    }
}

/// A file does not say what a zoomed axis shows, so a range counts as dates if it lies near the column's.
void migrateZooms(View& view, const std::vector<Interval>& dates) {
    for (auto& entry : view.zooms) {
        for (std::optional<Interval>* range : {&entry.second.x, &entry.second.y}) {
            const auto isNear = [&](Interval known) { return known.contains(range->value().centre()); };
            if (range->has_value() && std::ranges::any_of(dates, isNear)) {
                *range = fromShareOfYear(range->value());
            }
        }
    }
}

}  // namespace

void migrateDates(Scene& scene, int format) {
    if (format >= firstFormatWithEqualDays) {
        return;
    }
    if (scene.pinned) {
        Scene pinned = *scene.pinned;
        migrateDates(pinned, format);
        scene.pinned = std::make_shared<Scene>(std::move(pinned));
    }
    if (!scene.data || !(scene.data->target.dated || std::ranges::any_of(scene.data->inputs, &Column::dated))) {
        return;
    }
    Dataset data = *scene.data;
    std::vector<Interval> nearDates;
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        Column& column = data.column(i);
        if (!column.dated) {
            continue;
        }
        const Interval extent =
            extentOf(filtered(column.values, [](double value) { return value != Column::missing; }));
        nearDates.push_back(around(extent.centre(), 1 + 3 * extent.span()));
        column.values = transformed(column.values, [](double value) { return fromShareOfYear(value); });
        if (i == (data.isPlane() ? 1 : data.inputs.size())) {
            data.frame.y = fromShareOfYear(data.frame.y);
        } else if (i == 0) {
            data.frame.x = fromShareOfYear(data.frame.x);
        } else if (i == 1 && data.frame.second) {
            data.frame.second = fromShareOfYear(*data.frame.second);
        }
    }
    scene.data = std::make_shared<Dataset>(std::move(data));
    migrateParameters(scene);
    migrateZooms(scene.view, nearDates);
}

}  // namespace credence
