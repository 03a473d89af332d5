#pragma once

#include "core/math/matrix.h"

namespace credence {

using MatrixF = Eigen::MatrixXf;
using VectorF = Eigen::VectorXf;

enum class Activation { Tanh, Relu, Erf };

/// The shape of a fully connected network, and where each weight sits in one flat vector.
class Architecture {
public:
    static constexpr Index maxWeights = 1'000'000;

    /// Its weights form an (inputs + 1) × outputs matrix, column by column, with the biases in the last row.
    struct Layer {
        Index inputs;
        Index outputs;
        Index offset;

        Index size() const { return (inputs + 1) * outputs; }
        Index indexOf(Index input, Index output) const { return offset + output * (inputs + 1) + input; }
    };

    /// `widths` runs from the inputs to the outputs. `constants` are further outputs that are just a weight each, such
    /// as a learned noise level. Throws InputError past the limit, before allocating anything large.
    Architecture(const std::vector<Index>& widths, Activation activation, Index constants = 0);

    const std::vector<Layer>& layers() const { return layers_; }
    Activation activation() const { return activation_; }
    Index constants() const { return constants_; }
    Index outputs() const { return layers_.back().outputs + constants_; }
    Index weights() const { return layers_.back().offset + layers_.back().size() + constants_; }

private:
    std::vector<Layer> layers_;
    Activation activation_;
    Index constants_;
};

/// Forward and backward passes over batches, in buffers made once. One thread at a time may use it.
class Network {
public:
    static constexpr Index batchLimit = 128;
    using Weights = Eigen::Ref<const VectorF>;
    using Rows = Eigen::Block<MatrixF>;

    explicit Network(Architecture architecture);

    /// The outputs for at most `batchLimit` rows. They hold until the next call.
    Eigen::Ref<const MatrixF> forward(const Weights& weights, const Eigen::Ref<const MatrixF>& inputs);

    /// After forward(): write ∂loss/∂outputs here, then call backward().
    Rows outputSlopes() { return slopes_.back().topLeftCorner(rows_, architecture_.outputs()); }
    /// Adds ∂loss/∂weights to `gradient`.
    void backward(const Weights& weights, VectorF& gradient);
    /// ∂loss/∂inputs, after backward().
    Rows inputSlopes(const Weights& weights);

    /// Like backward(), but with each row's gradient apart: a row for each case and a column for each weight.
    MatrixF rowGradients(const Weights& weights);

private:
    /// Carries the slopes from layer `index`'s outputs back to its inputs.
    void passBack(const Weights& weights, std::size_t index);

    Architecture architecture_;
    Index rows_ = 0;
    std::vector<MatrixF> values_;       // each layer's inputs with a column of ones, and then the outputs
    std::vector<MatrixF> derivatives_;  // of the activation at those inputs
    std::vector<MatrixF> slopes_;       // of the loss, by the same before activation
};

}  // namespace credence
