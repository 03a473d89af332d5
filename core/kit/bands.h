#pragma once

#include "core/data/toy_data.h"
#include "core/kit/panels.h"
#include "core/models/predictive.h"
#include "core/report/report.h"
#include "core/scene/scene.h"

namespace credence {

Band bandOf(const Numbers& x, const Vector& mean, const Vector& halfWidth);

/// A model's predictions along a grid, as the marks that show them. Bands hold the scene's `level`.
struct Fit {
    Fit(const Scene& scene, Numbers places, Marginals at);
    Fit(const Scene& scene, const Numbers& places, const Predictive& model)
        : Fit(scene, places, model.summary(toVector(places), scene[param::level])) {}

    Mark mean(Role role, std::string legend = "", Stroke stroke = Stroke::Bold) const;
    Mark bandForF(Role role, std::string legend) const;
    /// The band for y and the one for f inside it, with their usual legends. A point estimate has only the first.
    std::vector<Mark> bands(Role role, bool hasSpread = true) const;
    /// The edges of the band for f, dashed.
    std::vector<Mark> outline(Mark look) const;

    Numbers grid;
    Marginals marginals;

private:
    std::string level_;
    std::string subject_;
    bool binary_;  // a band for y would then be 0 to 1 nearly everywhere
    Matrix edges_;
};

/// A line along the highest values of a mean, and another along the lowest.
Mark meanRangeMark(const Band& range, Role role, std::string legend);

/// What synthetic data were made from, if the scene shows it.
std::optional<ToyGenerator> shownTruth(const Scene& scene);
void addTruth(Panel& panel, const Scene& scene, const Numbers& grid);

}  // namespace credence
