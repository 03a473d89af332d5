#pragma once

#include "core/math/matrix.h"

namespace credence {

/// A network's batches are columns of this many floats, of which a multiple of `batchMultiple` are in use.
inline constexpr Index batchStride = 128;
inline constexpr Index batchMultiple = 8;

/// Some columns of a batch.
struct BatchColumns {
    float* data;
    Index count;
};

/// to = from · W, where W(i, j) = weights[i · inputStep + j · outputStep].
void multiplyBatch(BatchColumns from, const float* weights, Index inputStep, Index outputStep, BatchColumns to,
                   Index rows);

/// gradient += valuesᵀ · slopes, a matrix stored column by column.
void addBatchGradient(BatchColumns values, BatchColumns slopes, float* gradient, Index rows);

}  // namespace credence
