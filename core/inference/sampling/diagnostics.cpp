#include "core/inference/sampling/diagnostics.h"

namespace credence {

void Mixing::include(const Matrix& draws) {
    const Index length = draws.rows() / 2;
    Matrix halves(length, 2 * draws.cols());
    halves << draws.topRows(length), draws.bottomRows(length);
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
        rHat = HUGE_VAL;
        ess = std::min(ess, static_cast<double>(draws.cols()));
        return;
    }

    const auto correlation = [&](Index lag) { return lag == 0 ? 1 : 1 - (within - autocovariance(lag)) / pooled; };
    double time = -1;
    double pair = HUGE_VAL;
    for (Index lag = 0; lag + 1 < length; lag += 2) {
        pair = std::min(pair, correlation(lag) + correlation(lag + 1));
        if (pair <= 0) {
            break;
        }
        time += 2 * pair;
    }
    rHat = std::max(rHat, std::sqrt(pooled / within));
    ess = std::min(ess, count / std::max(time, 1 / std::log10(count)));
}

void Mixing::include(const Mixing& other) {
    rHat = std::max(rHat, other.rHat);
    ess = std::min(ess, other.ess);
    divergentShare = std::max(divergentShare, other.divergentShare);
}

std::vector<std::pair<std::string, std::string>> Mixing::faults() const {
    std::vector<std::pair<std::string, std::string>> found;
    if (chainsDisagree()) {
        found.emplace_back("The chains disagree", "R-hat is " + formatNumber(rHat));
    }
    if (divergentShare > 0.01) {
        found.emplace_back("Trajectories diverged", fmt::format("{:.0f}% of them", 100 * divergentShare));
    }
    if (ess < 100) {
        found.emplace_back("Few effective draws", fmt::format("only {:.0f}", ess));
    }
    return found;
}

std::string Mixing::alarm() const {
    const auto found = faults();
    return found.empty() ? "" : found.front().first;
}

std::string Mixing::notice() const {
    std::string text;
    for (const auto& [what, figure] : faults()) {
        text += fmt::format("{} ({})", text.empty() ? what : "; " + asciiLower(what), figure);
    }
    return text.empty() ? "" : text + ", so the draws may not stand for the posterior.";
}

}  // namespace credence
