#pragma once

#include "core/base/random.h"
#include "core/page/canvas.h"
#include "core/page/hit_test.h"
#include "core/scene/edit.h"

namespace credence {

/// What the gestures on any panel mean. Plots only ask; whoever owns the scene decides.
class GestureListener {
public:
    virtual ~GestureListener() = default;

    virtual void dragStarted() = 0;
    virtual void dragFinished() = 0;
    /// Edits in quick succession with the same `series` are one undo step.
    virtual void editWanted(const Edit& edit, const std::string& series) = 0;
    /// A piece of a stroke, in the panel's coordinates.
    virtual void sketched(Point from, Point to) = 0;
    /// An arrow key on a plot that takes a sketch.
    virtual void sketchNudged(Point /*steps*/) {}
    /// The words of the legend entry that the pointer is on or the keyboard asks about; empty for none.
    virtual void legendPointedAt(const std::string& /*words*/) {}
    /// −1 for none.
    virtual void drawPointedAt(int draw) = 0;
};

/// What moving a handle to a place in its panel's coordinates asks for.
Edit handleMoved(const Handle& handle, Point to);

/// A panel as it stands on the screen.
struct ShownPanel {
    /// In the same frame as `before`, the legend keeps its rows, so that the plot stays put.
    static ShownPanel after(const std::optional<ShownPanel>& before, std::shared_ptr<const Panel> panel,
                            const PlotStyle& style, Size size);

    /// Whether the axes and the legend are alike; and whether all the rest is too.
    bool hasBackdropOf(const ShownPanel& other) const;
    bool looksLike(const ShownPanel& other) const;

    std::shared_ptr<const Panel> panel;
    PlotStyle style;
    PanelLayout layout;
};

/// Turns the pointer and the keys on one panel into edits, as its bindings say. Positions are in its pixels.
class PanelGestures {
public:
    enum class Button { Primary, Middle, Secondary };
    enum class Cursor { Arrow, OpenHand, ClosedHand, Sideways, Move, Link, Cross };

    /// `shown` holds a panel by the first gesture, and may change under a drag.
    PanelGestures(const std::optional<ShownPanel>& shown, GestureListener& listener)
        : shown_(shown), listener_(listener) {}

    /// `sprays` is for Shift. True if the press asks for the panel's menu.
    bool press(Point position, Button button, bool sprays);
    void move(Point position);
    void finishDrag();
    /// False if it is only another press.
    bool doubleClick(Point position);
    void wheel(Point position, double notches);
    void leave();

    /// While it is on, any drag pans.
    void holdToPan(bool held) { pans_ = held; }
    /// Moves the keyboard's handle by fiftieths of the plot's height.
    void nudgeHandle(Point steps);
    void chooseNextHandle() { ++keyboardHandle_; }
    std::size_t keyboardHandle() const { return keyboardHandle_ % std::max<std::size_t>(1, panel().handles.size()); }
    /// Points at the legend's entries in turn.
    void chooseNextEntry();
    void zoom(bool inwards);
    /// False if no point is under the pointer.
    bool removeHoveredPoint();

    /// The editable point under the pointer, unless a drag is under way.
    std::optional<Point> hoveredPoint() const;
    Cursor cursor() const;
    /// Whether a finger that lands here takes hold of something, and so must not scroll the page.
    bool grabsAt(Point position) const;
    /// Whether a finger that moves sideways from here drags a handle. Up and down, it scrolls.
    bool slidesAt(Point position) const { return hitAt(position).kind == Hit::Kind::Handle; }
    /// How far from a point or a handle still counts as on it, in pixels. A finger needs more than a mouse.
    void setReach(double reach) { reach_ = reach; }
    /// What belongs on the screen alone: grips, and the ring about a point. `focused` marks the keyboard's handle.
    void paintGrips(Canvas& canvas, bool focused) const;

private:
    /// Follows the pointer until the button is released.
    using Drag = std::function<void(Point)>;

    const Panel& panel() const { return *shown_->panel; }
    const PlotMap& map() const { return shown_->layout.map; }
    Hit hitAt(Point position) const { return hitTest(panel(), shown_->layout, position, reach_ * shown_->style.scale); }
    Hit hovered() const { return pointer_ && !drag_ ? hitAt(*pointer_) : Hit{}; }
    /// The panel's coordinates at a pixel, kept within the axes and rounded to what a pixel can mean.
    Point valueAt(Point position) const;
    /// As a data row holds them.
    Point rowAt(Point position) const;

    Drag dragFor(Point start, const Hit& hit, bool sprays);
    Drag pointDrag(int row, Point offset);
    /// Adds a point at `start`, and then more along the way, each off by about `scatter` pixels.
    Drag sprayDrag(Point start, double scatter);
    Drag panDrag(Point start);
    void zoomAxis(std::optional<Interval> Zoom::* which, const Axis& axis, Interval fractions);

    const std::optional<ShownPanel>& shown_;
    GestureListener& listener_;
    Drag drag_;
    Hit held_;                      // by the drag
    std::optional<Point> pointer_;  // what lies under it is asked anew each time, since the panel may have changed
    double reach_ = 8;
    bool pans_ = false;
    bool panning_ = false;
    std::size_t keyboardHandle_ = 0;
    std::size_t keyboardEntry_ = 0;
    RandomStream spray_{0, "spray"};
};

}  // namespace credence
