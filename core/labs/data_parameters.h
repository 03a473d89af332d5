#pragma once

#include "core/scene/data_shape.h"
#include "core/scene/param_spec.h"
#include "core/scene/scene.h"

namespace credence {

/// The value of `dataset` when the user brought the data.
inline constexpr auto customData = "custom";

/// `dataset`, `points`, `data_noise_sd`, `seen` and their companions, for a lab that fits data.
ParamSpecs dataParameters(const Scene& scene, DataShape shape);

ParamSpec seedParameter();
/// A timeline's position, at its end by default.
ParamSpec timelineParameter(ParamNames names, double count);
ParamSpec seenParameter(double count);

/// The data that `after`'s parameters describe, keeping what it can of `before`'s.
std::shared_ptr<const Dataset> dataFor(const Scene& after, const Scene& before, DataShape shape);

/// The scene's frame, or the toy frame while it has no data.
Frame frameOf(const Scene& scene);

bool isSynthetic(const Scene& scene);
/// Whether the data are generated and on the scale for which the labs' fixed defaults are made.
bool hasToyScale(const Scene& scene);

/// The rows that the model has seen.
std::span<const double> seenPart(const Scene& scene, const Numbers& column);

/// Whether to show the newest update, with the belief before it as the prior.
bool showsUpdate(const Scene& scene, double count);

}  // namespace credence
