#pragma once

#include "core/base/calendar.h"
#include "core/data/dataset.h"
#include "core/report/mark.h"

namespace credence {

struct Tick {
    double value = 0;
    std::string label;

    bool operator==(const Tick&) const = default;
};

struct Axis {
    std::string label;
    Interval range;
    bool logarithmic = false;
    bool wholeNumbers = false;
    std::vector<Tick> ticks;  ///< Chosen by the painter if empty.
    bool dates = false;       ///< Whether its values are years that show as dates.
    double yearsPerUnit = 0;  ///< If it is above 0, the values are lengths of time, and show as durations.

    bool operator==(const Axis&) const = default;

    /// The value that far along the axis as it is drawn, and its inverse.
    double at(double fraction) const {
        return logarithmic ? range.low * std::pow(range.high / range.low, fraction) : range.at(fraction);
    }
    double fractionOf(double value) const {
        return logarithmic ? std::log(std::max(value / range.low, 1e-300)) / std::log(range.high / range.low)
                           : range.fractionOf(value);
    }
    /// The same kind of scale over another range.
    Axis over(Interval other) const { return {.range = other, .logarithmic = logarithmic}; }
};

/// How one coordinate of a handle sets a parameter: to offset + gain · c, where c is the coordinate within `travel`.
struct Link {
    std::string parameter;  ///< Empty if the coordinate sets nothing.
    Interval travel{-largestValue, largestValue};
    double offset = 0;
    double gain = 1;
    bool reciprocal = false;  ///< Whether the gain is divided by c instead.
    int digits = 0;           ///< Significant ones to keep; 0 for all.
    bool whole = false;

    double valueAt(double coordinate) const {
        const double c = travel.clamp(coordinate);
        const double value = offset + (reciprocal ? gain / c : gain * c);
        if (whole) {
            return std::round(value) + 0.0;
        }
        return digits > 0 ? roundToDigits(value, digits) : value;
    }
};

/// Something on a panel that the user drags to set parameters.
struct Handle {
    enum class Reach { Point, Line, Anywhere };  ///< A line is upright, at x.

    std::string name;
    Reach reach = Reach::Point;
    double x = 0;
    double y = 0;
    bool drawn = true;  ///< Whether the screen shows a grip for it; false if a mark already does.
    std::string layer;  ///< If it has one, it goes when that is hidden, and so does the panel's readout.
    Link across;
    Link up;
    /// A handle without links is answered by its lab's `drag`, which gets these numbers back.
    std::map<std::string, Numbers> context;
    bool isPen = false;  ///< Whether a drag on it draws, so that a finger must not scroll.
};

/// How a panel's coordinates map to the data's rows, if they can be edited there.
struct DataBinding {
    enum class Kind {
        None,
        Plane,
        Rug,       ///< The panel's x is the row's target.
        Spray,     ///< A plane in which a drag scatters new points.
        Scribble,  ///< A plane in which a drag leaves a trail of them.
        Sketch,    ///< A drag draws a guess, and leaves the data alone.
    };

    Kind kind = Kind::None;
    double rugHeight = 0;
    int nextRow = 0;  ///< The row that an added point gets.
};

inline constexpr std::array<std::string_view, 8> legendPlaces{"above",      "right",       "inside",     "none",
                                                              "upper-left", "upper-right", "lower-left", "lower-right"};

/// What an author has asked for with --style. A value of 0 or an empty one leaves the usual.
struct PanelLook {
    std::optional<bool> grid;
    std::string frame;      ///< One of `frameKinds`.
    double lineWidth = 0;   ///< Of a bold line, in points. Thinner ones keep their share of it.
    double markerSize = 0;  ///< The diameter of a data point, in points.
    bool hidesXTicks = false;
    bool hidesYTicks = false;
    std::map<std::string, int> colours;     ///< By layer, as 0xRRGGBB.
    std::map<std::string, Numbers> dashes;  ///< By layer, in line widths. An empty list is a solid line.

