#pragma once

#include "core/page/gestures.h"
#include "core/page/page_layout.h"
#include "ui/web/bridge/page_views.h"

namespace credence {

struct PlotArea {
    Size visible;
    bool scrolls = false;  ///< Whether the panels stand in a column, which can be taller than what is visible.
};

/// Without anything to point at or drag.
void paintOnPaper(const Panel& panel, Size size, const PlotStyle& style);

/// A report's panels on the page, each with its gestures.
class Plots {
public:
    struct Plot {
        explicit Plot(GestureListener& listener) : gestures(shown, listener) {}

        std::optional<ShownPanel> shown;
        PanelGestures gestures;
        Rect area;
        bool focused = false;
        int revision = 0;  ///< Rises whenever it must be painted again.
    };

    explicit Plots(GestureListener& listener) : listener_(listener) {}

    /// No drag carries over to another lab.
    void arrange(const std::string& lab, const std::shared_ptr<const Report>& report, PlotArea area, const Theme& theme,
                 double emphasis);
    /// Whether the last view was of that lab.
    bool areOf(const std::string& lab) const { return lab == lab_; }
    /// Their places, words and layers.
    std::vector<web::Panel> view() const;
    /// Null if it is no longer shown.
    Plot* find(const std::string& name) { return plots_.contains(name) ? &plots_.at(name) : nullptr; }

    /// A pointer's or a key's event on a plot. The reply has the cursor, and whether a finger there grabs something or
    /// a menu is asked for.
    Json gesture(Plot& plot, const Json& event);
    void setLitDraw(int draw);
    void setLitMark(const std::string& mark);

    void paint(const Plot& plot) const;
    /// As an export shows it, at that size.
    static void paintFigure(const Plot& plot, Size size, double scale);

private:
    GestureListener& listener_;
    std::string lab_;
    std::map<std::string, Plot> plots_;
    std::vector<std::string> order_;
    int revision_ = 0;
    int litDraw_ = -1;
    std::string litMark_;
};

}  // namespace credence
