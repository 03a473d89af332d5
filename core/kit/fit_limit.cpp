#include "core/kit/fit_limit.h"

namespace credence {

void checkFitBytes(const std::string& who, double bytes, const std::function<std::string()>& advice) {
    if (bytes > mostFitBytes) {
        throw InputError(fmt::format("{} would need about {:.1f} GB, and the limit of a fit is {:.0f} GB. {}", who,
                                     std::ceil(bytes / 1e8) / 10, mostFitBytes / 1e9, advice()),
                         ErrorCode::PastLimit);
    }
}

std::string smallerNetworkAdvice(const Method& method) {
    if (!method.traits.isNetwork) {
        return "";
    }
    if (method.traits.samples) {
        return "lower hidden or samples";
    }
    return method.traits.hasMembers ? "lower hidden or members" : "lower hidden";
}

void checkFits(const Methods& methods, const ModelSettings& settings, const FitSize& size) {
    const Numbers bytes =
        transformed(methods, [&](const Method& method) { return method.bytes(method, size, settings); });
    const Method& dearest = methods[std::ranges::max_element(bytes) - bytes.begin()];
    const std::string who = methods.size() > 1 ? dearest.label + ", with the other methods," : dearest.label;
    checkFitBytes(who, toVector(bytes).sum(), [&] {
        const std::string rows = counted(static_cast<std::size_t>(size.rows), "row");
        if (!dearest.traits.isNetwork) {
            return fmt::format("It has {}: take fewer, or another method.", rows);
        }
        const Index weights =
            settings.network.architecture(static_cast<Index>(size.inputs), static_cast<Index>(size.classes)).weights();
        return fmt::format("It has {} and {}: {}, or take fewer rows.", counted(weights, "weight"), rows,
                           smallerNetworkAdvice(dearest));
    });
}

}  // namespace credence
