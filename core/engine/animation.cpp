#include "core/engine/animation.h"

#include "core/base/calendar.h"
#include "core/base/cancellation.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

std::string readoutOf(const ParamSpec& spec, double value) {
    if (spec.dated) {
        return formatDate(value, spec.slider.span() / 200);
    }
    if (spec.yearsPerUnit > 0) {
        return formatDuration(value * spec.yearsPerUnit);
    }
    return spec.kind == ParamKind::Integer ? formatToResolution(value, 1) : formatNumber(value);
}

}  // namespace

Sweep Sweep::parse(std::string_view text, const Scene& scene) {
    const auto equals = text.find('=');
    const std::vector<std::string> parts =
        splitList(equals == std::string_view::npos ? "" : text.substr(equals + 1), ':');
    const std::string name = asciiLower(trimmed(text.substr(0, equals)));
    const ParamSpecs specs = findLab(scene.lab).parameters(scene);
    const auto spec = std::ranges::find(specs, name, &ParamSpec::name);
    const bool isTime = spec != specs.end() && spec->isNumber() && (spec->dated || spec->yearsPerUnit > 0);
    Numbers numbers;
    for (const std::string& part : parts) {
        if (const auto number = parseTypedNumber(part)) {
            numbers.push_back(*number);
        } else if (isTime && numbers.size() < 2) {
            numbers.push_back(std::get<double>(spec->checked(part)));
        }
    }
    if (parts.size() != 3 || numbers.size() != 3 || numbers[2] != std::floor(numbers[2])) {
        throw InputError("--animate needs NAME=FROM:TO:FRAMES, as in length_scale=0.05:1:40, not " + inQuotes(text) +
                         ".");
    }
    return {name, numbers[0], numbers[1], static_cast<int>(std::clamp(numbers[2], 0.0, maxFrames + 1.0))};
}

std::vector<Sweep> sweepsOf(const Scene& scene) {
    constexpr int usualFrames = 48;
    const Lab& lab = findLab(scene.lab);
    std::vector<Sweep> sweeps;
    if (lab.trains()) {
        sweeps.push_back({Sweep::training, 0, 100, usualFrames});
    }
    for (const ParamSpec& spec : lab.parameters(scene)) {
        const bool timeline = spec.name == lab.timeline.parameter;
        const bool whole = spec.kind == ParamKind::Integer;
        if (!spec.isNumber() || !spec.applies || !(spec.hasControl || timeline) || !(spec.slider.span() > 0)) {
            continue;
        }
        const int frames =
            whole ? static_cast<int>(std::min<double>(usualFrames, spec.slider.span() + 1)) : usualFrames;
        sweeps.insert(timeline ? sweeps.begin() : sweeps.end(), {spec.name, spec.slider.low, spec.slider.high, frames});
    }
    return sweeps;
}

Animation::Animation(Scene scene, Sweep sweep) : scene_(std::move(scene)), sweep_(std::move(sweep)) {
    refuseIf(sweep_.frames < 2 || sweep_.frames > maxFrames, "An animation has from 2 frames to the limit of 1,000.",
             ErrorCode::PastLimit);
    const Lab& lab = findLab(scene_.lab);
    if (sweep_.name == Sweep::training) {
        if (!lab.trains()) {
            throw InputError(fmt::format("The {} lab does not train: animate one of its parameters.", scene_.lab));
        }
        refuseIf(sweep_.from < 0 || sweep_.to > 100 || sweep_.from >= sweep_.to,
                 "Training runs forwards, in per cent: at most from 0 to 100.");
        return;
    }
    const ParamSpec spec = findSpec(lab.parameters(scene_), sweep_.name);
    if (!spec.isNumber()) {
        throw InputError(fmt::format("{} is not a number, so it cannot be animated.", spec.name));
    }
    if (!spec.applies) {
        throw InputError(
            fmt::format("{} has no effect with the other choices, so every frame would be the same.", spec.name));
    }
    spec.checked(sweep_.from);
    spec.checked(sweep_.to);
}

double Animation::valueAt(int index) const {
    return std::lerp(sweep_.from, sweep_.to, index / (sweep_.frames - 1.0));
}

Scene Animation::sceneAt(int index) const {
    if (sweep_.name == Sweep::training) {
        return scene_;
    }
    const ParamSpec spec = findSpec(findLab(scene_.lab).parameters(scene_), sweep_.name);
    return edited(scene_,
                  SetParameters{{{spec.name, spec.between(sweep_.from, sweep_.to, index / (sweep_.frames - 1.0))}}});
}

std::vector<Report> Animation::prepare() {
    std::vector<Report> ends{frame(0), frame(sweep_.frames / 2), frame(sweep_.frames - 1)};
    std::map<std::string, Zoom> held;
    for (const Panel& last : ends.back().panels) {
        const auto first = std::ranges::find(ends.front().panels, last.name, &Panel::name);
        // The first steps of training are far off the scale of the rest.
        const Panel& other = first == ends.front().panels.end() || sweep_.name == Sweep::training ? last : *first;
        if (last.hasAxes) {
            held[last.zoomKey()] = {last.x.range.united(other.x.range), last.y.range.united(other.y.range)};
        }
    }
    scene_.view.zooms = held;
    pipeline_.forget();
    return ends;
}

Report Animation::frame(int index) {
    const Scene scene = sceneAt(index);
    pipeline_.load(scene);
    const bool training = sweep_.name == Sweep::training;
    const auto isBehind = [&] {
        const auto progress = pipeline_.training();
        return !training || valueAt(index) >= 100 ||
               (progress && 100.0 * progress->done < valueAt(index) * progress->total);
    };
    while (pipeline_.stage() == Run::Stage::Filling || (pipeline_.stage() == Run::Stage::Fitting && isBehind())) {
        throwIfCancelled();
        pipeline_.step();
    }
    Report report = pipeline_.report();
    const Lab& lab = findLab(scene.lab);
    if (training) {
        report.panels.front().readout =
            fmt::format("{} {}", withThousands(report.training.value_or(TrainingProgress{}).done), lab.timeline.noun);
    } else {
        const ParamSpec spec = findSpec(lab.parameters(scene), sweep_.name);
        const double value = scene.number(spec.name);
        report.panels.front().readout = fmt::format("{}: {}", spec.label, readoutOf(spec, value));
    }
    return report;
}

}  // namespace credence
