#include "core/inference/units.h"

#include "core/inference/networks/network_training.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

class RestoredPredictive final : public Predictive {
public:
    RestoredPredictive(std::shared_ptr<const Predictive> model, Units units, double noiseFactor)
        : model_(std::move(model)), units_(std::move(units)), noiseFactor_(noiseFactor) {}

    Vector mean(const Inputs& at) const override { return restored(model_->mean(units_.standardised(at))); }
    Marginals marginals(const Inputs& at) const override {
        Marginals result = units_.restored(model_->marginals(units_.standardised(at)));
        result.noiseVariance *= noiseFactor_;
        return result;
    }
    Matrix draws(const Inputs& at, const DrawSource& source) const override {
        return restored(model_->draws(units_.standardised(at), source));
    }

    Matrix sample(const Inputs& at) const override { return restored(model_->sample(units_.standardised(at))); }

private:
    Matrix restored(const Matrix& values) const { return units_.target.scale * values.array() + units_.target.shift; }

    std::shared_ptr<const Predictive> model_;
    Units units_;
    double noiseFactor_;
};

/// Classifiers draw in single precision.
Inputs classifiable(Inputs x) {
    if (!(x.array().abs() < 1e15).all()) {
        throw NumericalError("That is too far from the data's scale to classify: turn standardize on, or come nearer.");
    }
    return x;
}

class RestoredClassifier final : public Classifier {
public:
    RestoredClassifier(std::shared_ptr<const Classifier> model, Units units)
        : model_(std::move(model)), units_(std::move(units)) {}

    ClassForecast forecast(const Inputs& at) const override {
        return model_->forecast(classifiable(units_.standardised(at)));
    }
    std::vector<Matrix> draws(const Inputs& at, Index count) const override {
        return model_->draws(classifiable(units_.standardised(at)), count);
    }

private:
    std::shared_ptr<const Classifier> model_;
    Units units_;
};

class StandardisedFitting final : public PredictiveFitting {
public:
    StandardisedFitting(std::unique_ptr<PredictiveFitting> inner, Units units, Index rows)
        : inner_(std::move(inner)), units_(std::move(units)), rows_(static_cast<double>(rows)) {}

    TrainingProgress progress() const override { return inner_->progress(); }
    bool done() const override { return inner_->done(); }
    void advance() override { inner_->advance(); }
    void finish() override { inner_->finish(); }
    bool diverged() const override { return inner_->diverged(); }
    int revision() const override { return inner_->revision(); }
    const NetworkTraining* network() const override { return inner_->network(); }

    const Model& model() const override {
        return model_(revision(), [this] { return units_.restored(inner_->model()); });
    }
    const Findings& findings() const override {
        return findings_(revision(), [this] {
            Findings result = inner_->findings();
            if (result.logEvidence) {
                *result.logEvidence -= rows_ * std::log(units_.target.scale);
            }
            return result;
        });
    }

private:
    std::unique_ptr<PredictiveFitting> inner_;
    Units units_;
    double rows_;
    mutable Memo<int, Model> model_;
    mutable Memo<int, Findings> findings_;
};

}  // namespace

Units Units::ofInputs(const Inputs& typical) {
    Units units;
    for (const auto& column : typical.colwise()) {
        units.inputs.push_back(standardScaling(toNumbers(column)));
    }
    return units;
}

Inputs Units::standardised(Inputs x) const {
    for (Index i = 0; i < std::ssize(inputs); ++i) {
        x.col(i) = (x.col(i).array() - inputs[i].shift) / inputs[i].scale;
    }
    return x;
}

Examples Units::standardised(const Examples& examples) const {
    return {standardised(examples.x), (examples.y.array() - target.shift) / target.scale, examples.classes,
            examples.errors / target.scale, examples.pictures};
}

Interval Units::standardised(Interval range, std::size_t input) const {
    return {inputs.at(input).standardised(range.low), inputs.at(input).standardised(range.high)};
}

Marginals Units::restored(const Marginals& marginals) const {
    return {.mean = target.scale * marginals.mean.array() + target.shift,
            .variance = square(target.scale) * marginals.variance,
            .noiseVariance = square(target.scale) * marginals.noiseVariance};
}

Model Units::restored(const Model& model, double noiseFactor) const {
    if (model.classes) {
        return {.classes = std::make_shared<RestoredClassifier>(model.classes, *this)};
    }
    return {.values = std::make_shared<RestoredPredictive>(model.values, *this, noiseFactor)};
}

std::unique_ptr<PredictiveFitting> Units::start(const Method& method, const Examples& examples,
                                                const ModelSettings& settings) const {
    const Examples scaled = standardised(examples);
    if (scaled.classes > 0) {
        classifiable(scaled.x);
    }
    return std::make_unique<StandardisedFitting>(method.start(scaled, settings), *this, examples.size());
}

}  // namespace credence
