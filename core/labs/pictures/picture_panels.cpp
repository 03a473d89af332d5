#include "core/inference/networks/network_training.h"
#include "core/kit/image_methods.h"
#include "pictures_lab.h"

namespace credence::labs::pictures {
namespace {

/// In the raster's pixels. A stroke starts with a dot.
std::vector<std::array<Point, 2>> drawnLines(const Scene& scene) {
    const Numbers& strokes = scene[own::strokes];
    const PictureShape shape = setOf(scene).shape;
    const auto pointAt = [&](std::size_t i) {
        return Point{strokes[i] * shape.width, (1 - strokes[i + 1]) * shape.height};
    };
    std::vector<std::array<Point, 2>> lines;
    for (std::size_t i = 0; i + 1 < strokes.size(); i += 2) {
        if (strokes[i] >= 0) {
            lines.push_back({pointAt(i > 0 && strokes[i - 2] >= 0 ? i - 2 : i), pointAt(i)});
        }
    }
    return lines;
}

Panel inputPanel(const Scene& scene, const Raster& picture) {
    const PictureSet& set = setOf(scene);
    const bool replaced = !scene[own::replacement].empty();
    Panel panel = panels::picture.part("1").with(
        {.title = replaced ? "Your image" : "Labelled " + shortened(set.classes[set.labels[shownIndex(scene)]], 22),
         .readout = scene[param::dataset] == customData ? clinicalNote : "",
         .readoutIsCaution = true});
    panel = asDiagram(std::move(panel), {0, 1.0 * set.shape.width}, {0, 1.0 * set.shape.height});
    panel.add({"picture", "", Role::Data, Picture{panel.x.range, panel.y.range, picture.pixels()}});
    const Numbers& strokes = scene[own::strokes];
    const Point last = strokes.size() < 2 ? Point{0.5, 0.5} : Point{strokes[strokes.size() - 2], strokes.back()};
    Handle& pen = addPointerHandle(panel, "pen", {panel.x.at(last.x), panel.y.at(last.y)});
    pen.context = {{"before", {static_cast<double>(strokes.size())}}};
    pen.isPen = true;
    return panel;
}

/// In their own order; of many, the likeliest dozen.
std::vector<std::size_t> listedClasses(const ClassForecast& forecast) {
    std::vector<std::size_t> classes = ascendingOrder(toNumbers(-forecast.probabilities.row(0)));
    classes.resize(std::min<std::size_t>(classes.size(), 12));
    std::ranges::sort(classes);
    return classes;
}

Panel probabilityPanel(const Scene& scene, const ClassForecast& forecast, const std::vector<Matrix>& draws) {
    const std::vector<std::string>& names = setOf(scene).classes;
    const std::vector<std::size_t> classes = listedClasses(forecast);
    const Index guess = forecast.likeliest(0);
    Panel panel =
        panels::picture.part("2").with({.title = fmt::format("Predicted {}", shortened(names[guess], 22)),
                                        .readout = fmt::format("p = {:.2f}", forecast.probabilities(0, guess)),
                                        .x = {"Probability", {-0.03, 1.03}},
                                        .y = {"Class", {0.4 - static_cast<double>(classes.size()), 0.6}}});
    Points dots{.size = draws.size() > 8 ? 0.65 : 0.9};
    for (const std::size_t k : classes) {
        const double y = -static_cast<double>(panel.y.ticks.size());
        const double mean = forecast.probabilities(0, static_cast<Index>(k));
        // Names that are cut may come out alike.
        panel.y.ticks.push_back(
            {y, shortened(names[k]) == names[k] ? names[k] : fmt::format("{}. {}", k + 1, shortened(names[k]))});
        panel.add({"mean", "Mean", Role::Posterior, Region{{0, mean, mean, 0}, {y - 0.4, y - 0.4, y + 0.4, y + 0.4}}});
        for (std::size_t draw = 0; draw < draws.size(); ++draw) {
            addPoint(dots, draws[draw](0, static_cast<Index>(k)),
                     y + 0.6 * ((static_cast<double>(draw) + 0.5) / static_cast<double>(draws.size()) - 0.5));
        }
    }
    std::ranges::reverse(panel.y.ticks);
    panel.add({"draws", "Each sample", Role::Posterior, dots});
    return panel;
}

/// Values from `scale`'s low to its high, as black to white.
Pixels shadesOf(const Eigen::Ref<const VectorF>& values, PictureShape shape, Interval scale) {
    return pixelsFrom(
        transformed(values,
                    [&](float value) {
                        return static_cast<std::uint8_t>(std::lround(255 * Interval{}.clamp(scale.fractionOf(value))));
                    }),
        shape);
}

}  // namespace

Index shownIndex(const Scene& scene) {
    return testOrder(setOf(scene)).at(scene[own::picture] - 1);
}

Raster shownPicture(const Scene& scene) {
    const PictureSet& set = setOf(scene);
    const auto replacement = bytesOfHex(scene[own::replacement]).value_or(std::vector<std::uint8_t>());
    Raster picture(replacement.empty() ? set.picture(shownIndex(scene)) : std::span(replacement), set.shape);
    if (scene[own::invert]) {
        picture.invert();
    }
    picture.turn(scene[own::turn]);
    picture.draw(drawnLines(scene), std::max(0.5, set.shape.width / 28.0));
    picture.blur(scene[own::blur]);
    return picture;
}

std::vector<Panel> picturePanels(const Scene& scene, const Raster& picture, const ClassForecast& forecast,
                                 const std::vector<Matrix>& draws) {
    return {inputPanel(scene, picture), probabilityPanel(scene, forecast, draws)};
}

Parameters drawnOver(const Scene& scene, const DragHandle& drag) {
    Numbers strokes = scene[own::strokes];
    if (!strokes.empty() && static_cast<double>(strokes.size()) == drag.context.at("before").front()) {
        append(strokes, {-1, -1});
    }
    const PictureShape shape = setOf(scene).shape;
    append(strokes,
           {std::round(1000 * drag.to.x / shape.width) / 1000, std::round(1000 * drag.to.y / shape.height) / 1000});
    return {own::strokes(strokes)};
}

Panel filterPanel(const NetworkTraining& training, const Raster& picture) {
    const Architecture& architecture = training.problem().architecture;
    Panel panel = asDiagram(panels::filters.with({}), {0, 4}, {-4.2, 0});
    if (architecture.convolutions().empty()) {
        panel.add({"note", "", Role::Guide, Label{.x = 2, .y = -2, .text = "No convolutions", .centred = true}});
        return panel;
    }
    // Members order their filters differently, so their mean would be no filter at all.
    const bool members = training.method().traits.hasMembers;
    const VectorF weights = members ? VectorF(training.belief().draws.col(0)) : training.belief().mean();
    const Architecture::Layer layer = architecture.layers().front();
    const PictureShape shape = architecture.convolutions().front().from;
    Network first(Architecture({shape, {}, true}, {}, layer.outputs, Activation::Relu));
    const MatrixF maps = first.forward(weights.head(layer.size()), picture.inputs().cast<float>());
    const Index count = std::min<Index>(layer.outputs, 8);
    const std::string share = count < layer.outputs ? fmt::format("8 of {}", layer.outputs) : "";
    panel.readout = members ? "of member 1" : share;
    for (Index i = 0; i < count; ++i) {
        const VectorF filter = weights.segment(layer.indexOf(0, i), layer.inputs)
                                   .reshaped(layer.taps, shape.channels)
                                   .transpose()
                                   .reshaped();
        const Interval x = around(static_cast<double>(i % 4) + 0.5, 0.46);
        const double top = i < 4 ? 0 : -2.2;
        panel.add({"filters", "", Role::Data,
                   Picture{x,
                           {top - 0.92, top},
                           shadesOf(filter, {3, 3, shape.channels}, around(0, filter.cwiseAbs().maxCoeff() + 1e-20))}});
        panel.add({"maps", "", Role::Data,
                   Picture{x,
                           {top - 1.9, top - 0.98},
                           shadesOf(maps.col(i), {shape.width, shape.height},
                                    {0, std::max(1e-20F, maps.col(i).maxCoeff())})}});
    }
    return panel;
}

}  // namespace credence::labs::pictures
