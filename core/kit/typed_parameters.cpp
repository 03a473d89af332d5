#include "core/kit/typed_parameters.h"

#include "core/engine/data_parameters.h"
#include "core/math/statistics.h"
#include "core/math/typed_function.h"

namespace credence {

ParamSpec asTypedField(ParamSpec spec, std::vector<Option> examples) {
    spec.kind = ParamKind::Typed;
    spec.options = std::move(examples);
    spec.completions = transformed(functionNames(), [](const std::string& name) { return name + "("; });
    return spec;
}

ParamSpec typedValueParameter(const std::string& name, Interval slider, const char* heading) {
    return Param<double>({typedValueName(name), name, "", "The value of that name in what you typed."}, 1,
                         {.slider = slider, .group = heading, .learnable = true});
}

double typedValueOf(const Scene& scene, const std::string& name) {
    return scene.has(typedValueName(name)) ? scene.number(typedValueName(name)) : 1;
}

Numbers placesToCheck(const Scene& scene) {
    constexpr std::size_t mostRows = 2000;
    const Numbers& x = scene.data->x();
    return concatenated(transformed(sampleRows(x.size(), mostRows), [&](std::size_t row) { return x[row]; }),
                        evenGrid(frameOf(scene).x, 101));
}

void refuseNumericalFault(const ParamSpec& setting, const std::function<void()>& check) {
    forSetting(setting.name, [&] {
        try {
            check();
        } catch (const NumericalError& error) {
            throw InputError(error.what());
        }
    });
}

}  // namespace credence