    bool operator==(const PanelLook&) const = default;
};

inline constexpr std::array<std::string_view, 3> frameKinds{"axes", "box", "none"};

inline constexpr auto clinicalNote = "not for clinical use";
inline constexpr auto syntheticImageNote = "synthetic, not for clinical use";

struct Panel {
    std::string name;  ///< Small multiples are "slot.1", "slot.2" and so on, and share their slot's place.
    std::string title;
    std::string description;  ///< For a screen reader.
    std::string readout;      ///< Live figures beside the title.
    Axis x;
    Axis y;
    bool square = false;
    std::vector<Mark> marks;  ///< From back to front.
    std::vector<Handle> handles;
    DataBinding data;
    bool hasAxes = true;      ///< False for a diagram, a key or a table.
    bool sharesAxes = false;  ///< With the rest of its slot: they zoom together, and only the outer ones are labelled.
    std::vector<std::vector<std::string>> table;  ///< Shown in place of marks. The first row holds the headings.
    std::vector<std::string> hiddenLayers;
    std::vector<std::string> withheldLayers;  ///< Hidden ones that the legend keeps room for but does not name.

    std::string zoomsWith;      ///< Another panel whose zoom it shares, if any.
    double aspect = 1;          ///< Width over height, if it is `square`.
    std::vector<Column> sheet;  ///< If an export holds this panel, they are its CSV in place of the plotted numbers.

    std::string legend;   ///< One of `legendPlaces`; empty leaves it to the layout.
    int gridColumns = 0;  ///< If it is one of an author's small multiples, which then have the page to themselves.
    bool isKey = false;   ///< Whether it holds only their title and their legend.

    bool readoutIsCaution = false;  ///< If so it stays, even while a question hides the rest.

    bool isUnderMain = false;  ///< Whether it stands just under the main panel, to be read against the same x axis.
    bool staysSmall = false;   ///< Whether, as the first of many panels, it needs no more room than the others.
    PanelLook look;

    /// In front of the marks so far.
    void add(Mark mark) { marks.push_back(std::move(mark)); }
    std::string slot() const { return name.substr(0, name.find('.')); }
    /// The name under which a view holds its zoom.
    std::string zoomKey() const {
        if (!zoomsWith.empty()) {
            return zoomsWith;
        }
        return sharesAxes ? slot() : name;
    }
    bool shows(const Mark& mark) const { return std::ranges::count(hiddenLayers, mark.layer) == 0; }
    /// Keeps the pointer from editing its points.
    void freezeData() {
        data = {};
        for (Mark& mark : marks) {
            if (auto* points = std::get_if<Points>(&mark.shape)) {
                points->firstRow = -1;
                points->rows.clear();
            }
        }
    }
    /// As an export shows it, where a hidden layer has no legend entry either.
    Panel onPaper() const {
        Panel copy = *this;
        std::erase_if(copy.marks, [&](const Mark& mark) { return !shows(mark); });
        return copy;
    }
};

/// A figure under the plots.
struct Metric {
    std::string label;
    double value = 0;
    std::string help;
    int decimals = -1;        ///< Three significant digits if negative.
    double yearsPerUnit = 0;  ///< Above 0 if the value is a duration.

    std::string text() const {
        if (yearsPerUnit > 0) {
            return formatDuration(value * yearsPerUnit);
        }
        return decimals >= 0 && std::abs(value) < 1e4 ? formatToResolution(value, std::pow(10.0, -decimals))
                                                      : formatNumber(value);
    }
};

/// A lesson's live figures, by their expressions.
using Readings = std::map<std::string, double>;

/// What the window and the exports show, as data alone. The first panel's slot is the main one.
struct Report {
    std::vector<Panel> panels;
    std::vector<Metric> metrics;
    std::vector<std::string> notices;
    std::optional<TrainingProgress> training;  ///< For a lab that trains.
    bool complete = true;                      ///< False while it trains, or a slow panel is still filling in.
    Readings readings;
};

using ResultValue = std::variant<double, Numbers, std::vector<Numbers>, std::vector<std::string>>;
/// What `eval` prints, in order.
using Results = std::vector<std::pair<std::string, ResultValue>>;

/// Rows follow one another, and names have no numbers.
inline Numbers flattened(const ResultValue& value) {
    Numbers all;
    std::visit(Overloaded{[&](double number) { all = {number}; }, [&](const Numbers& list) { all = list; },
                          [&](const std::vector<Numbers>& rows) {
                              for (const Numbers& row : rows) {
                                  append(all, row);
                              }
                          },
                          [](const std::vector<std::string>& /*names*/) {}},
               value);
    return all;
}

}  // namespace credence
