#pragma once

#include "core/report/report.h"

namespace credence {

/// A student's guess at a mean and its band, drawn over a panel.
class Sketch {
public:
    enum class Pen { Mean, Band };

    /// How a sketch compares with the answer, where both exist.
    struct Verdict {
        double miss = 0;                   ///< The root mean squared distance between the means.
        double inside = 0;                 ///< The share of the sketched mean that lies in the true band.
        std::optional<double> widthRatio;  ///< The sketched band's area over the true one's.
    };

    /// Whether the panel has a mean and a band for f to guess.
    static bool suits(const Panel& panel);

    explicit Sketch(Interval x);

    /// A straight stroke. One of the band is either of its edges, and the other mirrors it about the mean.
    void draw(Pen pen, Point from, Point to);
    /// The share of the panel's width that the mean covers.
    double coverage() const;
    std::vector<Mark> marks() const;
    /// Nothing if no mean was drawn.
    std::optional<Verdict> against(const Panel& panel) const;

private:
    Numbers x_;
    Numbers mean_;  // NaN where nothing is drawn
    Numbers edge_;
};

}  // namespace credence
