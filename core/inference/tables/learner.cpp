#include "core/inference/tables/learner.h"

#include "core/base/text.h"
#include "core/inference/linear_evidence.h"
#include "core/inference/tables/network_learner.h"
#include "core/inference/tables/relevance_gp.h"
#include "core/math/distributions.h"
#include "core/models/classes/logistic.h"

namespace credence {
namespace {

/// Tunes by the evidence, and so needs no rows for validation.
class EvidenceLearner : public Learner {
public:
    EvidenceLearner(Examples rehearsal, Examples all) : rehearsal_(std::move(rehearsal)), all_(std::move(all)) {}

    void advance(int round) override {
        if (round == rounds / 4) {
            tune();
        }
        if (round == rounds / 2) {
            rehearsed = fit(rehearsal_);
        }
        if (round == rounds - 1) {
            fitted = fit(all_);
        }
    }

protected:
    virtual void tune() = 0;
    virtual TableModel fit(const Examples& examples) const = 0;

    Examples rehearsal_;
    Examples all_;
};

class LinearLearner final : public EvidenceLearner {
public:
    using EvidenceLearner::EvidenceLearner;

private:
    void tune() override {
        scales_ = maximiseEvidence(LinearData(withConstant(rehearsal_.x), rehearsal_.y), {}, true, true).scales;
        scales_.noiseSd = std::max(scales_.noiseSd, 1e-6);
    }

    TableModel fit(const Examples& examples) const override {
        const LinearPosterior posterior({withConstant(examples.x), examples.y}, scales_.priorSd, scales_.noiseSd);
        return [weights = posterior.weights, noise = square(scales_.noiseSd)](const Inputs& at) {
            const Matrix features = withConstant(at);
            return Forecast{.values = {features * weights.mean, product(features, weights.root).rowwise().squaredNorm(),
                                       Vector::Constant(at.rows(), noise)}};
        };
    }

    LinearScales scales_;
};

class LogisticLearner final : public EvidenceLearner {
public:
    using EvidenceLearner::EvidenceLearner;

private:
    void tune() override {
        const Examples sample = rehearsal_.sampled(5000);
        double best = -HUGE_VAL;
        for (int doubling = -3; doubling <= 5; ++doubling) {
            const double evidence =
                LaplaceLogistic(sample.x, sample.y, sample.classes, std::exp2(doubling)).logEvidence();
            if (evidence < best) {
                break;
            }
            best = evidence;
            priorSd_ = std::exp2(doubling);
        }
    }

    TableModel fit(const Examples& examples) const override {
        return tableModel(std::make_shared<LaplaceLogistic>(examples.x, examples.y, examples.classes, priorSd_));
    }

    double priorSd_ = 1;
};

class GpLearner final : public EvidenceLearner {
public:
    using EvidenceLearner::EvidenceLearner;

private:
    void tune() override {
        gp_.tune(rehearsal_, all_.classes > 0 ? 25 : 60);
        if (const Index limit = RelevanceGp::exactRows(all_.classes); all_.size() > limit) {
            notices = {all_.classes > 0 ? "The GP classifies from a sample of " + counted(limit, "training row") + "."
                                        : "With over " + counted(limit, "row") + ", the GP uses 500 inducing points."};
        }
    }

    TableModel fit(const Examples& examples) const override { return gp_.fit(examples); }

    RelevanceGp gp_{all_.x.cols()};
};

}  // namespace

std::unique_ptr<Learner> makeLearner(const LearnerSettings& settings, Examples rehearsal, Examples all) {
    if (settings.method == "linear") {
        return std::make_unique<LinearLearner>(std::move(rehearsal), std::move(all));
    }
    if (settings.method == "logistic") {
        return std::make_unique<LogisticLearner>(std::move(rehearsal), std::move(all));
    }
    if (settings.method == "gp") {
        return std::make_unique<GpLearner>(std::move(rehearsal), std::move(all));
    }
    return makeNetworkLearner(settings, rehearsal, std::move(all));
}

}  // namespace credence
