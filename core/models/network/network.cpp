#include "core/models/network/network.h"

#include "core/math/reproducible.h"
#include "core/models/network/layer_products.h"

namespace credence {
namespace {

void activate(Activation activation, Network::Rows values, Network::Rows derivatives) {
    if (activation == Activation::Erf) {
        for (Index unit = 0; unit < values.cols(); ++unit) {
            reproducible::erf(values.col(unit), derivatives.col(unit));
        }
        return;
    }
    (activation == Activation::Tanh ? layerLoops().tanh : layerLoops().relu)({values.data(), values.cols()},
                                                                             derivatives.data(), values.rows());
}

static_assert(batchStride >= Network::batchLimit);

/// Rows padded to whole vector registers.
Index padded(Index rows) {
    return (rows + batchMultiple - 1) / batchMultiple * batchMultiple;
}

}  // namespace

Network::Network(Architecture architecture) : architecture_(std::move(architecture)) {
    if (architecture_.seesPictures()) {
        stack_.emplace(architecture_);
    }
    const Index rows = architecture_.isPerPixel() ? padded(architecture_.rowsPerCase()) : batchStride;
    const auto add = [&](Index columns) {
        derivatives_.emplace_back(MatrixF::Zero(rows, values_.empty() ? 0 : columns));
        values_.emplace_back(MatrixF::Ones(rows, columns + 1));
        slopes_.emplace_back(MatrixF::Zero(rows, columns));
    };
    for (const Architecture::Layer& layer : architecture_.denseLayers()) {
        add(layer.inputs);
    }
    add(architecture_.outputs());
}

Eigen::Ref<const MatrixF> Network::forward(const Weights& weights, const Eigen::Ref<const MatrixF>& inputs) {
    rows_ = inputs.rows() * architecture_.rowsPerCase();
    const Index rows = padded(rows_);
    if (stack_) {
        stack_->forward(weights, inputs, values_.front());
    } else {
        values_.front().topLeftCorner(rows_, inputs.cols()) = inputs;
    }
    slopes_.back().middleRows(rows_, rows - rows_).setZero();
    const auto layers = architecture_.denseLayers();
    for (std::size_t i = 0; i < layers.size(); ++i) {
        Rows next = values_[i + 1].topLeftCorner(rows, layers[i].outputs);
        layerLoops().multiply({values_[i].data(), layers[i].inputs + 1}, weights.data() + layers[i].offset, 1,
                              layers[i].inputs + 1, {next.data(), layers[i].outputs}, nullptr, rows);
        if (i + 1 < layers.size()) {
            activate(architecture_.activation(), next, derivatives_[i + 1].topLeftCorner(rows, layers[i].outputs));
        }
    }
    const Index constants = architecture_.constants();
    values_.back().block(0, architecture_.outputs() - constants, rows_, constants).rowwise() =
        weights.tail(constants).transpose();
    return values_.back().topLeftCorner(rows_, architecture_.outputs());
}

void Network::passBack(const Weights& weights, std::size_t index) {
    const Architecture::Layer& layer = architecture_.denseLayers()[index];
    layerLoops().multiply({slopes_[index + 1].data(), layer.outputs}, weights.data() + layer.offset, layer.inputs + 1,
                          1, {slopes_[index].data(), layer.inputs}, index > 0 ? derivatives_[index].data() : nullptr,
                          padded(rows_));
}

void Network::backward(const Weights& weights, VectorF& gradient) {
    const Index rows = padded(rows_);
    for (Index fromEnd = 1; fromEnd <= architecture_.constants(); ++fromEnd) {
        gradient[gradient.size() - fromEnd] +=
            static_cast<float>(reproducible::sum(outputSlopes().col(architecture_.outputs() - fromEnd).array()));
    }
    for (std::size_t i = architecture_.denseLayers().size(); i-- > 0;) {
        const Architecture::Layer& layer = architecture_.denseLayers()[i];
        layerLoops().addGradient({values_[i].data(), layer.inputs + 1}, {slopes_[i + 1].data(), layer.outputs},
                                 gradient.data() + layer.offset, rows);
        if (i > 0 || stack_) {
            passBack(weights, i);
        }
    }
    if (stack_) {
        stack_->backward(weights, slopes_.front(), gradient);
    }
}

Network::Rows Network::inputSlopes(const Weights& weights) {
    passBack(weights, 0);
    return slopes_.front().topLeftCorner(rows_, slopes_.front().cols());
}

MatrixF Network::rowGradients(const Weights& weights, Index first) {
    MatrixF result(rows_, architecture_.weights() - first);
    result.rightCols(architecture_.constants()) = outputSlopes().rightCols(architecture_.constants());
    for (std::size_t i = architecture_.denseLayers().size(); i-- > 0;) {
        const Architecture::Layer& layer = architecture_.denseLayers()[i];
        for (Index output = 0; output < layer.outputs; ++output) {
            result.middleCols(layer.indexOf(0, output) - first, layer.inputs + 1) =
                values_[i].topRows(rows_).array().colwise() * slopes_[i + 1].col(output).head(rows_).array();
        }
        if (layer.offset == first) {
            break;
        }
        passBack(weights, i);
    }
    return result;
}

}  // namespace credence
