#pragma once

#include "core/live/views.h"
#include "core/page/geometry.h"

namespace credence {

/// The columns beside the plots, in order of their claim to room.
enum class Pane { Editor, Controls, Table, Navigator };

/// Decides which panes show. Those that do not fit fold away, and come back when there is room. The pane that was
/// opened last always shows.
class PaneLayout {
public:
    /// What depends on the front end.
    struct Shape {
        std::array<double, 4> widths;  ///< In the order of Pane; 0 for one that opens over the page.
        bool fitsPhones = false;       ///< Whether it has a single column, and a navigator that floats.
    };

    /// What the layout must make room for.
    struct Content {
        bool isLab = true;
        bool isPresenting = false;
        bool hasControls = true;
        bool controlsSuitStrip = false;
        bool hasTable = true;
        bool hasNavigator = true;
    };

    explicit PaneLayout(Shape shape) : shape_(shape) {}

    void resize(Size size) { size_ = size; }
    void setEditorWidth(double width);
    void open(Pane pane);
    void close(Pane pane);
    /// A floating navigator goes away, and comes back if the page becomes wide enough for it.
    void putAwayFloatingNavigator();
    /// Whether it is wanted and has room. Its content may still stand elsewhere, as the controls do in a strip.
    bool isOpen(Pane pane, const Content& content) const { return openPanes(content).contains(pane); }
    LayoutView view(const Content& content) const;

private:
    bool isSingleColumn(const Content& content) const;
    bool navigatorFloats() const;
    double widthOf(Pane pane, const Content& content) const;
    std::set<Pane> openPanes(const Content& content) const;

    Shape shape_;
    Size size_{1600, 900};
    std::set<Pane> wanted_{Pane::Controls, Pane::Navigator};
    std::optional<Pane> newest_;
};

}  // namespace credence
