#pragma once

#include "core/base/picture_set.h"
#include "core/math/matrix.h"

namespace credence {

using MatrixF = Eigen::MatrixXf;
using VectorF = Eigen::VectorXf;

enum class Activation { Tanh, Relu, Erf };

/// The part of a network that looks at a picture: layers of 3×3 filters, each with ReLU.
struct Convolutions {
    PictureShape picture;  ///< Empty if the inputs are no picture.
    std::vector<Index> filters;
    /// Without it, 2×2 pooling follows each layer, and dense layers follow the last. With it, those layers are an
    /// encoder. A decoder doubles the size back, adds the encoder's map of each size, and gives outputs for every
    /// pixel.
    bool perPixel = false;

    bool exist() const { return picture.size() > 0; }
};

/// The shape of a network, and where each weight sits in one flat vector.
class Architecture {
public:
    static constexpr Index maxWeights = 1'000'000;
    static constexpr Index filterTaps = 9;

    /// Its weights form an (inputs + 1) × outputs matrix, column by column, with the biases in the last row.
    struct Layer {
        Index inputs;
        Index outputs;
        Index offset;
        Index taps = 1;  ///< Consecutive inputs that come from one unit. A filter's run row by row.

        Index size() const { return (inputs + 1) * outputs; }
        Index indexOf(Index input, Index output) const { return offset + output * (inputs + 1) + input; }
    };

    /// Where a convolutional layer works, and what follows it.
    struct Convolution {
        enum class Then { Pool, Keep, Double, Output };

        PictureShape from;
        Then then;
        std::size_t partner = 0;  ///< For Double: the convolution whose map is added.
    };

    /// `widths` runs from the inputs to the outputs. `constants` are further outputs that are just a weight each, such
    /// as a learned noise level. Throws InputError past the limit, before allocating anything large.
    Architecture(const std::vector<Index>& widths, Activation activation, Index constants = 0);
    /// Its inputs are a picture's values, from 0 to 1. With `perPixel` there are no hidden layers.
    Architecture(const Convolutions& convolutions, const std::vector<Index>& hidden, Index outputs,
                 Activation activation);

    /// One for each convolution, and then the dense ones.
    const std::vector<Layer>& layers() const { return layers_; }
    std::span<const Layer> denseLayers() const { return std::span(layers_).subspan(convolutions_.size()); }
    const std::vector<Convolution>& convolutions() const { return convolutions_; }
    /// Of the map that the convolutions end on.
    PictureShape features() const { return features_; }
    bool seesPictures() const { return features_.size() > 0; }
    bool isPerPixel() const { return denseLayers().empty(); }
    Activation activation() const { return activation_; }
    Index constants() const { return constants_; }
    Index outputs() const { return layers_.back().outputs + constants_; }
    Index weights() const { return layers_.empty() ? 0 : layers_.back().offset + layers_.back().size() + constants_; }

    /// The most cases in one pass, and the rows of outputs that each gives.
    Index casesAtOnce() const {
        if (isPerPixel()) {
            return 1;
        }
        return seesPictures() ? 32 : 128;
    }
    Index rowsPerCase() const { return isPerPixel() ? features_.pixels() : 1; }

private:
    void addLayer(Index inputs, Index outputs, Index taps);
    void addConvolution(Index filters, Convolution::Then then, std::size_t partner = 0);

    std::vector<Layer> layers_;
    std::vector<Convolution> convolutions_;
    PictureShape features_;
    Activation activation_;
    Index constants_ = 0;
};

}  // namespace credence
