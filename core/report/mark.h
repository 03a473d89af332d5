#pragma once

#include "core/base/interval.h"
#include "core/base/value.h"

namespace credence {

/// What a mark means. Themes give each role its look; labs name no colours.
enum class Role {
    Data,
    Unseen,
    Truth,
    Prior,
    Likelihood,
    Posterior,
    Noise,
    Approximation,
    Guide,
    Ghost,
    Category1,
    Category2,
    Category3,
    Category4,
    Category5
};

/// For classes, and for methods that share a plot. They repeat after five.
inline Role categoryRole(std::ptrdiff_t index) {
    return static_cast<Role>(static_cast<int>(Role::Category1) + index % 5);
}

/// What a mark is in a fitted curve. Ghosts, sketches and scripts go by this; a layer's name means nothing.
enum class Part {
    Other,
    Mean,
    BandForF,
    BandForY,
    Draws,
    Truth,
    Data,
    Unseen,
    Newest,
    PriorBand,
    PriorDraws,
    PreviousBand,
    PosteriorBand,
    LeastSquares,
    MostProbable,
    InducingPoints
};

enum class Stroke { Bold, Thin, Faint, Dashed, Dotted, Halo };
enum class Glyph { Dot, Ring, Tick, Diamond, Triangle, Square, Cross };

/// A line through points, broken wherever one is not finite.
struct Curve {
    Numbers x;
    Numbers y;
    Stroke stroke = Stroke::Bold;
    double thickness = 1;  ///< A multiple of the stroke's own, where thickness carries a value.

    bool operator==(const Curve&) const = default;
};

/// The area between two curves over increasing x.
struct Band {
    Numbers x;
    Numbers low;
    Numbers high;

    bool operator==(const Band&) const = default;
};

/// A filled polygon.
struct Region {
    Numbers x;
    Numbers y;

    bool operator==(const Region&) const = default;
};

struct Points {
    Numbers x;
    Numbers y;
    Glyph glyph = Glyph::Dot;
    int firstRow = -1;      ///< If they can be edited, point i is the data's row `firstRow` + i.
    double size = 1;        ///< A multiple of the usual.
    std::vector<int> rows;  ///< In place of `firstRow`, for rows that are not consecutive.

    /// The data's row for point i; negative if it cannot be edited.
    int rowOf(int i) const {
        if (!rows.empty()) {
            return rows[i];
        }
        return firstRow < 0 ? -1 : firstRow + i;
    }

    bool operator==(const Points&) const = default;
};

/// Upright bars centred on x, from `low` to `high`.
struct Bars {
    Numbers x;
    Numbers low;
    Numbers high;
    double width = 0.7;

    bool operator==(const Bars&) const = default;
};

/// An upright line across the panel.
struct Rule {
    double x = 0;
    Stroke stroke = Stroke::Dashed;

    bool operator==(const Rule&) const = default;
};

/// Plain text beside a point.
struct Label {
    double x = 0;
    double y = 0;
    std::string text;
    bool alarm = false;      ///< Stands out, on a plate of its own.
    bool centred = false;    ///< On the point, instead of beside it.
    bool isCaution = false;  ///< If so it stays, even while a question hides the rest.

    bool operator==(const Label&) const = default;
};

/// A heat map, with a colour bar. Its samples are evenly spaced on screen from one end of each range to the other.
struct Field {
    Interval x;
    Interval y;
    int columns = 0;
    Numbers values;          ///< Row by row from the lowest y. NaN is a sample that is not known yet.
    Interval scale;          ///< The values at the colour bar's ends.
    bool diverging = false;  ///< Whether 0 is blank and negative values have a colour of their own.

    bool tint = false;  ///< Whether it is a wash over the marks behind it, as one of several that share a colour bar.

    int rows() const { return columns == 0 ? 0 : static_cast<int>(values.size()) / columns; }

    bool operator==(const Field&) const = default;
};

/// An image, stretched over a rectangle.
struct Picture {
    Interval x;
    Interval y;
    Pixels pixels;

    bool operator==(const Picture&) const = default;
};

/// For a Curve, a Region or Points.
template <typename Shape>
void addPoint(Shape& shape, double x, double y) {
    shape.x.push_back(x);
    shape.y.push_back(y);
}

struct Mark {
    std::string layer;   ///< Names it in exports. Marks of one layer hide together.
    std::string legend;  ///< Empty for no entry; a layer's first counts.
    Role role = Role::Data;
    std::variant<Curve, Band, Region, Points, Bars, Rule, Label, Field, Picture> shape;
    Part part = Part::Other;
    /// Element i of the points, or the whole curve, stands for draw `firstDraw` + i, and lights up with it.
    int firstDraw = -1;

    bool operator==(const Mark&) const = default;
};

}  // namespace credence
