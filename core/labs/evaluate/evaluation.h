#pragma once

#include "evaluate_lab.h"
#include "trial.h"

namespace credence::labs::evaluate {

const Methods& tableMethods();
inline bool suitsTask(const Method& method, bool classes) {
    return classes ? method.traits.fitsClasses : method.traits.fitsValues;
}
/// The scene's `method`, which gives the results.
const Method& firstMethod(const Scene& scene);
/// That one, and then any others that are switched on.
Methods evaluatedMethods(const Scene& scene);
/// Where tuning starts from. Its `steps` is the most that tuning may choose.
ModelSettings tuningSettings(const Scene& scene);

struct ScoreSpec {
    std::string name;
    std::string label;
    std::string help;
    Task task = Task::Auto;  ///< Auto for both.
};
const std::vector<ScoreSpec>& scoreSpecs();

/// One method's trials so far.
struct MethodRecord {
    Method method;
    std::vector<std::shared_ptr<const Trial>> trials;
    std::optional<Mixing> mixing;  ///< Of a sampler, at its worst.
    int divergences = 0;
    bool isWithdrawn = false;  ///< Its chains did not mix, so it has no trials and gets no more.

    Cases pooled() const;
    /// One of the trials' lists, joined end to end.
    Numbers pooled(Numbers Trial::* list) const;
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
    TrainingProgress progress() const {
        return {job_ * SelfTuning::rounds + (tuning_ ? tuning_->progress().done : 0), jobs() * SelfTuning::rounds};
    }
    int trialsDone() const { return job_; }

    const std::vector<MethodRecord>& records() const { return records_; }
    std::vector<std::string> notices() const;
    /// The first method's scores and their standard errors: over splits, or by the bootstrap if there is only one.
    Results results() const;

private:
    int jobs() const { return splitCount(scene_) * static_cast<int>(records_.size()); }
    void runRound(MethodRecord& record, int number);
    /// Throws NumericalError for the first method, since the results are that one's.
    void withdraw(MethodRecord& record, const std::string& reason);
    void finishJob(const Tuned& fitted);
    void noticeFindings(MethodRecord& record, const Findings& findings);
    void notice(const std::string& text);
    void noticeDataFaults(const Split& split, const Encoding& encoding);

    Scene scene_;
    std::vector<MethodRecord> records_;
    std::vector<Tuned> fitted_;  // of the first few jobs
    std::size_t mostKept_;
    std::unique_ptr<SelfTuning> tuning_;
    std::size_t rowsUsed_ = 0;
    int job_ = 0;
    std::vector<std::string> notices_;
};

/// The first method's least certain test rows, as a table or as pictures. Its sheet holds every test row.
Panel uncertainRowsPanel(const Scene& scene, const std::vector<MethodRecord>& records);
/// The first method's conformal intervals, or the sizes of its sets of classes.
Panel conformalPanel(const Scene& scene, const MethodRecord& record);

// Each shows the trials so far, with axes that are not yet zoomed.

Panel retentionPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel calibrationPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel shiftPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel detectionPanel(const Scene& scene, const std::vector<MethodRecord>& records);
/// How the first method's first split came by its conformal limit.
Panel limitPanel(const Scene& scene, const MethodRecord& record);
Panel scoreTable(const Scene& scene, const std::vector<MethodRecord>& records);

}  // namespace credence::labs::evaluate
