#pragma once

#include "core/inference/latent/latent_mode.h"
#include "core/inference/sampling/sampler.h"

namespace credence {

/// For a prior with a spike and a heavy tail, which no one step size suits. It draws each weight's own prior variance
/// given the weight, and then the weights given those by NUTS, where their posterior is nearly Gaussian. A position z
/// stands for the weights frame.mean + frame.root · z. `problem` must outlive the sampler, which ignores its target.
Sampler localScaleSampler(const LatentProblem& problem, const WeightBelief& frame);

}  // namespace credence
