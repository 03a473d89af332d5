#include "core/inference/networks/masked_trainer.h"

namespace credence {
namespace {

/// Drops single weights.
class DropConnect final : public MaskedTrainer {
public:
    using MaskedTrainer::MaskedTrainer;

private:
    bool dropsFromInputs() const override { return problem_.architecture.layers().size() > 1; }

    void drop(Eigen::Ref<MatrixF> layerMask, RandomStream& stream) const override {
        for (Index output = 0; output < layerMask.cols(); ++output) {
            for (float& factor : layerMask.col(output)) {
                factor = stream.uniform() < settings_.dropRate ? 0 : factor;
            }
        }
    }
};

}  // namespace

NetworkMethodKind dropConnectMethod() {
    return {"dropconnect", "DropConnect", "DC", "Decay", checkOneNetwork, makeMethod<DropConnect>};
}

}  // namespace credence
