#include "core/labs/classes/plane_model.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inference/tables/relevance_gp.h"
#include "core/labs/gp/kernel_parameters.h"
#include "core/labs/network/network_parameters.h"
#include "core/models/classes/gp_classifier.h"
#include "core/models/classes/logistic.h"

namespace credence {

Inputs gridOver(Interval x, Interval y, int side) {
    Inputs grid(side * side, 2);
    grid.col(0) = toVector(evenGrid(x, side)).replicate(side, 1);
    grid.col(1) = toVector(evenGrid(y, side)).transpose().replicate(side, 1).reshaped();
    return grid;
}

PlaneModel::PlaneModel(const Scene& scene)
    : classes_(scene.data->target, scene.integer("seen")),
      scalings_{modelScaling(scene, scene.data->x()), modelScaling(scene, scene.data->inputs[1].values)} {
    const Dataset& data = *scene.data;
    Inputs raw(scene.integer("seen"), 2);
    raw.col(0) = toVector(seenPart(scene, data.x()));
    raw.col(1) = toVector(seenPart(scene, data.inputs[1].values));
    Examples examples{scaled(raw), toVector(seenPart(scene, data.y())).unaryExpr([&](double code) {
                          return classes_.numberOf(code);
                      }),
                      classes_.size()};

    const std::string& method = scene.text("method");
    if (method == "logistic") {
        closedForm_ =
            std::make_unique<LaplaceLogistic>(examples.x, examples.y, examples.classes, scene.number("prior_sd"));
    } else if (method == "gp") {
        const Examples sample = examples.sampled(RelevanceGp::exactRows(examples.classes));
        if (sample.size() < examples.size()) {
            notices_ = {"The GP classifies from a sample of " + counted(sample.size(), "row") + "."};
        }
        closedForm_ = std::make_unique<LaplaceGp>(kernelOf(scene), sample.x, sample.y, sample.classes);
    } else {
        const bool dirichlet = method == "prior_network";
        if (dirichlet) {
            addOutsiders(scene, examples.x, examples.y);
        }
        TrainingSettings settings = trainingSettings(scene);
        settings.watchedInputs =
            scaled(gridOver(data.frame.x.padded(-0.3), data.frame.y.padded(-0.3), 3)).cast<float>();
        network_ = std::make_unique<LiveClassifier>(
            findNetworkMethod(dirichlet ? "map" : method),
            classProblem(scene, examples.x, examples.y, examples.classes,
                         dirichlet ? Likelihood::Kind::Dirichlet : Likelihood::Kind::Categorical),
            settings);
    }
}

void PlaneModel::addOutsiders(const Scene& scene, Inputs& x, Vector& y) const {
    const Frame frame = scene.data->frame;
    const Inputs known = x(sampleRows(x.rows(), 1000), Eigen::all);
    const Eigen::Array2d reach(0.1 * frame.x.span() / scalings_[0].scale, 0.1 * frame.y.span() / scalings_[1].scale);
    const Inputs candidates = scaled(gridOver(frame.x.padded(0.05), frame.y.padded(0.05),
                                              std::clamp(static_cast<int>(1.3 * std::sqrt(x.rows())), 13, 400)));
    std::vector<Index> clear;
    for (Index i = 0; i < candidates.rows(); ++i) {
        if ((((known.rowwise() - candidates.row(i)).array().rowwise() / reach.transpose()).square().rowwise().sum() > 1)
                .all()) {
            clear.push_back(i);
        }
    }
    const Index added = std::ssize(clear);
    x.conservativeResize(x.rows() + added, 2);
    y.conservativeResize(x.rows());
    x.bottomRows(added) = candidates(clear, Eigen::all);
    y.tail(added).setConstant(-1);
}

Inputs PlaneModel::scaled(Inputs at) const {
    for (Index i = 0; i < 2; ++i) {
        at.col(i) = (at.col(i).array() - scalings_.at(i).shift) / scalings_.at(i).scale;
    }
    if (!(at.array().abs() < 1e15).all()) {
        throw NumericalError("That is too far from the data's scale to classify: turn standardize on, or come nearer.");
    }
    return at;
}

Matrix PlaneModel::drawsAt(const Vector2& place, Index count) const {
    const std::vector<Matrix> draws = classifier().draws(scaled(place.transpose()), count);
    Matrix rows(draws.size(), classes_.size());
    for (Index draw = 0; draw < rows.rows(); ++draw) {
        rows.row(draw) = draws[draw];
    }
    return rows;
}

std::optional<double> PlaneModel::logEvidence() const {
    return network_ ? network_->findings().logEvidence : closedForm_->logEvidence();
}

}  // namespace credence
