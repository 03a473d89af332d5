#include "core/course/sketch.h"

namespace credence {

namespace {

constexpr int sketchPlaces = 161;

template <typename Shape>
const Shape* findShape(const Panel& panel, Part part) {
    const auto mark = std::ranges::find(panel.marks, part, &Mark::part);
    return mark == panel.marks.end() ? nullptr : std::get_if<Shape>(&mark->shape);
}

/// NaN beyond the ends.
double heightAt(const Numbers& x, const Numbers& y, double place) {
    if (x.size() < 2 || place < x.front() || place > x.back()) {
        return NAN;
    }
    const auto right = std::max<std::ptrdiff_t>(1, std::ranges::lower_bound(x, place) - x.begin());
    return std::lerp(y[right - 1], y[right], Interval{x[right - 1], x[right]}.fractionOf(place));
}

}  // namespace

bool Sketch::suits(const Panel& panel) {
    return findShape<Curve>(panel, Part::Mean) != nullptr && findShape<Band>(panel, Part::BandForF) != nullptr;
}

Sketch::Sketch(Interval x) : x_(evenGrid(x, sketchPlaces)), mean_(sketchPlaces, NAN), edge_(sketchPlaces, NAN) {}

void Sketch::draw(Pen pen, Point from, Point to) {
    const auto placeOf = [&](double x) {
        return std::lround(std::clamp(Interval{x_.front(), x_.back()}.fractionOf(x), 0.0, 1.0) * (sketchPlaces - 1));
    };
    const auto first = placeOf(from.x);
    const auto last = placeOf(to.x);
    for (auto i = std::min(first, last); i <= std::max(first, last); ++i) {
        (pen == Pen::Mean ? mean_ : edge_)[i] =
            first == last ? to.y
                          : std::lerp(from.y, to.y, static_cast<double>(i - first) / static_cast<double>(last - first));
    }
}

double Sketch::coverage() const {
    return static_cast<double>(std::ranges::count_if(mean_, [](double y) { return !std::isnan(y); })) / sketchPlaces;
}

std::vector<Mark> Sketch::marks() const {
    Numbers mirrored(sketchPlaces);
    for (int i = 0; i < sketchPlaces; ++i) {
        mirrored[i] = 2 * mean_[i] - edge_[i];
    }
    return {{"sketch", "Your sketch", Role::Approximation, Curve{x_, mean_}},
            {"sketch", "", Role::Approximation, Curve{x_, edge_, Stroke::Thin}},
            {"sketch", "", Role::Approximation, Curve{x_, mirrored, Stroke::Thin}}};
}

std::optional<Sketch::Verdict> Sketch::against(const Panel& panel) const {
    if (!suits(panel)) {
        return std::nullopt;
    }
    const Curve& mean = *findShape<Curve>(panel, Part::Mean);
    const Band& band = *findShape<Band>(panel, Part::BandForF);
    Verdict verdict;
    int count = 0;
    double drawnWidth = 0;
    double trueWidth = 0;
    for (int i = 0; i < sketchPlaces; ++i) {
        const double miss = mean_[i] - heightAt(mean.x, mean.y, x_[i]);
        if (std::isnan(miss)) {
            continue;
        }
        const Interval allowed{heightAt(band.x, band.low, x_[i]), heightAt(band.x, band.high, x_[i])};
        ++count;
        verdict.miss += miss * miss;
        verdict.inside += allowed.contains(mean_[i]) ? 1 : 0;
        if (!std::isnan(edge_[i])) {
            drawnWidth += 2 * std::abs(edge_[i] - mean_[i]);
            trueWidth += allowed.span();
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    return Verdict{std::sqrt(verdict.miss / count), verdict.inside / count,
                   trueWidth > 0 ? std::optional(drawnWidth / trueWidth) : std::nullopt};
}

}  // namespace credence
