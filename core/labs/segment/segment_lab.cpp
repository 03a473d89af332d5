#include "core/kit/image_methods.h"
#include "core/models/images/phantom.h"
#include "segment_task.h"

namespace credence::labs::segment {
namespace {

namespace panels {

const PanelSpec picture{"picture", "Masks", "The picture, with drawn outlines.", "Drawn masks",
                        "The picture, with the outline that each drawn network gives."};
const PanelSpec aleatoric{"aleatoric", "Aleatoric", "The mean entropy at each pixel.", "Aleatoric", ""};
const PanelSpec epistemic{"epistemic", "Epistemic", "The mutual information at each pixel.", "Epistemic", ""};
const PanelSpec dice{"dice", "Dice", "Dice against the share of pixels referred.", "Referring pixels",
                     "The overlap with the truth, as an expert corrects the least certain pixels."};

}  // namespace panels

const Numbers referredShares = evenGrid({0, 0.15}, 31);

class SegmentRun final : public TrainingRun {
public:
    explicit SegmentRun(const Scene& scene) : TrainingRun(trainSegmenters(scene)), classes_(segmentClasses(scene)) {}

    /// The other two methods' maps wait for a pause, so that a slider moves only the chosen one's.
    Stage stage(const Scene& scene) const override {
        if (!hasNetworks()) {
            return Stage::Done;
        }
        return !fits_.done()                                                    ? Stage::Fitting
               : isMapped(scene, 0) && isMapped(scene, 1) && isMapped(scene, 2) ? Stage::Done
                                                                                : Stage::Filling;
    }

    void step(const Scene& scene) override {
        if (!fits_.done()) {
            return fits_.advance();
        }
        for (Index method = 0; method < 3; ++method) {
            forecast(scene, method);
        }
    }

    Report present(const Scene& scene) const override {
        const Vector unknown = Vector::Constant(scan(scene).known.size(), NAN);
        const ClassForecast& map =
            hasNetworks() ? forecast(scene, chosenImageMethod(scene)) : ClassForecast{{}, unknown, unknown};
        const Interval entropies = entropyRange(classes_.size());
        Report report{
            .panels = {
                picturePanel(scene), mapPanel(scene, panels::aleatoric.with({}), Role::Noise, map.aleatoric, entropies),
                mapPanel(scene, panels::epistemic.with({}), Role::Posterior, map.epistemic(), {0, entropies.high / 2}),
                dicePanel(scene)}};
        if (isScored(scene)) {
            report.metrics.push_back({"Dice", dice(scene, chosenImageMethod(scene)).front(),
                                      "The overlap with the truth, with nothing referred.", 3});
        }
        return report;
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        if (!hasNetworks()) {
            return {};
        }
        const ClassForecast& map = forecast(scene, chosenImageMethod(scene));
        Vector labels(map.total.size());
        for (Index i = 0; i < labels.size(); ++i) {
            labels[i] = classes_.codes[map.likeliest(i)] + 1;
        }
        const auto asRows = [&](const Vector& values) {
            return toRows(
                values.reshaped(scan(scene).pixels.width, scan(scene).pixels.height()).transpose().colwise().reverse());
        };
        Results results{
            {"mask", asRows(labels)}, {"aleatoric", asRows(map.aleatoric)}, {"epistemic", asRows(map.epistemic())}};
        if (isScored(scene)) {
            results.insert(results.end(),
                           {{"referred", referredShares}, {"dice", dice(scene, chosenImageMethod(scene))}});
        }
        return results;
    }

    std::vector<std::string> notices() const override {
        return hasNetworks() ? fits_.notices()
                             : std::vector<std::string>{
                                   "Scribble on the picture with at least two classes, and training starts."};
    }

private:
    using Key = std::pair<int, double>;

    bool hasNetworks() const { return fits_.size() > 0; }

    const Scan& scan(const Scene& scene) const {
        return scan_(scene[own::artefact], [&] { return Scan(scene, classes_); });
    }
    Key keyOf(const Scene& scene) const { return {fits_.revision(), scene[own::artefact]}; }
    bool isMapped(const Scene& scene, Index method) const { return forecasts_.at(method).holds(keyOf(scene)); }
    bool isScored(const Scene& scene) const { return hasNetworks() && !scan(scene).scored.empty(); }

    const ClassForecast& forecast(const Scene& scene, Index method) const {
        return forecasts_.at(method)(keyOf(scene), [&] {
            return imageMethods()[method].forecast(fits_[method].model(), scan(scene).features).classes;
        });
    }

    Numbers dice(const Scene& scene, Index method) const {
        return diceAfterReferral(scene, scan(scene), forecast(scene, method), forecast(scene, method).total,
                                 referredShares);
    }

    Panel frame(const Scene& scene, Panel panel) const {
        const Pixels& pixels = scan(scene).pixels;
        return asDiagram(std::move(panel), {0, 1.0 * pixels.width}, {0, 1.0 * pixels.height()});
    }

