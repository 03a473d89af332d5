#include "core/page/gestures.h"

namespace credence {
namespace {

constexpr auto handleSeries = "handle";
constexpr auto zoomSeries = "zoom";

double roundedAt(const Axis& axis, double fraction) {
    const double value = axis.at(std::clamp(fraction, 0.0, 1.0));
    if (axis.logarithmic) {
        return value;
    }
    const double unit = std::pow(10.0, std::floor(std::log10(axis.range.span() / 1000)));
    return axis.range.clamp(roundToDigits(std::round(value / unit) * unit, 15));
}

}  // namespace

Edit handleMoved(const Handle& handle, Point to) {
    Parameters values;
    for (const auto& [link, coordinate] : {std::pair{&handle.across, to.x}, {&handle.up, to.y}}) {
        if (!link->parameter.empty()) {
            values[link->parameter] = link->valueAt(coordinate);
        }
    }
    return values.empty() ? Edit(DragHandle{handle.name, handle.context, to}) : SetParameters{values};
}

Point PanelGestures::valueAt(Point position) const {
    return {roundedAt(map().x, map().fractionX(position.x)), roundedAt(map().y, map().fractionY(position.y))};
}

Point PanelGestures::rowAt(Point position) const {
    const Point value = valueAt(position);
    return panel().data.kind == DataBinding::Kind::Rug ? Point{0, value.x} : value;
}

bool PanelGestures::press(Point position, Button button, bool sprays) {
    if (drag_) {
        return false;
    }
    pointer_ = position;
    const Hit hit = held_ = hovered();
    if (button == Button::Secondary) {
        return !removeHoveredPoint();
    }
    if (button == Button::Primary && hit.kind == Hit::Kind::Legend) {
        const LegendEntry entry = shown_->layout.legend[hit.index];
        listener_.editWanted(ToggleLayer{panel().slot(), entry.layer}, {});
        listener_.legendPointedAt(entry.text);
        return false;
    }
    listener_.dragStarted();
    panning_ = button == Button::Middle || pans_;
    drag_ = panning_ ? panDrag(position) : dragFor(position, hit, sprays);
    if (!drag_) {
        listener_.dragFinished();
    }
    return false;
}

PanelGestures::Drag PanelGestures::dragFor(Point start, const Hit& hit, bool sprays) {
    const DataBinding data = panel().data;
    if (data.kind == DataBinding::Kind::Sketch) {
        return [this, last = valueAt(start)](Point position) mutable {
            listener_.sketched(std::exchange(last, valueAt(position)), valueAt(position));
        };
    }
    const bool edits = data.kind != DataBinding::Kind::None;
    const bool scribbles = data.kind == DataBinding::Kind::Scribble;
    if (edits && (scribbles || sprays) && map().area.contains(start)) {
        return sprayDrag(start, scribbles ? 0 : 12);
    }
    if (hit.kind == Hit::Kind::DataPoint) {
        return pointDrag(hit.index, hit.centre - start);
    }
    if (hit.kind == Hit::Kind::Handle) {
        const Handle handle = panel().handles[hit.index];
        const Drag follow = [this, handle, offset = hit.centre - start](Point position) {
            listener_.editWanted(handleMoved(handle, valueAt(position + offset)), handleSeries);
        };
        if (handle.reach == Handle::Reach::Anywhere) {
            follow(start);
        }
        return follow;
    }
    if (hit.kind != Hit::Kind::Plot || !edits) {
        return {};
    }
    if (data.kind == DataBinding::Kind::Spray) {
        return sprayDrag(start, 12);
    }
    listener_.editWanted(AddPoints{{rowAt(start)}}, {});
    return pointDrag(data.nextRow, {});
}

PanelGestures::Drag PanelGestures::pointDrag(int row, Point offset) {
    return [this, row, offset](Point position) {
        listener_.editWanted(MovePoint{static_cast<std::size_t>(row), rowAt(position + offset)}, {});
    };
}

PanelGestures::Drag PanelGestures::sprayDrag(Point start, double scatter) {
    const auto add = [this](Point position, double spread) {
        const Point offset = spread * shown_->style.scale * Point{spray_.normal(), spray_.normal()};
        listener_.editWanted(AddPoints{{rowAt(position + offset)}}, {});
    };
    add(start, 0);
    return [this, add, scatter, last = start](Point position) mutable {
        if (distanceBetween(last, position) >= 7 * shown_->style.scale && map().area.contains(position)) {
            last = position;
            add(position, scatter);
        }
    };
}

PanelGestures::Drag PanelGestures::panDrag(Point start) {
    return [this, start, first = map()](Point position) {
        const double across = first.fractionX(start.x) - first.fractionX(position.x);
        const double up = first.fractionY(start.y) - first.fractionY(position.y);
        zoomAxis(&Zoom::x, first.x, {across, 1 + across});
        zoomAxis(&Zoom::y, first.y, {up, 1 + up});
    };
}

void PanelGestures::zoomAxis(std::optional<Interval> Zoom::* which, const Axis& axis, Interval fractions) {
    const Interval range{axis.at(fractions.low), axis.at(fractions.high)};
    const bool withinLimits =
        std::max(-range.low, range.high) <= largestValue && (!axis.logarithmic || range.low > 1 / largestValue);
    if (panel().hasAxes && range.drawable() && withinLimits) {
        listener_.editWanted(ZoomAxis{panel().zoomKey(), which, range}, zoomSeries);
    }
}

void PanelGestures::move(Point position) {
    if (drag_) {
        return drag_(position);
    }
    pointer_ = position;
    const Hit hit = hovered();
    listener_.legendPointedAt(hit.kind == Hit::Kind::Legend ? shown_->layout.legend[hit.index].text : "");
    listener_.drawPointedAt(hit.kind == Hit::Kind::Plot ? drawAt(panel(), map(), position, 6 * shown_->style.scale)
                                                        : -1);
}

void PanelGestures::finishDrag() {
    panning_ = false;
    if (std::exchange(drag_, {})) {
        listener_.dragFinished();
    }
}

bool PanelGestures::doubleClick(Point position) {
    const Hit::Kind kind = hitAt(position).kind;
    if (kind == Hit::Kind::Heading) {
        listener_.editWanted(ToggleFocus{panel().slot()}, {});
    } else if (kind == Hit::Kind::XAxis) {
        listener_.editWanted(ZoomAxis{panel().zoomKey(), &Zoom::x}, zoomSeries);
    } else if (kind == Hit::Kind::YAxis) {
        // Other panels fit themselves; the data's frame does not, so that it stays put while the model changes.
        const bool fixed = panel().data.kind == DataBinding::Kind::Plane;
        listener_.editWanted(
            ZoomAxis{panel().zoomKey(), &Zoom::y, fixed ? std::optional(contentHeights(panel())) : std::nullopt},
            zoomSeries);
    }
    return kind == Hit::Kind::Heading || kind == Hit::Kind::XAxis || kind == Hit::Kind::YAxis;
}

void PanelGestures::wheel(Point position, double notches) {
    const PlotMap first = map();
    const Hit::Kind kind = hitAt(position).kind;
    const double factor = std::pow(0.85, notches);
    const auto about = [&](double fraction) {
        return Interval{fraction * (1 - factor), fraction + (1 - fraction) * factor};
    };
    if (kind != Hit::Kind::YAxis) {
        zoomAxis(&Zoom::x, first.x, about(first.fractionX(position.x)));
    }
    if (kind != Hit::Kind::XAxis) {
        zoomAxis(&Zoom::y, first.y, about(first.fractionY(position.y)));
    }
}

void PanelGestures::leave() {
    pointer_.reset();
    listener_.drawPointedAt(-1);
}

void PanelGestures::chooseNextEntry() {
    const std::vector<LegendEntry> entries =
        filtered(shown_->layout.legend, [](const LegendEntry& entry) { return !entry.withheld; });
    listener_.legendPointedAt(entries.empty() ? "" : entries[keyboardEntry_++ % entries.size()].text);
}

void PanelGestures::nudgeHandle(Point steps) {
    if (panel().data.kind == DataBinding::Kind::Sketch) {
        return listener_.sketchNudged(steps);
    }
    if (panel().handles.empty()) {
        return;
    }
    const Handle& handle = panel().handles[keyboardHandle()];
    const Point to = valueAt(map().pixel(handle.x, handle.y) + map().area.height / 50 * steps);
    listener_.editWanted(handleMoved(handle, to), handleSeries);
}

void PanelGestures::zoom(bool inwards) {
    const PlotMap first = map();
    const Interval fractions = Interval{}.padded(inwards ? -0.1 : 0.125);
    zoomAxis(&Zoom::x, first.x, fractions);
    zoomAxis(&Zoom::y, first.y, fractions);
}

bool PanelGestures::removeHoveredPoint() {
    if (!hoveredPoint()) {
        return false;
    }
    listener_.editWanted(RemovePoints{{static_cast<std::size_t>(hovered().index)}}, {});
    pointer_.reset();  // the panel still shows the rows by their old numbers
    return true;
}

std::optional<Point> PanelGestures::hoveredPoint() const {
    const Hit hit = hovered();
    return hit.kind == Hit::Kind::DataPoint ? std::optional(hit.centre) : std::nullopt;
}

PanelGestures::Cursor PanelGestures::cursor() const {
    const Hit hit = drag_ ? held_ : hovered();
    if (pans_ || panning_ || hit.kind == Hit::Kind::DataPoint) {
        return panning_ ? Cursor::ClosedHand : Cursor::OpenHand;
    }
    if (hit.kind == Hit::Kind::Handle && hit.index < std::ssize(panel().handles)) {
        if (panel().handles[hit.index].isPen) {
            return Cursor::Cross;
        }
        return panel().handles[hit.index].reach == Handle::Reach::Line ? Cursor::Sideways : Cursor::Move;
    }
    if (hit.kind == Hit::Kind::Legend) {
        return Cursor::Link;
    }
    return hit.kind == Hit::Kind::Plot && panel().data.kind != DataBinding::Kind::None ? Cursor::Cross : Cursor::Arrow;
}

bool PanelGestures::grabsAt(Point position) const {
    using enum DataBinding::Kind;
    const Hit hit = hitAt(position);
    const bool draws = panel().data.kind == Sketch || panel().data.kind == Scribble || panel().data.kind == Spray;
    // A handle that is everywhere, or as tall as the plot, would leave no way to scroll.
    const bool handle = hit.kind == Hit::Kind::Handle &&
                        (panel().handles[hit.index].reach == Handle::Reach::Point || panel().handles[hit.index].isPen);
    return hit.kind == Hit::Kind::DataPoint || handle || (draws && map().area.contains(position));
}

}  // namespace credence
