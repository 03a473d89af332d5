#include "core/labs/common/gallery.h"

namespace credence {

Panel gallery(Panel panel, const std::vector<Exhibit>& exhibits) {
    constexpr int columns = galleryPlaces / 2;
    constexpr double pitch = 1.35;
    panel.x.range = {0, columns};
    panel.y.range = {-2 * pitch, 0};
    panel.hasAxes = false;
    panel.square = true;
    panel.aspect = panel.x.range.span() / panel.y.range.span();
    for (int i = 0; i < std::ssize(exhibits); ++i) {
        const auto [row, column] = std::div(i, columns);
        const double top = -row * pitch;
        panel.marks.push_back(
            {"pictures", "", Role::Data, Picture{around(column + 0.5, 0.46), {top - 0.92, top}, exhibits[i].pixels}});
        panel.marks.push_back({"captions", "", exhibits[i].wrong ? Role::Approximation : Role::Data,
                               Label{.x = column + 0.5, .y = top - 1.1, .text = exhibits[i].caption, .centred = true}});
    }
    return panel;
}

}  // namespace credence
