#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>

#include "core/scene/dataset.h"

namespace credence {

/// Ranges that override a panel's own.
struct Zoom {
    std::optional<Interval> x;
    std::optional<Interval> y;

    bool operator==(const Zoom&) const = default;
};

/// How the user looks at a fit.
struct View {
    std::map<std::string, Zoom> zooms;   ///< By panel.
    std::map<std::string, bool> panels;  ///< Panels shown or hidden against the lab's default.
    std::set<std::string> hiddenLayers;  ///< As "panel/layer".
    std::string focus;                   ///< The panel that fills the page, if any.
    double phase = 0;                    ///< How far the draws have drifted.

    bool operator==(const View&) const = default;
};

/// Everything needed to get the same picture. Copies are cheap, because they share the data.
struct Scene {
    std::string lab;
    Parameters parameters;
    std::shared_ptr<const Dataset> data;  ///< Null in a lab without data.
    View view;
    std::shared_ptr<const Scene> pinned;  ///< Drawn as a ghost.

    bool has(std::string_view name) const { return parameters.contains(name); }
    const Value& value(std::string_view name) const;
    double number(std::string_view name) const { return std::get<double>(value(name)); }
    int integer(std::string_view name) const { return static_cast<int>(number(name)); }
    bool flag(std::string_view name) const { return std::get<bool>(value(name)); }
    const std::string& text(std::string_view name) const { return std::get<std::string>(value(name)); }
    const Numbers& list(std::string_view name) const { return std::get<Numbers>(value(name)); }
    std::uint64_t seed() const { return static_cast<std::uint64_t>(number("seed")); }

    /// For declaring parameters, when the scene may still lack the ones that they depend on.
    template <typename T>
    T valueOr(std::string_view name, const T& fallback) const {
        return has(name) ? std::get<T>(value(name)) : fallback;
    }

    bool operator==(const Scene& other) const;
};

}  // namespace credence
