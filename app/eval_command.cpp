#include "app/commands.h"
#include "app/target.h"
#include "core/data/tables/cell_value.h"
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
    const auto withoutDate = [](const std::string& part) {
        return parseNumber(part) || !typedNumberOrDate(part) ? part : fmt::format("{}", *typedNumberOrDate(part));
    };
    const bool dated = scene.data && std::ranges::any_of(scene.data->inputs, &Column::dated);
    auto places = std::get<Numbers>(
        Param<Numbers>({"--at"}, {}).checked(dated ? joined(mapped(splitList(*text), withoutDate), ",") : *text));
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
