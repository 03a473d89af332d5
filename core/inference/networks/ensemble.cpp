#include "core/base/parallel.h"
#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"

namespace credence {
namespace {

/// Networks from different starts, each trained on the log score. With validation weights, a fifth of the rows is held
/// out, and a member's share is proportional to its likelihood there.
class Ensemble final : public NetworkMethod {
public:
    Ensemble(const NetworkProblem& problem, const TrainingSettings& settings) : heldOut_(problem.withRows({})) {
        std::vector<std::size_t> rows = RandomStream(settings.seed, "validation").permutation(problem.rows());
        if (settings.validationWeights) {
            const auto split = rows.end() - problem.rows() / 5;
            heldOut_ = problem.withRows({split, rows.end()});
            rows.erase(split, rows.end());
        }
        const NetworkProblem training = problem.withRows(rows);
        for (int member = 0; member < settings.members; ++member) {
            members_.push_back(
                std::make_unique<MapTrainer>(training, settings, member, settings.adversarial, settings.membersDecay));
        }
    }

    int totalSteps() const override { return members_.front()->totalSteps(); }

    void advanceTo(int step) override {
        parallelFor(std::ssize(members_), [&](Index member) { members_[member]->advanceTo(step); });
    }

    NetworkBelief belief(Index /*count*/) const override {
        NetworkBelief result{MatrixF(heldOut_.architecture.weights(), members_.size()), Vector(members_.size())};
        DataLoss validation(heldOut_);
        VectorF unused = VectorF::Zero(result.draws.rows());
        for (Index member = 0; member < result.draws.cols(); ++member) {
            result.draws.col(member) = members_[member]->parameters();
            result.shares[member] = -validation(members_[member]->parameters(), {0, heldOut_.rows()}, 1, unused);
        }
        result.shares = (result.shares.array() - result.shares.maxCoeff()).exp();
        result.shares /= result.shares.sum();
        return result;
    }

    LossTerms loss() const override {
        LossTerms mean;
        const auto count = static_cast<double>(members_.size());
        for (const auto& member : members_) {
            mean = {mean.fit + member->loss().fit / count, mean.penalty + member->loss().penalty / count};
        }
        return mean;
    }

    bool diverged() const override {
        return std::ranges::any_of(members_, [](const auto& member) { return member->diverged(); });
    }

private:
    NetworkProblem heldOut_;
    std::vector<std::unique_ptr<MapTrainer>> members_;
};

double ensembleBytes(const Architecture& architecture, const TrainingSettings& settings, double rows) {
    return networkBytes(architecture, settings.members, settings.members + 2, (settings.members + 1) * rows);
}

}  // namespace

Method ensembleMethod() {
    return networkMethod("ensemble", "Deep ensemble", "Ens", {.hasMembers = true},
                         {"Decay", ensembleBytes, makeMethod<Ensemble>});
}

}  // namespace credence
