#include "core/models/network/layer_products.h"

#include "core/math/lanes.h"

namespace credence {

namespace {

using Floats = Lanes<float>;

template <int Count>
using Size = std::integral_constant<int, Count>;

/// Covers [0, count) with tiles of `Largest`, and what is left with tiles of 1, as tile(size, first).
template <int Largest, typename Tile>
void inTiles(Index count, const Tile& tile) {
    Index first = 0;
    for (; first + Largest <= count; first += Largest) {
        tile(Size<Largest>(), first);
    }
    for (; first < count; ++first) {
        tile(Size<1>(), first);
    }
}

}  // namespace

void multiplyBatch(BatchColumns from, const float* weights, Index inputStep, Index outputStep, BatchColumns to,
                   Index rows) {
    const auto tile = [&]<int Height, int Width>(Size<Height>, Index top, Size<Width>, Index left) {
        std::array<std::array<Floats, Height>, Width> sums;
        unrolled<Width>([&](int j) { sums[j].fill(Floats::all(0)); });
        for (Index input = 0; input < from.count; ++input) {
            std::array<Floats, Height> values;
            unrolled<Height>(
                [&](int i) { values[i] = Floats::load(from.data + input * batchStride + (top + i) * Floats::count); });
            unrolled<Width>([&](int j) {
                const Floats weight = Floats::all(weights[input * inputStep + (left + j) * outputStep]);
                unrolled<Height>([&](int i) { sums[j][i].addProduct(values[i], weight); });
            });
        }
        unrolled<Width>([&](int j) {
            unrolled<Height>(
                [&](int i) { sums[j][i].store(to.data + (left + j) * batchStride + (top + i) * Floats::count); });
        });
    };
    const Index registers = rows / Floats::count;
    if (registers % 3 == 0) {
        inTiles<4>(to.count, [&](auto width, Index left) {
            inTiles<3>(registers, [&](auto height, Index top) { tile(height, top, width, left); });
        });
    } else {
        inTiles<5>(to.count, [&](auto width, Index left) {
            inTiles<2>(registers, [&](auto height, Index top) { tile(height, top, width, left); });
        });
    }
}

void addBatchGradient(BatchColumns values, BatchColumns slopes, float* gradient, Index rows) {
    const auto tile = [&]<int Height, int Width>(Size<Height>, Index top, Size<Width>, Index left) {
        std::array<std::array<Floats, Height>, Width> sums;
        unrolled<Width>([&](int j) { sums[j].fill(Floats::all(0)); });
        for (Index row = 0; row < rows; row += Floats::count) {
            std::array<Floats, Width> slope;
            unrolled<Width>([&](int j) { slope[j] = Floats::load(slopes.data + (left + j) * batchStride + row); });
            unrolled<Height>([&](int i) {
                const Floats value = Floats::load(values.data + (top + i) * batchStride + row);
                unrolled<Width>([&](int j) { sums[j][i].addProduct(value, slope[j]); });
            });
        }
        unrolled<Width>([&](int j) { Floats::addSums(sums[j], gradient + (left + j) * values.count + top); });
    };
    inTiles<Floats::count == 8 ? 1 : 2>(slopes.count, [&](auto width, Index left) {
        inTiles<Floats::count>(values.count, [&](auto height, Index top) { tile(height, top, width, left); });
    });
}

}  // namespace credence
