#pragma once

#include "core/math/lanes.h"
#include "core/models/network/layer_products.h"

namespace credence {

/// The loops for registers of that many bytes. `Owner` is as in DenseLoopsOf.
template <int Bytes, typename Owner>
class LayerLoopsOf {
public:
    static constexpr LayerLoops loops() { return {multiply, relu, tanh, addGradient}; }

private:
    using Size = LayerLoops::Size;
    using Floats = Lanes<float, Bytes>;
    template <int Count>
    using Fixed = std::integral_constant<int, Count>;

    static constexpr bool wide = Bytes == 64;
    /// A sum over rows runs in as many lanes as the narrowest register has. A wider register holds several such sums,
    /// so that every width adds in the same order.
    static constexpr int group = 4;
    static constexpr int groups = Floats::count / group;
    static_assert(batchStride % Floats::count == 0 && batchMultiple % group == 0);

    /// Covers [first, end) with tiles of each size in turn, as tile(size, first).
    template <int Largest, int... Smaller, typename Tile>
    static void inTiles(Size first, Size end, const Tile& tile) {
        for (; first + Largest <= end; first += Largest) {
            tile(Fixed<Largest>(), first);
        }
        if constexpr (sizeof...(Smaller) > 0) {
            inTiles<Smaller...>(first, end, tile);
        }
    }

    static void multiply(BatchColumns from, const float* weights, Size inputStep, Size outputStep, BatchColumns to,
                         const float* factors, Size rows) {
        const auto tile = [&]<int Height, int Width>(Fixed<Height>, Size top, Fixed<Width>, Size left) {
            std::array<std::array<Floats, Height>, Width> sums;
            unrolled<Width>([&](int j) { sums[j].fill(Floats::all(0)); });
            for (Size input = 0; input < from.count; ++input) {
                std::array<Floats, Height> values;
                unrolled<Height>([&](int i) {
                    values[i] = Floats::load(from.data + input * batchStride + (top + i) * Floats::count);
                });
                unrolled<Width>([&](int j) {
                    const Floats weight = Floats::all(weights[input * inputStep + (left + j) * outputStep]);
                    unrolled<Height>([&](int i) { sums[j][i].addProduct(values[i], weight); });
                });
            }
            unrolled<Width>([&](int j) {
                unrolled<Height>([&](int i) {
                    const Size at = (left + j) * batchStride + (top + i) * Floats::count;
                    (factors != nullptr ? sums[j][i] * Floats::load(factors + at) : sums[j][i]).store(to.data + at);
                });
            });
        };
        const Size registers = (rows + Floats::count - 1) / Floats::count;
        const auto inColumns = [&]<int Height, int Width>(Fixed<Height>, Fixed<Width>) {
            inTiles<Width, 2, 1>(0, to.count, [&](auto width, Size left) {
                inTiles<Height, 1>(0, registers, [&](auto height, Size top) { tile(height, top, width, left); });
            });
        };
        if (wide && registers % 4 == 0) {
            inColumns(Fixed<wide ? 4 : 2>(), Fixed<wide ? 4 : 5>());
        } else if (registers % 3 == 0) {
            inColumns(Fixed<3>(), Fixed<4>());
        } else {
            inColumns(Fixed<2>(), Fixed<wide ? 8 : 5>());
        }
    }

    static void relu(BatchColumns values, float* derivatives, Size rows) {
        for (Size column = 0; column < values.count; ++column) {
            for (Size at = column * batchStride; at < column * batchStride + rows; at += Floats::count) {
                const Floats value = Floats::load(values.data + at).atLeast(Floats::all(0));
                value.store(values.data + at);
                Floats::all(1).whereAbove(value, Floats::all(0)).store(derivatives + at);
            }
        }
    }

