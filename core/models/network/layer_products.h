#pragma once

#include <cstddef>

namespace credence {

/// A network's batches are columns of this many floats, of which a multiple of `batchMultiple` are in use. At a power
/// of two apart, the columns would all compete for the same few places in the cache.
inline constexpr std::ptrdiff_t batchStride = 144;
inline constexpr std::ptrdiff_t batchMultiple = 8;

/// Some columns of a batch.
struct BatchColumns {
    float* data;
    std::ptrdiff_t count;
};

/// A dense layer's loops, for one width of register. All but the last may write past `rows`, to a whole register.
struct LayerLoops {
    using Size = std::ptrdiff_t;

    /// to = from · W, where W(i, j) = weights[i · inputStep + j · outputStep]; times `factors`, entry by entry, if
    /// given.
    void (*multiply)(BatchColumns from, const float* weights, Size inputStep, Size outputStep, BatchColumns to,
                     const float* factors, Size rows);
    /// values ← max(values, 0), and its derivative there.
    void (*relu)(BatchColumns values, float* derivatives, Size rows);
    /// values ← tanh(values), to a relative 4·10⁻⁷, and its derivative there.
    void (*tanh)(BatchColumns values, float* derivatives, Size rows);
    /// gradient += valuesᵀ · slopes, a matrix stored column by column.
    void (*addGradient)(BatchColumns values, BatchColumns slopes, float* gradient, Size rows);
};

/// The widest that this processor runs.
const LayerLoops& layerLoops();

/// Only where the processor has AVX-512. Every width gives the same bits.
const LayerLoops& wideLayerLoops();

}  // namespace credence
