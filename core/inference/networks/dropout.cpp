#include "core/inference/networks/masked_trainer.h"

namespace credence {
namespace {

/// Drops hidden units, with all the weights that leave them.
class Dropout final : public MaskedTrainer {
public:
    using MaskedTrainer::MaskedTrainer;

private:
    /// With few inputs, that would erase x itself.
    bool dropsFromInputs() const override { return false; }

    void drop(Eigen::Ref<MatrixF> layerMask, RandomStream& stream) const override {
        for (Index unit = 0; unit < layerMask.rows(); ++unit) {
            if (stream.uniform() < settings_.dropRate) {
                layerMask.row(unit).setZero();
            }
        }
    }
};

}  // namespace

NetworkMethodKind dropoutMethod() {
    return {"dropout", "MC dropout", "Drop", "Decay", checkOneNetwork, makeMethod<Dropout>};
}

}  // namespace credence
