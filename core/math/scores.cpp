#include "core/math/scores.h"

#include "core/math/statistics.h"

namespace credence {

RocCurve::RocCurve(const Numbers& positives, const Numbers& negatives) {
    std::map<double, std::pair<double, double>, std::greater<>> counts;
    for (const double score : positives) {
        ++counts[score].first;
    }
    for (const double score : negatives) {
        ++counts[score].second;
    }
    double positivesAbove = 0;
    double negativesAbove = 0;
    for (const auto& entry : counts) {
        positivesAbove += entry.second.first;
        negativesAbove += entry.second.second;
        hits.push_back(positivesAbove / static_cast<double>(positives.size()));
        falseAlarms.push_back(negativesAbove / static_cast<double>(negatives.size()));
    }
}

double areaUnderRoc(const Numbers& positives, const Numbers& negatives) {
    const RocCurve curve(positives, negatives);
    double area = 0;
    for (std::size_t i = 1; i < curve.hits.size(); ++i) {
        area += (curve.falseAlarms[i] - curve.falseAlarms[i - 1]) * (curve.hits[i] + curve.hits[i - 1]) / 2;
    }
    return area;
}

Reliability::Reliability(const Numbers& confidences, const Numbers& correct) {
    constexpr int binCount = 10;
    struct Sums {
        double cases = 0;
        double confidence = 0;
        double correct = 0;
    };
    std::array<Sums, binCount> bins;
    for (std::size_t i = 0; i < confidences.size(); ++i) {
        Sums& bin = bins.at(std::clamp(static_cast<int>(std::ceil(binCount * confidences[i] - 1e-9)), 1, binCount) - 1);
        bin = {bin.cases + 1, bin.confidence + confidences[i], bin.correct + correct[i]};
    }
    for (const Sums& bin : bins) {
        if (bin.cases > 0) {
            confidence.push_back(bin.confidence / bin.cases);
            accuracy.push_back(bin.correct / bin.cases);
            share.push_back(bin.cases / static_cast<double>(confidences.size()));
        }
    }
}

double Reliability::error() const {
    double total = 0;
    for (std::size_t bin = 0; bin < share.size(); ++bin) {
        total += share[bin] * std::abs(accuracy[bin] - confidence[bin]);
    }
    return total;
}

double conformalQuantile(Numbers scores, double level) {
    const auto rank = static_cast<std::size_t>(std::ceil(static_cast<double>(scores.size() + 1) * level - 1e-9));
    std::ranges::sort(scores);
    return rank > scores.size() ? HUGE_VAL : scores.at(rank - 1);
}

Numbers retainedMeans(const Numbers& uncertainties, const Numbers& values, const Numbers& shares) {
    // Running counts and sums at the end of each run of equal uncertainties.
    Numbers counts{0};
    Numbers sums{0};
    double last = NAN;
    for (const std::size_t i : ascendingOrder(uncertainties)) {
        if (uncertainties[i] != last) {
            counts.push_back(counts.back());
            sums.push_back(sums.back());
        }
        last = uncertainties[i];
        counts.back() += 1;
        sums.back() += values[i];
    }
    Numbers means;
    for (const double share : shares) {
        const double kept = share * counts.back();
        const auto run = std::ranges::lower_bound(counts, kept) - counts.begin();
        means.push_back(
            std::lerp(sums[run - 1], sums[run], (kept - counts[run - 1]) / (counts[run] - counts[run - 1])) / kept);
    }
    return means;
}

std::vector<std::size_t> ascendingOrder(const Numbers& values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return values[i]; });
    return order;
}

double standardError(const Numbers& values) {
    return values.size() < 2 ? 0 : sdOf(values) / std::sqrt(static_cast<double>(values.size() - 1));
}

}  // namespace credence
