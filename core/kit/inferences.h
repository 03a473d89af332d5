#pragma once

#include "core/inference/hyper_average.h"
#include "core/inference/latent/latent_fitting.h"
#include "core/kit/estimation.h"
#include "core/kit/regression.h"

namespace credence {

namespace param {

inline const Param<Inference> inference(
    {"inference", "Inference", "",
     "There is no closed form: a Gaussian at the mode, the Gaussian of the highest ELBO, or samples by NUTS."},
    Inference::Laplace,
    {.options = {{"laplace", "Laplace"}, {"vi", "Variational"}, {"hmc", "HMC (NUTS)"}}, .group = "Inference"});
inline const Param<double> hyperpriorSd({"hyperprior_sd", "Hyperprior width", "",
                                         "Of each one's logarithm, whose prior has its median at the slider."},
                                        1, {.slider = {0.1, 3}, .limits = {0.001, 5}, .group = group::learning});

}  // namespace param

/// `inference` and its overlays, which apply if `approximates`; the average, which applies if `canAverage`; and
/// `samples`.
ParamSpecs inferenceParameters(const Scene& scene, bool approximates, bool canAverage);
bool asksForAverage(const Scene& scene);
/// The chosen method, and then the overlays.
std::vector<Inference> inferencesOf(const Scene& scene);
Mark lookOf(Inference method);
/// Values that leave only what is quick, for a lab's `preview`.
Parameters quickInference(const Scene& scene, bool approximates, bool canAverage);
std::vector<ResultSpec> inferenceResultSpecs();

/// A fit without a closed form, and the others that are drawn over it.
class Inferences {
public:
    /// The scene's `inference` and its overlays.
    Inferences(const Scene& scene, const std::shared_ptr<const LatentModel>& latent);
    /// The average over hyperparameters, with the band of `point` to compare. `rows` is the size of each fit's
    /// matrices.
    Inferences(const Scene& scene, HyperModel model, std::shared_ptr<const Predictive> point, Index rows);

    struct Member {
        std::shared_ptr<PredictiveFitting> fitting;
        Mark look;
    };
    /// Fittings that the lab has started itself.
    Inferences(const Scene& scene, std::vector<Member> members);

    /// The chosen one first.
    const std::vector<Member>& members() const { return members_; }
    /// Of a latent model.
    const LatentFitting::Belief& belief(std::size_t member = 0) const {
        return dynamic_cast<const LatentFitting&>(*members_[member].fitting).belief();
    }
    /// Of an average: the logarithms of its members' free values, a column for each.
    Matrix points() const { return dynamic_cast<const HyperAverage&>(*members_.front().fitting).points(); }
    const Predictive& model() const { return *members_.front().fitting->model().values; }

    bool done() const;
    void advance();

    /// It refers to the models, until the next advance().
    Prediction prediction(const Scene& scene) const;
    std::vector<Metric> metrics() const;
    Results results() const;
    std::vector<std::string> notices() const;

private:
    std::vector<Member> members_;
    std::vector<std::string> notices_;
    /// By the revision, the range, the level and the scale of x, so that moving the probe computes no band again.
    mutable std::vector<Memo<std::tuple<int, Interval, double, bool>, Marginals>> onGrid_;
};

/// The seen targets, in the model's units, with the scene's likelihood. Its design is still to be set.
LatentProblem latentProblemOf(const Scene& scene, double noiseSd, Scaling target);
/// A model of f as one of y, unless both are Gaussian.
std::shared_ptr<const Predictive> observed(const Scene& scene, std::shared_ptr<const Predictive> latent, bool sampled,
                                           std::shared_ptr<const Family> family);
/// Throws InputError if so many rows and weights pass the limit of a fit without a closed form.
void checkLatentSize(double rows, double weights, const char* advice);

}  // namespace credence
