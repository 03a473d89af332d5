#include "core/inference/fitting.h"

namespace credence {
namespace {

class ClosedForm final : public PredictiveFitting {
public:
    ClosedForm(Model model, Findings findings) : model_(std::move(model)), findings_(std::move(findings)) {}

    const Model& model() const override { return model_; }
    const Findings& findings() const override { return findings_; }

private:
    Model model_;
    Findings findings_;
};

}  // namespace

Vector Forecast::logLikelihoods(const Vector& y) const {
    if (!isOfClasses()) {
        return values.logDensities(y);
    }
    Vector result(y.size());
    for (Index row = 0; row < y.size(); ++row) {
        result[row] = std::log(std::max(classes.probabilities(row, static_cast<Index>(y[row])), 1e-12));
    }
    return result;
}

Forecast Model::operator()(const Inputs& at) const {
    return classes ? Forecast{.classes = classes->forecast(at)} : Forecast{.values = values->marginals(at)};
}

void Fitting::finish() {
    while (!done()) {
        advance();
    }
}

std::unique_ptr<PredictiveFitting> closedForm(Model model, Findings findings) {
    return std::make_unique<ClosedForm>(std::move(model), std::move(findings));
}

}  // namespace credence
