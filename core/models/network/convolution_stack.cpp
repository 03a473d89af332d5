#include "core/models/network/convolution_stack.h"

#include "core/base/parallel.h"

namespace credence {
namespace {

using Then = Architecture::Convolution::Then;

constexpr Index picturesInBlock = 4;

/// Values from 0 to 1 enter as −1 to 2: mostly dark pictures then have about unit spread, near 0.
float centred(float value) {
    return 3 * value - 1;
}

/// Calls visit(a value of the map, its pixel, its channel).
template <typename Map, typename Visit>
void eachValue(Map& map, Index channels, const Visit& visit) {
    for (Index row = 0; row < map.height; ++row) {
        auto* values = map.at(row, 0);
        for (Index column = 0; column < map.width; ++column, values += map.depth) {
            for (Index channel = 0; channel < channels; ++channel) {
                visit(values[channel], row * map.width + column, channel);
            }
        }
    }
}

}  // namespace

ConvolutionStack::Maps::Maps(const Architecture& architecture) {
    const auto addInput = [this](PictureShape shape) {
        before.emplace_back(shape, before.empty() ? shape.channels : FeatureMap::paddedDepth(shape.channels));
    };
    for (const Architecture::Convolution& convolution : architecture.convolutions()) {
        addInput(convolution.from);
        after.emplace_back(convolution.from, FeatureMap::paddedDepth(architecture.layers()[after.size()].outputs));
    }
    addInput(architecture.features());
}

ConvolutionStack::ConvolutionStack(Architecture architecture)
    : architecture_(std::move(architecture)), pictures_{Maps(architecture_)} {
    for (const FeatureMap& output : pictures_.front().after) {
        const Index depth = pictures_.front().before[banks_.size()].depth;
        banks_.emplace_back(VectorF::Zero((Architecture::filterTaps * depth + 1) * output.depth));
        mirroredBanks_.emplace_back(VectorF::Zero((Architecture::filterTaps * output.depth + 1) * depth));
    }
}

double ConvolutionStack::floatsFor(const Architecture& architecture) {
    double floats = 0;
    for (std::size_t i = 0; i < architecture.convolutions().size(); ++i) {
        const PictureShape from = architecture.convolutions()[i].from;
        floats += (from.width + 2.0) * (from.height + 2.0) *
                  static_cast<double>(from.channels + FeatureMap::paddedDepth(architecture.layers()[i].outputs));
    }
    return 2 * floats * static_cast<double>(architecture.casesAtOnce());
}

template <typename Visit>
void ConvolutionStack::eachWeight(std::size_t convolution, const Visit& visit) const {
    const Architecture::Layer& layer = architecture_.layers()[convolution];
    Index weight = layer.offset;
    for (Index output = 0; output < layer.outputs; ++output) {
        for (Index channel = 0; channel < architecture_.convolutions()[convolution].from.channels; ++channel) {
            for (Index tap = 0; tap < layer.taps; ++tap) {
                visit(weight++, channel, tap, output);
            }
        }
        visit(weight++, 0, layer.taps, output);
    }
}

Index ConvolutionStack::placeInBank(std::size_t convolution, Index channel, Index tap, Index output) const {
    const Maps& maps = pictures_.front();
    return (tap * maps.before[convolution].depth + channel) * maps.after[convolution].depth + output;
}

void ConvolutionStack::passForward(Maps& maps) const {
    for (std::size_t i = 0; i < maps.after.size(); ++i) {
        const Architecture::Convolution& convolution = architecture_.convolutions()[i];
        const bool resized = convolution.then == Then::Pool || convolution.then == Then::Double;
        convolve(maps.before[i], banks_[i].data(), convolution.then == Then::Output ? -HUGE_VALF : 0,
                 resized ? maps.after[i] : maps.before[i + 1]);
        if (convolution.then == Then::Pool) {
            pool(maps.after[i], maps.before[i + 1]);
        } else if (convolution.then == Then::Double) {
            addDoubled(maps.after[i], maps.after[convolution.partner], maps.before[i + 1]);
        }
    }
}

void ConvolutionStack::forward(const Weights& weights, const Eigen::Ref<const MatrixF>& pictures, MatrixF& features) {
    count_ = pictures.rows();
    while (std::ssize(pictures_) < count_) {
        pictures_.emplace_back(architecture_);
    }
    for (std::size_t i = 0; i < banks_.size(); ++i) {
        eachWeight(i, [&](Index weight, Index channel, Index tap, Index output) {
            banks_[i][placeInBank(i, channel, tap, output)] = weights[weight];
        });
    }
    parallelBlocks(count_, picturesInBlock, [&](Index first, Index length) {
        for (Index row = first; row < first + length; ++row) {
            FeatureMap& input = pictures_[row].before.front();
            eachValue(input, input.depth, [&](float& value, Index pixel, Index channel) {
                value = centred(pictures(row, pixel * input.depth + channel));
            });
            passForward(pictures_[row]);
        }
    });
    // Neighbouring pictures share the cache lines of `features`, so one thread writes them all.
    const Index channels = architecture_.features().channels;
    const bool perPixel = architecture_.isPerPixel();
    for (Index row = 0; row < count_; ++row) {
        eachValue(pictures_[row].before.back(), channels, [&](float value, Index pixel, Index channel) {
            (perPixel ? features(pixel, channel) : features(row, pixel * channels + channel)) = value;
        });
    }
}

void ConvolutionStack::passBack(const Maps& maps, Block& block) const {
    const auto& convolutions = architecture_.convolutions();
    for (std::size_t i = convolutions.size(); i-- > 0;) {
        const Then then = convolutions[i].then;
        FeatureMap& next = block.slopes.before[i + 1];
        FeatureMap& slopes = then == Then::Pool || then == Then::Double ? block.slopes.after[i] : next;
        if (then == Then::Double) {
            slopes.clear();
            addSquares(next, 2, slopes);
            gate(maps.after[i], slopes);
        } else if (then != Then::Output) {
            gate(maps.before[i + 1], next);
        }
        if (then == Then::Pool) {
            unpool(maps.after[i], maps.before[i + 1], next, slopes);
        }
        for (std::size_t later = i + 1; later < convolutions.size(); ++later) {
            if (convolutions[later].then == Then::Double && convolutions[later].partner == i) {
                addSquares(block.slopes.before[later + 1], 1, slopes);
                gate(maps.after[i], slopes);
            }
        }
        addBankGradient(maps.before[i], slopes, block.gradients[i].data());
        if (i > 0) {
            convolve(slopes, mirroredBanks_[i].data(), -HUGE_VALF, block.slopes.before[i]);
        }
    }
}

void ConvolutionStack::backward(const Weights& weights, const MatrixF& slopes, VectorF& gradient) {
    const Index blocks = (count_ + picturesInBlock - 1) / picturesInBlock;
    while (std::ssize(blocks_) < blocks) {
        blocks_.push_back({Maps(architecture_), banks_});
    }
    const Maps& layout = pictures_.front();
    for (std::size_t i = 1; i < banks_.size(); ++i) {
        eachWeight(i, [&](Index weight, Index channel, Index tap, Index output) {
            if (const Index mirrored = Architecture::filterTaps - 1 - tap; mirrored >= 0) {
                mirroredBanks_[i][(mirrored * layout.after[i].depth + output) * layout.before[i].depth + channel] =
                    weights[weight];
            }
        });
    }
    const Index channels = architecture_.features().channels;
    const bool perPixel = architecture_.isPerPixel();
    parallelBlocks(count_, picturesInBlock, [&](Index first, Index length) {
        Block& block = blocks_[first / picturesInBlock];
        for (VectorF& bank : block.gradients) {
            bank.setZero();
        }
        for (Index row = first; row < first + length; ++row) {
            eachValue(block.slopes.before.back(), channels, [&](float& value, Index pixel, Index channel) {
                value = perPixel ? slopes(pixel, channel) : slopes(row, pixel * channels + channel);
            });
            passBack(pictures_[row], block);
        }
    });
    for (std::size_t i = 0; i < banks_.size() && blocks > 0; ++i) {
        VectorF& sum = blocks_.front().gradients[i];
        for (Index block = 1; block < blocks; ++block) {
            sum += blocks_[block].gradients[i];
        }
        eachWeight(i, [&](Index weight, Index channel, Index tap, Index output) {
            gradient[weight] += sum[placeInBank(i, channel, tap, output)];
        });
    }
}

}  // namespace credence
