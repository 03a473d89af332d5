#pragma once

#include "core/labs/tables/trial.h"

namespace credence {

/// Those that suit the scene's task, or with `all` every one.
std::vector<Option> tableMethods(const Scene& scene, bool all = false);
/// `method` first, and then any others that are switched on.
std::vector<Option> evaluatedMethods(const Scene& scene);
LearnerSettings learnerSettings(const Scene& scene, const std::string& method);

struct ScoreSpec {
    std::string name;
    std::string label;
    std::string help;
};
const std::vector<ScoreSpec>& scoreSpecs();

/// One method's trials so far.
struct MethodRecord {
    Option method;
    std::vector<std::shared_ptr<const Trial>> trials;

    Cases pooled() const;
    /// Over the splits in which the score is defined.
    Numbers valuesOf(const std::string& score) const;
};

/// Every method on every split, a round at a time.
class Evaluation {
public:
    /// It takes over `previous`'s fitted models if only the corruption of the test inputs has changed.
    Evaluation(Scene scene, const Evaluation* previous);

    bool done() const { return job_ == jobs(); }
    void advance();
    TrainingProgress progress() const { return {job_ * Learner::rounds + round_, jobs() * Learner::rounds}; }
    int trialsDone() const { return job_; }

    const std::vector<MethodRecord>& records() const { return records_; }
    const std::vector<std::string>& notices() const { return notices_; }
    /// The first method's scores and their standard errors: over splits, or by the bootstrap if there is only one.
    Results results() const;

private:
    int jobs() const { return splitCount(scene_) * static_cast<int>(records_.size()); }
    void notice(const std::string& text);
    void noticeDataFaults(const Split& split, const Encoding& encoding);

    Scene scene_;
    std::vector<MethodRecord> records_;
    std::vector<std::shared_ptr<const Learner>> fitted_;  // of the first few jobs
    std::shared_ptr<Learner> learner_;
    int job_ = 0;
    int round_ = 0;
    std::vector<std::string> notices_;
};

}  // namespace credence
