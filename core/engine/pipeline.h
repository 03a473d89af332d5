#pragma once

#include "core/engine/lab.h"

namespace credence {

/// Whether they differ only in how the fit is viewed.
bool sameFit(const Scene& a, const Scene& b);

/// Takes a sequence of scenes to their reports, and refits only when a change calls for it. The caller owns the
/// loop. It does not answer triggers: see Lab::learn.
class Pipeline {
public:
    Pipeline() = default;
    explicit Pipeline(const Scene& scene) { load(scene); }

    /// After an exception, load another scene before anything else.
    void load(const Scene& scene);

    /// Makes the next load() start afresh.
    void forget() { run_.reset(); }

    Run::Stage stage() const { return run_->stage(scene_); }
    std::optional<TrainingProgress> training() const { return run_->training(scene_); }
    void step() { run_->step(scene_); }

    /// As it stands now. Throws NumericalError rather than report a NaN.
    Report report();
    Report finalReport();
    Results finalResults(const Places& at);
    /// As they stand, once it no longer trains.
    Results results(const Places& at) const { return run_->results(scene_, at); }
    const Scene& scene() const { return scene_; }
    std::vector<std::string> notices() const { return run_->notices(); }

private:
    void addGhosts(Report& report);

    Scene scene_;  // with every panel's choice spelt out
    std::unique_ptr<Run> run_;
    std::unique_ptr<Pipeline> pinned_;
    Report pinnedReport_;
};

}  // namespace credence
