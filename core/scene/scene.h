#pragma once

#include "core/data/dataset.h"
#include "core/scene/param.h"

namespace credence {

/// Ranges that override a panel's own.
struct Zoom {
    std::optional<Interval> x;
    std::optional<Interval> y;

    bool operator==(const Zoom&) const = default;
};

/// What changes along a row or a column of small multiples.
struct Variation {
    std::string name;  ///< A parameter, or one of the two words below; empty if nothing does.
    std::vector<std::string> values;

    static constexpr auto panel = "panel";
    static constexpr auto lab = "lab";

    bool operator==(const Variation&) const = default;
};

/// How an author wants one panel shown.
struct FigureStyle {
    std::string panel;  ///< Empty for the first that is shown.
    Variation across;
    Variation down;
    /// As typed, by layer or by one of the three names below.
    std::map<std::string, std::string> labels;
    std::string legend;  ///< One of `legendPlaces`; empty leaves it to the layout.
    bool logX = false;
    bool logY = false;
    std::string font;                          ///< Of an export; empty for the usual.
    std::map<std::string, std::string> style;  ///< As typed after --style, by name.

    static constexpr auto title = "title";
    static constexpr auto xAxis = "x-axis";
    static constexpr auto yAxis = "y-axis";

    bool hasMultiples() const { return !across.name.empty() || !down.name.empty(); }
    bool operator==(const FigureStyle&) const = default;
};

/// How the user looks at a fit.
struct View {
    std::map<std::string, Zoom> zooms;   ///< By panel.
    std::map<std::string, bool> panels;  ///< Panels shown or hidden against the lab's default.
    std::set<std::string> hiddenLayers;  ///< As "panel/layer".
    std::string focus;                   ///< The panel that fills the page, if any.
    double phase = 0;                    ///< How far the draws have drifted.

    FigureStyle figure;

    bool operator==(const View&) const = default;
};

/// Everything needed to get the same picture. Copies are cheap, because they share the data.
struct Scene {
    std::string lab;
    Parameters parameters;
    std::shared_ptr<const Dataset> data;  ///< Null in a lab without data.
    View view;
    std::shared_ptr<const Scene> pinned;  ///< Drawn as a ghost.

    /// Its default while the scene still lacks it, as it may when a lab lists its parameters.
    template <typename T>
    decltype(auto) operator[](const Param<T>& param) const {
        const auto found = parameters.find(param.name);
        return param.read(found == parameters.end() ? param.initial : found->second);
    }
    /// For a parameter whose default depends on the data.
    template <typename T>
    T valueOr(const Param<T>& param, const T& fallback) const {
        return has(param) ? (*this)[param] : fallback;
    }
    /// Whether it has data that a table can show.
    bool hasRows() const { return data && !data->pictures; }
    bool has(const ParamSpec& param) const { return has(param.name); }
    void set(const Parameters::value_type& entry) { parameters[entry.first] = entry.second; }

    // By name, for files, --set and whatever works on any parameter.
    bool has(std::string_view name) const { return parameters.contains(name); }
    const Value& value(std::string_view name) const;
    double number(std::string_view name) const { return std::get<double>(value(name)); }

    bool operator==(const Scene& other) const;
};

}  // namespace credence
