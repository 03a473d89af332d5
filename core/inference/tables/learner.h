#pragma once

#include "core/inference/networks/network_method.h"
#include "core/inference/tables/table_model.h"

namespace credence {

struct LearnerSettings {
    std::string method;  ///< linear, logistic, gp or a network method.
    std::vector<Index> hidden;
    Activation activation = Activation::Relu;
    TrainingSettings training;  ///< Its `steps` is the most that tuning may choose.
};

/// Fits a table and tunes itself, in rounds. It rehearses on some of the training rows, and then uses what it chose
/// on all of them.
class Learner {
public:
    static constexpr int rounds = 20;

    virtual ~Learner() = default;

    /// Rounds come in order from 0. A cancelled one can be run again.
    virtual void advance(int round) = 0;

    TableModel rehearsed;  ///< It has seen the rehearsal's rows alone, so the others can calibrate it.
    TableModel fitted;
    std::vector<std::string> notices;
};

std::unique_ptr<Learner> makeLearner(const LearnerSettings& settings, Examples rehearsal, Examples all);

}  // namespace credence
