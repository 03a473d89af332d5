#pragma once

#include "core/labs/occam/candidates.h"

namespace credence {

Panel evidenceByModel(const Scene& scene, const std::vector<Candidate>& fitted, const Vector& probabilities);

/// Without curves until the errors are known.
Panel errorsByModel(const Scene& scene, const std::vector<Candidate>& fitted, const std::optional<ModelErrors>& errors);

/// Four models, or all of them when they have the page to themselves.
std::vector<Panel> smallFits(const Scene& scene, const std::vector<Candidate>& fitted);

/// How much evidence each of a few models gives to data sets from simple to complex.
Panel supportPanel(const Scene& scene, const ModelSet& models);

}  // namespace credence
