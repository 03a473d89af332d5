#include "core/inference/sampling/diagnostics.h"

#include "core/math/distributions.h"
#include "core/math/statistics.h"

namespace credence {

namespace {

Matrix halvesOf(const Matrix& draws) {
    const Index length = draws.rows() / 2;
    Matrix halves(length, 2 * draws.cols());
    halves << draws.topRows(length), draws.bottomRows(length);
    return halves;
}

/// `countsLastLag` adds the first half of the pair that ends the sum, which is steadier for antithetic chains.
Mixing mixingOf(Matrix halves, bool countsLastLag) {
    const Index length = halves.rows();
    const Eigen::RowVectorXd means = halves.colwise().mean();
    halves.rowwise() -= means;
    const auto n = static_cast<double>(length);
    const auto count = static_cast<double>(halves.size());
    const auto autocovariance = [&](Index lag) {
        return halves.topRows(length - lag).cwiseProduct(halves.bottomRows(length - lag)).sum() / count;
    };
    const double within = autocovariance(0) * n / (n - 1);
    const double pooled =
        autocovariance(0) + (means.array() - means.mean()).square().sum() / static_cast<double>(means.size() - 1);
    if (!(within > 1e-24 * pooled)) {
        return {HUGE_VAL, static_cast<double>(halves.cols()) / 2};
    }

    const auto correlation = [&](Index lag) { return lag == 0 ? 1 : 1 - (within - autocovariance(lag)) / pooled; };
    double time = -1;
    double pair = HUGE_VAL;
    for (Index lag = 0; lag + 1 < length; lag += 2) {
        pair = std::min(pair, correlation(lag) + correlation(lag + 1));
        if (pair <= 0) {
            time += countsLastLag ? std::max(0.0, correlation(lag)) : 0;
            break;
        }
        time += 2 * pair;
    }
    return {std::sqrt(pooled / within), count / std::max(time, 1 / std::log10(count))};
}

/// Each value's normal score. Ties share their mean rank.
Matrix normalScores(const Matrix& values) {
    std::vector<std::pair<double, Index>> order;
    for (const double value : values.reshaped()) {
        order.emplace_back(value, order.size());
    }
    std::ranges::sort(order);
    Matrix scores(values.rows(), values.cols());
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        do {
            ++end;
        } while (end < order.size() && order[end].first == order[first].first);
        const double share =
            (0.5 * static_cast<double>(first + end + 1) - 0.375) / (static_cast<double>(order.size()) + 0.25);
        const double score = std::copysign(centralZ(std::abs(2 * share - 1)), share - 0.5);
        for (std::size_t i = first; i < end; ++i) {
            scores(order[i].second) = score;
        }
    }
    return scores;
}

}  // namespace

RankDiagnostics::RankDiagnostics(const Matrix& draws) : tailEss(HUGE_VAL) {
    const Matrix halves = halvesOf(draws);
    const Mixing bulk = mixingOf(normalScores(halves), true);
    const Matrix folded = (halves.array() - quantileOf(toNumbers(halves.reshaped()), 0.5)).abs();
    rHat = std::max(bulk.rHat, mixingOf(normalScores(folded), true).rHat);
    bulkEss = bulk.ess;
    for (const double share : {0.05, 0.95}) {
        const double edge = quantileOf(toNumbers(draws.reshaped()), share);
        tailEss = std::min(tailEss, mixingOf((halves.array() <= edge).cast<double>(), true).ess);
    }
}

void Mixing::include(const Matrix& draws) {
    include(mixingOf(halvesOf(draws), false));
}

void Mixing::include(const Mixing& other) {
    rHat = std::max(rHat, other.rHat);
    ess = std::min(ess, other.ess);
    divergentShare = std::max(divergentShare, other.divergentShare);
}

std::vector<std::pair<std::string, std::string>> Mixing::faults(const MixingLimits& limits) const {
    std::vector<std::pair<std::string, std::string>> found;
    if (chainsDisagree(limits)) {
        found.emplace_back("The chains disagree", "R-hat is " + formatNumber(rHat, 4));
    }
    if (divergentShare > limits.mostDivergentShare) {
        found.emplace_back("Trajectories diverged", formatNumber(100 * divergentShare, 2) + "% of them");
    }
    if (ess < limits.leastEss) {
        found.emplace_back("Low effective sample size", fmt::format("only {:.0f}", ess));
    }
    return found;
}

std::string Mixing::alarm(const MixingLimits& limits) const {
    const auto found = faults(limits);
    return found.empty() ? "" : found.front().first;
}

std::string Mixing::notice(const MixingLimits& limits) const {
    std::string text;
    for (const auto& [what, figure] : faults(limits)) {
        text += fmt::format("{} ({})", text.empty() ? what : "; " + asciiLower(what), figure);
    }
    return text.empty() ? "" : text + ", so the samples may not stand for the posterior.";
}

}  // namespace credence