    /// Its samples lie at the pixels' centres.
    Field fieldOf(const Scene& scene, const Vector& values = {}) const {
        const Pixels& pixels = scan(scene).pixels;
        return {{0.5, pixels.width - 0.5}, {0.5, pixels.height() - 0.5}, pixels.width, toNumbers(values)};
    }

    void addOutline(Panel& panel, const Scene& scene, Mark look, const Vector& chance, Stroke stroke) const {
        Curve outline = contoursOf(fieldOf(scene, chance), panel, {0.5});
        outline.stroke = stroke;
        look.shape = std::move(outline);
        panel.add(std::move(look));
    }

    Panel picturePanel(const Scene& scene) const {
        Panel panel = frame(scene, panels::picture.with({.readout = isPhantom(scene) ? syntheticImageNote : ""}));
        panel.add({"picture", "", Role::Data, Picture{panel.x.range, panel.y.range, scan(scene).pixels}});
        const Index method = chosenImageMethod(scene);
        if (hasNetworks() && !isPhantom(scene)) {
            addClassTints(panel, classes_, forecast(scene, method).probabilities, fieldOf(scene));
        }
        for (const Matrix& draw : hasNetworks()
                                      ? fits_[method].model().classes->draws(scan(scene).features, scene[own::draws])
                                      : std::vector<Matrix>{}) {
            for (Index k = 1; k < classes_.size(); ++k) {
                addOutline(panel, scene, {"draws", "Draws", Role::Posterior}, draw.col(k), Stroke::Thin);
            }
        }
        if (isPhantom(scene)) {
            addOutline(panel, scene, {"truth", "True outline", Role::Unseen}, scan(scene).known, Stroke::Thin);
        } else {
            panel.data = {.kind = DataBinding::Kind::Scribble, .nextRow = static_cast<int>(scene.data->size())};
            addClassPoints(panel, *scene.data, scene.data->size(), 1.2);
        }
        return panel;
    }

    Panel mapPanel(const Scene& scene, Panel panel, Role role, const Vector& values, Interval scale) const {
        panel.description = "One kind of uncertainty at each pixel, in nats.";
        panel.readout = "nats";
        panel = frame(scene, std::move(panel));
        Field field = fieldOf(scene, values);
        field.scale = scale;
        panel.add({panel.name, "", role, std::move(field)});
        return panel;
    }

    Panel dicePanel(const Scene& scene) const {
        Panel panel = panels::dice.with({.x = {"Share of pixels referred", {0, referredShares.back()}},
                                         .y = {isPhantom(scene) ? "Dice" : "Dice on spared scribbles"}});
        for (Index method = 0; method < 3; ++method) {
            const bool ready = isScored(scene) && isMapped(scene, method);
            panel.add(seriesLine(method, imageMethods()[method],
                                 ready ? Curve{referredShares, dice(scene, method)} : Curve{}));
        }
        panel.y.range = rangeOfCurves(panel, {0.88, 1});
        return framed(scene, std::move(panel));
    }

    ClassList classes_;
    mutable Memo<double, Scan> scan_;

    mutable std::array<Memo<Key, ClassForecast>, 3> forecasts_;
};

ParamSpecs parameters(const Scene& scene) {
    const bool phantom = isPhantom(scene);
    return paramList(dataParameters(scene), own::ambiguity.when(phantom), own::artefact.when(phantom),
                     brushParameter(scene).when(!phantom), imageMethodParameters(scene, false), own::draws,
                     param::seed);
}

void validate(const Scene& scene) {
    refuseIf(isPhantom(scene) && scene.data->size() > 0,
             "Scribbles need a picture of your own: open a PNG or JPEG first.");
    checkFits(imageMethods(), modelSettings(scene),
              {maxPictureSide * maxPictureSide, pixelFeatureCount, maxPlaneClasses});
}

}  // namespace

Lab lab() {
    return {
        .name = "segment",
        .title = "Outlining an organ",
        .section = "Uncertainty in use",
        .summary =
            "A fading edge is aleatoric: no model could place it. An artefact that training never showed is "
            "epistemic: the networks disagree about it.",
        .hint =
            "Change the artefact and the edge. Or open a PNG or JPEG of your own, and scribble on it in two "
            "classes.",
        .data = schema::scribbles,
        .timeline = {.noun = "steps", .pace = 200},
        .results = {{"mask",
                     "Each pixel's likeliest class, from 1, row by row from the top. In the phantom, 2 is the organ."},
                    {"aleatoric", "Each pixel's mean entropy, in nats."},
                    {"epistemic", "Each pixel's mutual information."},
                    {"referred", "Shares of the scored pixels."},
                    {"dice", "Dice once those shares, the least certain first, are corrected."}},
        .panels = {panels::picture, panels::aleatoric, panels::epistemic, panels::dice},
        .parameters = parameters,
        .start = starts<SegmentRun>,
        .validate = validate};
}

}  // namespace credence::labs::segment
