#pragma once

#include "core/models/network/architecture.h"
#include "core/models/network/map_products.h"

namespace credence {

/// The passes through an architecture's convolutions. A batch is cut into blocks of fixed size, which threads share
/// out, and whose gradients are summed in order.
class ConvolutionStack {
public:
    using Weights = Eigen::Ref<const VectorF>;

    explicit ConvolutionStack(Architecture architecture);

    /// Writes the last map to `features`: a row for each picture, or for each pixel of the one picture.
    void forward(const Weights& weights, const Eigen::Ref<const MatrixF>& pictures, MatrixF& features);
    /// After forward(): adds ∂loss/∂weights to `gradient`, given ∂loss/∂features.
    void backward(const Weights& weights, const MatrixF& slopes, VectorF& gradient);

    /// About how many floats it holds for a full batch.
    static double floatsFor(const Architecture& architecture);

private:
    /// One picture's values, or the slopes by them.
    struct Maps {
        explicit Maps(const Architecture& architecture);

        std::vector<FeatureMap> before;  ///< Each convolution's input, and then the features.
        std::vector<FeatureMap> after;   ///< Its filters' outputs.
    };
    struct Block {
        Maps slopes;
        std::vector<VectorF> gradients;  ///< As banks.
    };

    /// Calls visit(weight's index, input channel, tap, output) for the convolution. The bias comes as tap 9 of channel
    /// 0.
    template <typename Visit>
    void eachWeight(std::size_t convolution, const Visit& visit) const;
    /// Where the convolution's bank has that weight.
    Index placeInBank(std::size_t convolution, Index channel, Index tap, Index output) const;
    void passForward(Maps& maps) const;
    void passBack(const Maps& maps, Block& block) const;

    Architecture architecture_;
    std::vector<VectorF> banks_;
    std::vector<VectorF> mirroredBanks_;  // which carry slopes back to a convolution's input
    std::vector<Maps> pictures_;
    std::vector<Block> blocks_;
    Index count_ = 0;
};

}  // namespace credence
