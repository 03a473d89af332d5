#pragma once

#include "core/base/json.h"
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
    /// For the keyboard: steps.x chooses among nine places, and steps.y moves the pen's line there, downwards.
    void nudge(Pen pen, Point steps, Interval heights);
    /// Where the keyboard is, in words; empty if it has not been used.
    std::string placeInWords() const;

    /// {"mean": …, "band": …}, each a list of strokes, which are lists of [x, y].
    Json strokes() const;
    /// Throws InputError unless they have that form.
    static Sketch fromStrokes(Interval x, const Json& strokes);

    /// Where its place or its width is off, in sentences. In each fifth of the panel, the mean may miss by half of the
    /// band's reach and 3% of the panel's height, and the width by a factor of 2, both times `leeway`. Whatever the
    /// leeway, its shape must be right too: where the truth clearly rises or widens, the sketch must do so.
    std::vector<std::string> faults(const Panel& panel, double leeway = 1) const;

    /// The share of the panel's width that the mean covers.
    double coverage() const;
    std::vector<Mark> marks() const;
    /// Nothing if no mean was drawn.
    std::optional<Verdict> against(const Panel& panel) const;

private:
    std::vector<std::string> faultsOfShape(const Panel& panel) const;

    Numbers x_;
    Numbers mean_;  // NaN where nothing is drawn
    Numbers edge_;
    int knot_ = -1;  // the keyboard's place among x_
};

}  // namespace credence
