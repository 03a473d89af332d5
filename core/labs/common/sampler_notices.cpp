#include "core/labs/common/sampler_notices.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace credence {
namespace {

std::pair<std::string, std::string> trouble(const Mixing& mixing, double divergentShare) {
    if (mixing.chainsDisagree()) {
        return {"The chains disagree", "R-hat is " + formatNumber(mixing.rHat)};
    }
    if (divergentShare > 0.01) {
        return {"Trajectories diverged", fmt::format("{:.0f}% of them", 100 * divergentShare)};
    }
    if (mixing.ess < 100) {
        return {"Few effective draws", fmt::format("only {:.0f}", mixing.ess)};
    }
    return {};
}

}  // namespace

std::string samplerAlarm(const Mixing& mixing, double divergentShare) {
    return trouble(mixing, divergentShare).first;
}

std::string samplerNotice(const Mixing& mixing, double divergentShare) {
    const auto [what, figure] = trouble(mixing, divergentShare);
    return what.empty() ? "" : fmt::format("{} ({}), so the draws may not stand for the posterior.", what, figure);
}

std::vector<Metric> mixingMetrics(const Mixing& mixing) {
    return {
        {"R-hat", mixing.rHat, "Near 1 when the chains agree; above 1.05 they do not.", 2},
        {"Effective draws", mixing.ess, "How many independent draws the chains are worth, where they mix worst.", 0}};
}

}  // namespace credence
