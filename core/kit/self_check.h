#pragma once

#include "core/inference/gp_problem.h"
#include "core/inference/latent/latent_fitting.h"
#include "core/scene/scene.h"

namespace credence {

// An automatic fit predicts each row from the others, and says in one sentence if that contradicts its band. Each
// function gives nothing if all is well, and for any other scene: there a method may be shown failing on purpose.

/// For a posterior under Gaussian noise that has seen `rows`, which are in the units of the model.
std::optional<std::string> selfCheck(const Scene& scene, const Predictive& posterior, const GpProblem& rows);

/// For a Gaussian approximation to the posterior of f under another likelihood. The rows' errors are its scales.
std::optional<std::string> selfCheck(const Scene& scene, const Predictive& latent, const GpProblem& rows,
                                     const Family& family);
/// Likewise, from Laplace's approximation. `x` has the inputs of its rows.
std::optional<std::string> selfCheck(const Scene& scene, const LatentModel& latent, const Inputs& x);

/// At most 1,000 of the seen rows, evenly spread through the table, in the data's units.
GpProblem rowsToCheck(const Scene& scene);

}  // namespace credence
