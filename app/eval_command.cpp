#include "app/commands.h"
#include "app/target.h"
#include "core/live/controls.h"
#include "core/report/report_json.h"
#include "core/scene/param_json.h"

namespace credence {
namespace {

Places placesFor(const Arguments& arguments, const Lab& lab, const Scene& scene) {
    const auto text = arguments.value("at");
    if (!text) {
        return std::nullopt;
    }
    if (!lab.predicts) {
        throw InputError(fmt::format("--at does not apply to the {} lab.", lab.name));
    }
    std::vector<std::string> parts = splitList(*text);
    const std::size_t inputs = scene.data ? scene.data->inputs.size() : 0;
    for (std::size_t i = 0; inputs > 0 && i < parts.size(); ++i) {
        if (const Column& input = scene.data->inputs[i % inputs]; input.dated || input.isText()) {
            parts[i] = valueText(typedValue(input, parts[i]));
        }
    }
    auto places = std::get<Numbers>(Param<Numbers>({"--at"}, {}).checked(joined(parts, ",")));
    refuseIf(places.empty(), "--at needs at least one number.");
    return places;
}

}  // namespace

void evalCommand(const Arguments& arguments) {
    Target target(arguments);
    const Lab& lab = findLab(target.scene.lab);
    const Places at = placesFor(arguments, lab, target.scene);
    target.learn();
    const Results results = target.fit().finalResults(at);

    Json parameters = Json::object();
    for (const ParamSpec& spec : lab.parameters(target.scene)) {
        if (spec.applies) {
            parameters[spec.name] = toJson(target.scene.value(spec.name), spec.kind);
        }
    }
    target.printWarnings();
    fmt::print("{}", jsonText({{"lab", lab.name},
                               {"parameters", parameters},
                               {"results", toJson(results)},
                               {"warnings", target.warnings}}));
}

}  // namespace credence
