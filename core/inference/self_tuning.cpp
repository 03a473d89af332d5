#include "core/inference/self_tuning.h"

namespace credence {
namespace {

class TuningByEvidence final : public SelfTuning {
public:
    TuningByEvidence(Method method, ModelSettings settings, Examples rehearsal, Examples all)
        : method_(std::move(method)),
          settings_(std::move(settings)),
          rehearsal_(std::move(rehearsal)),
          all_(std::move(all)) {}

private:
    void runRound(int round) override {
        if (round == rounds / 4) {
            settings_ = method_.tune(rehearsal_, settings_);
        } else if (round == rounds / 2) {
            tuned_.rehearsed = method_.start(rehearsal_, settings_)->model();
        } else if (round == rounds - 1) {
            const auto fitting = method_.start(all_, settings_);
            tuned_.model = fitting->model();
            tuned_.findings = fitting->findings();
        }
    }

    Method method_;
    ModelSettings settings_;
    Examples rehearsal_;
    Examples all_;
};

}  // namespace

std::unique_ptr<SelfTuning> startSelfTuning(const Method& method, const ModelSettings& settings, Examples rehearsal,
                                            Examples all) {
    if (method.tune == nullptr) {
        return tuneByValidation(method, settings, rehearsal, std::move(all));
    }
    return std::make_unique<TuningByEvidence>(method, settings, std::move(rehearsal), std::move(all));
}

double selfTuningBytes(const Method& method, const FitSize& size, const ModelSettings& settings) {
    const double examples = 2 * sizeof(double) * size.cells();
    // The rehearsed model outlives its fit, and is at most a third of it.
    return examples + (method.tune == nullptr ? validationBytes(method, size, settings)
                                              : method.bytes(method, size, settings) * 4 / 3);
}

}  // namespace credence
