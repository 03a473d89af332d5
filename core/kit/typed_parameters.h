#pragma once

#include "core/scene/scene.h"

namespace credence {

/// The parameter as a field for an expression, with these examples. The names of functions complete in it.
ParamSpec asTypedField(ParamSpec spec, std::vector<Option> examples);

/// The slider for a name in a typed function. It starts at 1.
ParamSpec typedValueParameter(const std::string& name, Interval slider, const char* heading);
/// Its value, also while the scene still lacks it.
double typedValueOf(const Scene& scene, const std::string& name);

/// Places across the plot, and the data's own, at which a typed function must be finite.
Numbers placesToCheck(const Scene& scene);
/// Runs `check`, and turns its NumericalError into an InputError for that setting.
void refuseNumericalFault(const ParamSpec& setting, const std::function<void()>& check);

}  // namespace credence
