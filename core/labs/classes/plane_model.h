#pragma once

#include "core/labs/classes/class_panels.h"
#include "core/labs/classes/live_classifier.h"
#include "core/math/statistics.h"
#include "core/models/classes/latent_classifier.h"

namespace credence {

/// The classifier that a `classify` scene asks for, in the data's units.
class PlaneModel {
public:
    explicit PlaneModel(const Scene& scene);

    const ClassList& classes() const { return classes_; }
    /// Null for a method that needs no training.
    LiveClassifier* network() const { return network_.get(); }
    bool done() const { return !network_ || network_->done(); }
    int revision() const { return network_ ? network_->revision() : 0; }

    ClassForecast forecast(const Inputs& at) const { return classifier().forecast(scaled(at)); }
    /// A row for each draw.
    Matrix drawsAt(const Vector2& place, Index count) const;
    std::optional<double> logEvidence() const;
    std::vector<std::string> notices() const { return network_ ? network_->notices() : notices_; }

private:
    const Classifier& classifier() const { return network_ ? network_->classifier() : *closedForm_; }
    Inputs scaled(Inputs at) const;
    /// Adds rows of class −1, spread over the frame wherever it is clear of data.
    void addOutsiders(const Scene& scene, Inputs& x, Vector& y) const;

    ClassList classes_;
    std::array<Scaling, 2> scalings_;
    std::unique_ptr<LatentClassifier> closedForm_;
    std::unique_ptr<LiveClassifier> network_;
    std::vector<std::string> notices_;
};

/// `side` × `side` places, row by row from the lowest y.
Inputs gridOver(Interval x, Interval y, int side);

}  // namespace credence
