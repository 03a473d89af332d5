#include "core/live/pane_layout.h"

namespace credence {
namespace {

constexpr double leastPlotsWidth = 440;
/// On a narrower screen, the navigator shows only when it is asked for.
constexpr double leastWidthForNavigator = 1500;
/// On a lower screen, the panels' switches move into the control column, and on a narrower one so does the summary.
constexpr double leastHeightForSwitches = 840;
constexpr double leastWidthForSummary = 1300;
/// A smaller screen is a phone's.
constexpr Size leastSizeForColumns{760, 440};

}  // namespace

void PaneLayout::setEditorWidth(double width) {
    constexpr double leastEditorWidth = 300;
    shape_.widths.at(static_cast<std::size_t>(Pane::Editor)) =
        std::max(leastEditorWidth, std::min(width, size_.width - leastPlotsWidth));
}

void PaneLayout::open(Pane pane) {
    wanted_.insert(pane);
    newest_ = pane;
}

void PaneLayout::close(Pane pane) {
    wanted_.erase(pane);
    newest_.reset();
}

void PaneLayout::putAwayFloatingNavigator() {
    if (navigatorFloats() && newest_ == Pane::Navigator) {
        newest_.reset();
    }
}

bool PaneLayout::isSingleColumn(const Content& content) const {
    const bool isSmall = size_.width < leastSizeForColumns.width || size_.height < leastSizeForColumns.height;
    return shape_.fitsPhones && isSmall && !content.isPresenting;
}

bool PaneLayout::navigatorFloats() const {
    return shape_.fitsPhones && size_.width < leastWidthForNavigator;
}

double PaneLayout::widthOf(Pane pane, const Content& content) const {
    const bool standsElsewhere = (pane == Pane::Controls && content.controlsSuitStrip) ||
                                 (pane == Pane::Navigator && navigatorFloats()) || isSingleColumn(content);
    return standsElsewhere ? 0 : shape_.widths.at(static_cast<std::size_t>(pane));
}

std::set<Pane> PaneLayout::openPanes(const Content& content) const {
    std::vector<Pane> claims(wanted_.begin(), wanted_.end());
    std::erase_if(claims, [&](Pane pane) {
        return (pane == Pane::Table && !content.hasTable) || (pane == Pane::Navigator && !content.hasNavigator) ||
               (pane != Pane::Controls && content.isPresenting);
    });
    std::ranges::stable_partition(claims, [&](Pane pane) { return pane == newest_; });

    std::set<Pane> open;
    double room = size_.width;
    for (const Pane pane : claims) {
        const double width = widthOf(pane, content);
        const bool fits = pane == Pane::Navigator
                              ? size_.width >= leastWidthForNavigator && room - width >= 2 * leastPlotsWidth
                              : width == 0 || room - width >= leastPlotsWidth;
        if (fits || pane == newest_) {
            open.insert(pane);
            room -= width;
        }
    }
    return open;
}

LayoutView PaneLayout::view(const Content& content) const {
    using Place = LayoutView::Place;
    const std::set<Pane> open = openPanes(content);
    const bool usesStrip = content.controlsSuitStrip && !isSingleColumn(content);
    LayoutView view{.isSingleColumn = isSingleColumn(content),
                    .showsNavigator = open.contains(Pane::Navigator),
                    .navigatorFloats = navigatorFloats(),
                    .showsEditor = open.contains(Pane::Editor),
                    .editorWidth = widthOf(Pane::Editor, content),
                    .showsTable = open.contains(Pane::Table),
                    .showsControlColumn = content.hasControls && !usesStrip && open.contains(Pane::Controls),
                    .showsControlStrip = content.hasControls && usesStrip};
    if (!content.isLab) {
        return view;
    }
    if (content.isPresenting) {
        view.summary = Place::AbovePlots;
        return view;
    }
    const bool isLow = view.showsControlColumn && !view.isSingleColumn && size_.height < leastHeightForSwitches;
    view.panelSwitches = isLow ? Place::InControlColumn : Place::AbovePlots;
    view.summary = isLow && size_.width < leastWidthForSummary ? Place::InControlColumn : Place::AbovePlots;
    return view;
}

}  // namespace credence
