#include "core/course/sketch.h"

#include "core/base/calendar.h"

namespace credence {

namespace {

constexpr int sketchPlaces = 161;
constexpr int knotSpacing = 20;
constexpr int judgedParts = 5;
/// Of the panel's height: a hand cannot draw more exactly.
constexpr double slackShare = 0.03;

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

/// Joins neighbouring parts with the same sign into one sentence, which `pattern` makes of a word and two places.
void describeRuns(std::vector<std::string>& sentences, const std::array<int, judgedParts>& signs, const Axis& axis,
                  const char* pattern, const char* above, const char* below) {
    const auto placeOf = [&](int edge) {
        return (axis.dates ? formatDate : formatToResolution)(axis.range.at(1.0 * edge / judgedParts),
                                                              axis.range.span() / 20);
    };
    for (int from = 0, to = 1; to <= judgedParts; ++to) {
        if (to < judgedParts && signs.at(to) == signs.at(from)) {
            continue;
        }
        if (signs.at(from) != 0) {
            sentences.push_back(
                fmt::format(fmt::runtime(pattern), signs.at(from) > 0 ? above : below, placeOf(from), placeOf(to)));
        }
        from = to;
    }
}

/// The mean's height or the band's half-width at one place, as it is and as it was drawn.
struct ShapeSample {
    double truth;
    double drawn;
};

/// The averages over the third of the places where the truth is lowest, and over the third where it is highest.
std::pair<ShapeSample, ShapeSample> lowestAndHighestThirds(std::vector<ShapeSample> samples) {
    std::ranges::stable_sort(samples, {}, &ShapeSample::truth);
    const std::size_t third = samples.size() / 3;
    const auto averageOf = [&](std::span<const ShapeSample> part) {
        ShapeSample average{0, 0};
        for (const ShapeSample& sample : part) {
            average.truth += sample.truth / static_cast<double>(third);
            average.drawn += sample.drawn / static_cast<double>(third);
        }
        return average;
    };
    return {averageOf(std::span(samples).first(third)), averageOf(std::span(samples).last(third))};
}

/// A sketch must show this share of a change that the truth clearly has.
constexpr double leastShareOfChange = 0.25;

/// `slack` is the height that nobody can draw to.
bool missesWidening(const std::vector<ShapeSample>& halfWidths, double slack) {
    constexpr double clearRatio = 1.3;
    const auto [narrow, wide] = lowestAndHighestThirds(halfWidths);
    const double trueChange = std::log((wide.truth + slack) / (narrow.truth + slack));
    const double drawnChange = std::log((wide.drawn + slack) / (narrow.drawn + slack));
    return trueChange > std::log(clearRatio) && drawnChange < leastShareOfChange * trueChange;
}

bool missesRise(const std::vector<ShapeSample>& heights, double slack) {
    constexpr double clearSlacks = 4;
    const auto [low, high] = lowestAndHighestThirds(heights);
    const double trueChange = high.truth - low.truth;
    return trueChange > clearSlacks * slack && high.drawn - low.drawn < leastShareOfChange * trueChange;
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
    std::vector<Mark> marks{{"sketch", "Your sketch", Role::Approximation, Curve{x_, mean_}},
                            {"sketch", "", Role::Approximation, Curve{x_, edge_, Stroke::Thin}},
                            {"sketch", "", Role::Approximation, Curve{x_, mirrored, Stroke::Thin}}};
    if (knot_ >= 0) {
        marks.push_back({"sketch", "", Role::Approximation, Points{{x_[knot_]}, {mean_[knot_]}, Glyph::Ring}});
    }
    return marks;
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

void Sketch::nudge(Pen pen, Point steps, Interval heights) {
    knot_ = knot_ < 0 ? 0 : std::clamp(knot_ + knotSpacing * static_cast<int>(steps.x), 0, sketchPlaces - 1);
    for (int i = 0; i < sketchPlaces; ++i) {
        mean_[i] = std::isnan(mean_[i]) ? heights.centre() : mean_[i];
        double reach = std::isnan(edge_[i]) && pen == Pen::Band ? heights.span() / 20 : std::abs(edge_[i] - mean_[i]);
        // The change fades to nothing at the neighbouring places.
        const double rise =
            -steps.y * heights.span() / 40 * std::max(0.0, 1 - std::abs(i - knot_) / static_cast<double>(knotSpacing));
        (pen == Pen::Mean ? mean_[i] : reach) += rise;
        edge_[i] = mean_[i] + (reach < 0 ? 0 : reach);
    }
}

std::string Sketch::placeInWords() const {
    if (knot_ < 0) {
        return "";
    }
    const double reach = std::abs(edge_[knot_] - mean_[knot_]);
    return fmt::format("At {}: {}{}.", formatToResolution(x_[knot_], x_[2] - x_[0]), formatNumber(mean_[knot_]),
                       std::isnan(reach) ? "" : " ± " + formatNumber(reach, 2));
}

Json Sketch::strokes() const {
    Json all = Json::object();
    for (const auto& [name, heights] : {std::pair{"mean", &mean_}, {"band", &edge_}}) {
        Json& lines = all[name] = Json::array();
        for (int i = 0; i < sketchPlaces; ++i) {
            if (std::isnan((*heights)[i])) {
                continue;
            }
            if (i == 0 || std::isnan((*heights)[i - 1])) {
                lines.push_back(Json::array());
            }
            lines.back().push_back({roundToDigits(x_[i], 10), roundToDigits((*heights)[i], 8)});
        }
    }
    return all;
}

Sketch Sketch::fromStrokes(Interval x, const Json& strokes) {
    Sketch sketch(x);
    try {
        for (const auto& [name, pen] : {std::pair{"mean", Pen::Mean}, {"band", Pen::Band}}) {
            for (const Json& line : strokes.at(name)) {
                Point last{line.at(0).at(0), line.at(0).at(1)};
                for (const Json& place : line) {
                    const Point next{place.at(0), place.at(1)};
                    sketch.draw(pen, std::exchange(last, next), next);
                }
            }
        }
    } catch (const Json::exception&) {
        throw InputError("The answer must be a sketch of the mean and the band.");
    }
    return sketch;
}

std::vector<std::string> Sketch::faults(const Panel& panel, double leeway) const {
    refuseIf(!suits(panel), "The main panel has no mean and band to sketch.");
    const Curve& mean = *findShape<Curve>(panel, Part::Mean);
    const Band& band = *findShape<Band>(panel, Part::BandForF);
    const Interval view = panel.y.range;
    const double slack = slackShare * view.span();
    struct Sums {
        double count = 0;
        double miss = 0;
        double size = 0;
        double drawn = 0;
        double reach = 0;
    };
    std::array<Sums, judgedParts> parts;
    for (int i = 0; i < sketchPlaces; ++i) {
        // Nobody can draw beyond the panel, so both are judged as far as they show.
        const auto shown = [&](double centre, double reach) {
            return (view.clamp(centre + reach) - view.clamp(centre - reach)) / 2;
        };
        const double centre = heightAt(mean.x, mean.y, x_[i]);
        const double miss = mean_[i] - view.clamp(centre);
        if (!std::isnan(miss + edge_[i])) {
            Sums& sums = parts.at(i * judgedParts / sketchPlaces);
            sums = {sums.count + 1, sums.miss + miss, sums.size + std::abs(miss),
                    sums.drawn + shown(mean_[i], std::abs(edge_[i] - mean_[i])),
                    sums.reach + shown(centre, heightAt(band.x, band.high, x_[i]) - centre)};
        }
    }
    if (std::ranges::any_of(parts, [](const Sums& sums) { return sums.count < 0.4 * sketchPlaces / judgedParts; })) {
        return {"Draw both the mean and the band across the whole plot."};
    }
    std::array<int, judgedParts> places{};
    std::array<int, judgedParts> widths{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Sums& sums = parts.at(i);
        const double least = sums.count * slack / 2;
        const double doublings = std::log2((sums.drawn + least) / (sums.reach + least));
        places.at(i) = sums.size > leeway * (sums.reach / 2 + sums.count * slack) ? (sums.miss > 0 ? 1 : -1) : 0;
        widths.at(i) = std::abs(doublings) > leeway ? (doublings > 0 ? 1 : -1) : 0;
    }
    std::vector<std::string> sentences;
    describeRuns(sentences, places, panel.x, "The mean is too {} from {} to {}.", "high", "low");
    describeRuns(sentences, widths, panel.x, "The band is too {} from {} to {}.", "wide", "narrow");
    return sentences.empty() ? faultsOfShape(panel) : sentences;
}

std::vector<std::string> Sketch::faultsOfShape(const Panel& panel) const {
    const Curve& mean = *findShape<Curve>(panel, Part::Mean);
    const Band& band = *findShape<Band>(panel, Part::BandForF);
    const Interval view = panel.y.range;
    std::vector<ShapeSample> heights;
    std::vector<ShapeSample> halfWidths;
    for (int i = 0; i < sketchPlaces; ++i) {
        const double centre = heightAt(mean.x, mean.y, x_[i]);
        const double halfWidth = heightAt(band.x, band.high, x_[i]) - centre;
        if (std::isnan(halfWidth + mean_[i] + edge_[i]) || !view.contains(centre)) {
            continue;
        }
        const double mostDrawable = std::max(view.high - centre, centre - view.low);
        heights.push_back({centre, mean_[i]});
        halfWidths.push_back({std::min(halfWidth, mostDrawable), std::abs(edge_[i] - mean_[i])});
    }
    const double slack = slackShare * view.span();
    std::vector<std::string> sentences;
    if (missesRise(heights, slack)) {
        sentences.emplace_back("The mean has the wrong shape: it should rise and fall with the data.");
    }
    if (missesWidening(halfWidths, slack)) {
        sentences.emplace_back(
            "The band has the wrong shape: it should be narrower where the data determine f, and wider elsewhere.");
    }
    return sentences;
}

}  // namespace credence
