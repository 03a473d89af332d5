#pragma once

#include "core/labs/common/regression.h"
#include "core/models/gp.h"

namespace credence {

/// k(x*, ·)
Panel kernelPanel(const Scene& scene, const Kernel& kernel);

/// The prior or posterior covariance of f over the inputs in view.
Panel covariancePanel(const Scene& scene, const GpPosterior& prior, const GpPosterior& posterior);

/// f at the two probes, with the sampled functions as dots.
Panel jointPanel(const Scene& scene, const GpPosterior& prior, const GpPosterior& posterior, const Draws& draws);

/// The posterior of each summand of the kernel, as small multiples.
std::vector<Panel> termPanels(const Scene& scene, const GpPosterior& posterior);

}  // namespace credence
