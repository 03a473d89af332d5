#include "cases.h"

namespace credence::labs::evaluate {
namespace {

constexpr std::array caseLists{&Cases::target,    &Cases::prediction,    &Cases::total,
                               &Cases::epistemic, &Cases::logLikelihood, &Cases::low,
                               &Cases::high,      &Cases::setSize,       &Cases::covered};

}  // namespace

Numbers Cases::outcomes() const {
    const Eigen::ArrayXd errors = toVector(prediction) - toVector(target);
    return areClasses() ? toNumbers((errors == 0).cast<double>()) : toNumbers(errors.square());
}

std::optional<double> Cases::auc() const {
    Numbers areas;
    for (Index k = probabilities.cols() == 2 ? 1 : 0; k < probabilities.cols(); ++k) {
        Numbers positives;
        Numbers negatives;
        for (Index i = 0; i < probabilities.rows(); ++i) {
            (target[i] == static_cast<double>(k) ? positives : negatives).push_back(probabilities(i, k));
        }
        if (!positives.empty() && !negatives.empty()) {
            areas.push_back(areaUnderRoc(positives, negatives));
        }
    }
    return areas.empty() ? std::nullopt : std::optional(meanOf(areas));
}

double Cases::coverage(double level) const {
    return ((toVector(prediction) - toVector(target)).array().abs() <= centralZ(level) * toVector(total).array())
        .cast<double>()
        .mean();
}

Cases Cases::select(const Rows& positions) const {
    Cases result{.probabilities = areClasses() ? Matrix(probabilities(positions, everything)) : Matrix()};
    for (const std::size_t i : positions) {
        result.rows.push_back(rows[i]);
    }
    for (const auto list : caseLists) {
        if (!(this->*list).empty()) {
            result.*list = valuesAt(this->*list, positions);
        }
    }
    return result;
}

void Cases::append(const Cases& more) {
    rows.insert(rows.end(), more.rows.begin(), more.rows.end());
    for (const auto list : caseLists) {
        (this->*list).insert((this->*list).end(), (more.*list).begin(), (more.*list).end());
    }
    probabilities.conservativeResize(probabilities.rows() + more.probabilities.rows(), more.probabilities.cols());
    probabilities.bottomRows(more.probabilities.rows()) = more.probabilities;
}

Scores scoresOf(const Cases& cases) {
    const Numbers outcomes = cases.outcomes();
    Scores scores{{"log_likelihood", meanOf(cases.logLikelihood)}, {"conformal_coverage", meanOf(cases.covered)}};
    if (!cases.areClasses()) {
        scores.insert({{"rmse", std::sqrt(meanOf(outcomes))}, {"coverage", cases.coverage(0.95)}});
        return scores;
    }
    scores.insert({{"accuracy", meanOf(outcomes)},
                   {"ece", Reliability(cases.confidences(), outcomes).error()},
                   {"accuracy_at_half", retainedMeans(cases.total, outcomes, {0.5}).front()}});
    if (const auto auc = cases.auc()) {
        scores["auc"] = *auc;
    }
    return scores;
}

}  // namespace credence::labs::evaluate
