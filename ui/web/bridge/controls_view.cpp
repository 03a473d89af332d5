#include "core/engine/data_parameters.h"
#include "core/live/controls.h"
#include "ui/web/bridge/page.h"

namespace credence {
namespace {

std::string thumbnailPath(const Option& option) {
    constexpr Size box{200, 80};
    std::string path;
    for (const std::vector<Point>& curve : thumbnailOf(option)) {
        for (const Point& point : curve) {
            path.append(&point == curve.data() ? "M" : "L").append(std::to_string(std::lround(box.width * point.x)));
            path.append(" ").append(std::to_string(std::lround(box.height * point.y)));
        }
    }
    return path;
}

web::ControlKind controlKindOf(const ParamSpec& spec) {
    switch (spec.kind) {
        case ParamKind::Flag:
            return web::ControlKind::Flag;
        case ParamKind::Choice:
            return web::ControlKind::Choice;
        case ParamKind::Trigger:
            return web::ControlKind::Trigger;
        case ParamKind::Formula:
        case ParamKind::Typed:
            return web::ControlKind::Formula;
        default:
            return spec.isNumber() ? web::ControlKind::Number : web::ControlKind::Text;
    }
}

web::Control controlView(const Page& page, const ParamSpec& spec) {
    const Scene& scene = page.live.shownScene();
    web::Control control{.kind = controlKindOf(spec),
                         .name = spec.name,
                         .label = spec.label,
                         .symbol = spec.symbol,
                         .help = spec.help,
                         .text = fieldText(spec, scene)};
    for (const Option& option : spec.options) {
        if (option.offered || option.name == control.text) {
            control.options.push_back(
                {.name = option.name, .label = option.label, .help = option.help, .path = thumbnailPath(option)});
        }
    }
    if (spec.isNumber()) {
        const NumberScale scale{spec};
        control.text = scale.textOf(scene.number(spec.name));
        control.position = scale.positionOf(scene.number(spec.name));
        control.steps = scale.steps();
    }
    if (spec.learnable) {
        control.locked = std::ranges::count(splitList(scene[param::locks]), spec.name) > 0;
    }
    if (spec.kind == ParamKind::Trigger) {
        control.progress = page.live.learningProgress();
    }
    control.offersColumns = spec.kind == ParamKind::Formula;
    control.isProgram = spec.isProgram;
    control.canBeReset = canBeReset(spec, scene);
    return control;
}

}  // namespace

std::vector<web::Group> controlsOf(const Page& page) {
    const ParamSpecs specs = page.teaching.offeredParameters();
    const std::vector<const ParamSpec*> shown = withControls(specs);
    const std::vector<Action> actions = page.app.controlActions();
    return transformed(groupsOf(shown), [&](const std::string& name) {
        web::Group view{.name = name, .folded = name == group::advanced};
        for (const ParamSpec* spec : shown) {
            if (spec->group == name) {
                view.controls.push_back(controlView(page, *spec));
            }
        }
        for (const Action& action : actions) {
            if (action.group == name) {
                view.actions.push_back({.name = action.name, .label = action.label, .help = action.help});
            }
        }
        return view;
    });
}

}  // namespace credence
