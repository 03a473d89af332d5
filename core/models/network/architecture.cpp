#include "core/models/network/architecture.h"

namespace credence {

Architecture::Architecture(const std::vector<Index>& widths, Activation activation, Index constants)
    : activation_(activation), constants_(constants) {
    for (std::size_t i = 0; i + 1 < widths.size(); ++i) {
        addLayer(widths[i], widths[i + 1], 1);
    }
}

Architecture::Architecture(const Convolutions& convolutions, const std::vector<Index>& hidden, Index outputs,
                           Activation activation)
    : features_(convolutions.picture), activation_(activation) {
    const std::vector<Index>& filters = convolutions.filters;
    if (!convolutions.perPixel) {
        for (const Index count : filters) {
            addConvolution(count, Convolution::Then::Pool);
        }
        Index inputs = features_.size();
        for (const Index width : concatenated(hidden, {outputs})) {
            addLayer(std::exchange(inputs, width), width, 1);
        }
        return;
    }
    for (std::size_t level = 0; level < filters.size(); ++level) {
        addConvolution(filters[level], level + 1 < filters.size() ? Convolution::Then::Pool : Convolution::Then::Keep);
    }
    for (std::size_t level = filters.size(); level > 1; --level) {
        addConvolution(filters[level - 2], Convolution::Then::Double, level - 2);
    }
    addConvolution(outputs, Convolution::Then::Output);
}

void Architecture::addLayer(Index inputs, Index outputs, Index taps) {
    const Layer layer{inputs, outputs, layers_.empty() ? 0 : weights() - constants_, taps};
    if (std::max(inputs, outputs) > maxWeights || layer.offset + layer.size() + constants_ > maxWeights) {
        throw InputError("The limit of a network is " + counted(maxWeights, "weight") + ": make hidden smaller.",
                         ErrorCode::PastLimit);
    }
    layers_.push_back(layer);
}

void Architecture::addConvolution(Index filters, Convolution::Then then, std::size_t partner) {
    addLayer(filterTaps * features_.channels, filters, filterTaps);
    convolutions_.push_back({features_, then, partner});
    if (then == Convolution::Then::Pool) {
        features_ = {(features_.width + 1) / 2, (features_.height + 1) / 2};
    } else if (then == Convolution::Then::Double) {
        features_ = convolutions_[partner].from;
    }
    features_.channels = static_cast<int>(filters);
}

}  // namespace credence