    static void tanh(BatchColumns values, float* derivatives, Size rows) {
        // x P(x²) / Q(x²), fitted for the least greatest relative error up to 8, where tanh is 1 to single precision.
        const std::array p{Floats::all(1.52925157e-08F), Floats::all(2.19391623e-05F), Floats::all(0.00357431569F),
                           Floats::all(0.134467974F), Floats::all(1)};
        const std::array q{Floats::all(8.54771656e-07F), Floats::all(0.000341572246F), Floats::all(0.0261748116F),
                           Floats::all(0.467801273F), Floats::all(1)};
        // Columns go side by side, since each is one long chain of steps that wait for each other.
        inTiles<4, 1>(0, values.count, [&]<int Width>(Fixed<Width>, Size left) {
            for (Size at = left * batchStride; at < left * batchStride + rows; at += Floats::count) {
                std::array<Floats, Width> x;
                std::array<Floats, Width> above;
                std::array<Floats, Width> below;
                unrolled<Width>([&](int j) {
                    x[j] = Floats::load(values.data + at + j * batchStride)
                               .atLeast(Floats::all(-8))
                               .atMost(Floats::all(8));
                    above[j] = p[0];
                    below[j] = q[0];
                });
                unrolled<4>([&](int i) {
                    unrolled<Width>([&](int j) {
                        above[j] = above[j] * (x[j] * x[j]) + p[i + 1];
                        below[j] = below[j] * (x[j] * x[j]) + q[i + 1];
                    });
                });
                unrolled<Width>([&](int j) {
                    const Floats value = x[j] * above[j] / below[j];
                    value.store(values.data + at + j * batchStride);
                    (Floats::all(1) - value * value)
                        .whereAbove(Floats::all(64), x[j] * x[j])
                        .store(derivatives + at + j * batchStride);
                });
            }
        });
    }

    /// to[i · manyStep + j · fewStep] += many(i) · few(j), for so many columns of each.
    template <int Many, int Few>
    static void addDots(const float* many, const float* few, Size rows, float* to, auto manyStep, Size fewStep) {
        constexpr int width = (Few + groups - 1) / groups;
        std::array<std::array<Floats, group>, width> sums;
        unrolled<width>([&](int j) { sums[j].fill(Floats::all(0)); });
        for (Size row = 0; row < rows; row += group) {
            std::array<Floats, width> factors;
            unrolled<width>([&](int j) {
                factors[j] = Floats::template loadParts<groups>(
                    [&](int part) { return few + row + batchStride * std::min(j * groups + part, Few - 1); });
            });
            unrolled<Many>([&](int i) {
                const Floats value =
                    Floats::template loadParts<groups>([&](int /*part*/) { return many + i * batchStride + row; });
                unrolled<width>([&](int j) { sums[j][i].addProduct(value, factors[j]); });
            });
        }
        unrolled<width>([&](int j) { sums[j][0] = Floats::sumsOf(sums[j]); });
        unrolled<Few>([&](int j) {
            sums[j / groups][0].template addSomeTo<Many>(j % groups * group, to + j * fewStep, manyStep);
        });
    }

    static void addGradient(BatchColumns values, BatchColumns slopes, float* gradient, Size rows) {
        constexpr int most = groups * (wide ? 4 : 2);
        const Size whole = values.count / group * group;
        inTiles<most, groups, 1>(0, slopes.count, [&]<int Few>(Fixed<Few>, Size left) {
            for (Size top = 0; top < whole; top += group) {
                addDots<group, Few>(values.data + top * batchStride, slopes.data + left * batchStride, rows,
                                    gradient + left * values.count + top, Fixed<1>(), values.count);
            }
        });
        // For the few inputs that are left, the slopes fill the registers.
        inTiles<2, 1>(whole, values.count, [&]<int Few>(Fixed<Few>, Size top) {
            inTiles<group, 1>(0, slopes.count, [&]<int Many>(Fixed<Many>, Size left) {
                addDots<Many, Few>(slopes.data + left * batchStride, values.data + top * batchStride, rows,
                                   gradient + left * values.count + top, values.count, 1);
            });
        });
    }
};

}  // namespace credence
