#pragma once

#include "core/engine/multiples.h"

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
    void forget() {
        run_.reset();
        cellPipelines_.clear();
    }

    /// Small multiples advance together with the scene's own fit, whose figures and results are the report's.
    Run::Stage stage() const;
    std::optional<TrainingProgress> training() const;
    void step();

    /// As it stands now. Throws NumericalError rather than report a NaN.
    Report report();
    Report finalReport();
    Results finalResults(const Places& at);
    /// As they stand, once it no longer trains.
    Results results(const Places& at) const { return run_->results(scene_, at); }
    const Scene& scene() const { return scene_; }
    std::vector<std::string> notices() const;

private:
    using Zooms = std::map<std::string, Zoom>;

    /// Of this scene alone, with these ranges in place of its own.
    Report presented(const Zooms& ranges);
    Report styledReport(Zooms ranges);
    std::vector<Panel> cellPanels();
    void addGhosts(Report& report);

    Scene scene_;  // with every panel's choice spelt out
    std::unique_ptr<Run> run_;
    std::unique_ptr<Pipeline> pinned_;
    Report pinnedReport_;
    std::vector<GridCell> cells_;
    std::vector<Pipeline> cellPipelines_;
};

}  // namespace credence
