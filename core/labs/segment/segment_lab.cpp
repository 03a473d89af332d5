#include "core/base/cancellation.h"
#include "core/models/images/intensity_rule.h"
#include "core/models/images/phantom.h"
#include "segment_task.h"

namespace credence::labs::segment {
namespace {

namespace panels {

const PanelSpec picture{"picture", "Masks", "The image, with sampled outlines.", "Sampled masks",
                        "The image, with the outline that each sampled network gives; for a set, also the network's "
                        "mask, the mask from intensity alone, and the true one."};
const PanelSpec aleatoric{"aleatoric", "Aleatoric", "The mean entropy at each pixel.", "Aleatoric", ""};
const PanelSpec epistemic{"epistemic", "Epistemic", "The mutual information at each pixel.", "Epistemic", ""};
const PanelSpec dice{"dice", "Dice", "Dice against the share of pixels referred.", "Referring pixels",
                     "The overlap with the truth, as an expert corrects the least certain pixels."};

}  // namespace panels

constexpr std::size_t mostScoredPictures = 200;
const Numbers referredShares = evenGrid({0, 0.15}, 31);

Vector likeliestClasses(const ClassForecast& forecast) {
    Vector classes(forecast.total.size());
    for (Index pixel = 0; pixel < classes.size(); ++pixel) {
        classes[pixel] = static_cast<double>(forecast.likeliest(pixel));
    }
    return classes;
}

class SegmentRun final : public TrainingRun {
public:
    explicit SegmentRun(const Scene& scene) : TrainingRun(trainSegmenters(scene)), classes_(segmentClasses(scene)) {
        if (sourceOf(scene) == Source::Set) {
            intensityRule_.emplace(*scene.data->pictures);
        }
    }

    /// The other two methods' maps wait for a pause, so that a slider moves only the chosen one's.
    Stage stage(const Scene& scene) const override {
        if (!hasNetworks()) {
            return Stage::Done;
        }
        if (!fits_.done()) {
            return Stage::Fitting;
        }
        for (Index method = 0; method < fits_.size(); ++method) {
            if (!isMapped(scene, method)) {
                return Stage::Filling;
            }
        }
        return Stage::Done;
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
        Report report;
        addPanel(report, scene, panels::picture, [&] { return picturePanels(scene); });
        append(report.panels, {mapPanel(scene, panels::aleatoric.with({}), Role::Noise, map.aleatoric, entropies),
                               mapPanel(scene, panels::epistemic.with({}), Role::Posterior, map.epistemic(),
                                        {0, entropies.high / (intensityRule_ ? 4 : 2)}),
                               dicePanel(scene)});
        if (isScored(scene)) {
            report.metrics.push_back({"Dice", dice(scene, chosenImageMethod(scene)).front(),
                                      "The overlap with the truth in this image, with nothing referred.", 3});
        }
        if (intensityRule_) {
            report.metrics.push_back({"By intensity alone", baseline(scene).second.front(),
                                      "The Dice of the best rule that looks at one pixel at a time.", 3});
        }
        return report;
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        if (!hasNetworks()) {
            return {};
        }
        const ClassForecast& map = forecast(scene, chosenImageMethod(scene));
        const Vector labels =
            likeliestClasses(map).unaryExpr([&](double k) { return classes_.codes[static_cast<std::size_t>(k)] + 1; });
        const auto asRows = [&](const Vector& values) {
            return toRows(
                values.reshaped(scan(scene).pixels.width, scan(scene).pixels.height()).transpose().colwise().reverse());
        };
        Results results{
            {"mask", asRows(labels)}, {"aleatoric", asRows(map.aleatoric)}, {"epistemic", asRows(map.epistemic())}};
        if (intensityRule_) {
            append(results, {{"shown_dice", dice(scene, chosenImageMethod(scene))},
                             {"shown_baseline_dice", baseline(scene).second}});
            return concatenated(diceOverTestSet(scene), results);
        }
        if (isScored(scene)) {
            append(results, {{"referred", referredShares}, {"dice", dice(scene, chosenImageMethod(scene))}});
        }
        return results;
    }

    std::vector<std::string> notices() const override {
        return hasNetworks()
                   ? fits_.notices()
                   : std::vector<std::string>{"Scribble on the image with at least two classes, and training starts."};
    }

private:
    using ScanKey = std::tuple<double, double, int>;
    using Key = std::pair<int, ScanKey>;

    static ScanKey scanKey(const Scene& scene) { return {scene[own::artefact], scene[own::noise], scene[own::slice]}; }

    bool hasNetworks() const { return fits_.size() > 0; }

    const Scan& scan(const Scene& scene) const {
        return scan_(scanKey(scene), [&] { return Scan(scene, classes_, scene[own::slice] - 1); });
    }
    Key keyOf(const Scene& scene) const { return {fits_.revision(), scanKey(scene)}; }
    bool isMapped(const Scene& scene, Index method) const { return forecasts_.at(method).holds(keyOf(scene)); }
    bool isScored(const Scene& scene) const { return hasNetworks() && !scan(scene).scored.empty(); }

    ClassForecast forecastOf(const Scene& scene, Index method, const Scan& scan) const {
        const ClassForecast forecast = imageMethods()[method].forecast(fits_[method].model(), scan.inputs).classes;
        return learnsFromPixels(scene) ? scan.upwards(forecast) : forecast;
    }

    const ClassForecast& forecast(const Scene& scene, Index method) const {
        return forecasts_.at(method)(keyOf(scene), [&] { return forecastOf(scene, method, scan(scene)); });
    }

    Numbers diceOf(const Scene& scene, const ClassForecast& forecast) const {
        Tally tally;
        tally.add(scan(scene), forecast);
        return tally.diceAfterReferral(scene, referredShares);
    }

    const Numbers& dice(const Scene& scene, Index method) const {
        return dice_.at(method)(keyOf(scene), [&] { return diceOf(scene, forecast(scene, method)); });
    }

    ClassForecast byIntensity(const Scene& scene, const Scan& scan) const {
        return scan.upwards(intensityRule_.value().forecast(scan.pixels, scene[own::noise]));
    }

    /// With its Dice.
    const std::pair<ClassForecast, Numbers>& baseline(const Scene& scene) const {
        return baseline_(scanKey(scene), [&] {
            const ClassForecast forecast = byIntensity(scene, scan(scene));
            return std::pair(forecast, diceOf(scene, forecast));
        });
    }

    Results diceOverTestSet(const Scene& scene) const {
        Tally network;
        Tally intensity;
        for (const std::size_t slice : sampleRows(scene.data->pictures->testCount, mostScoredPictures)) {
            throwIfCancelled();
            const Scan scan(scene, classes_, static_cast<Index>(slice));
            network.add(scan, forecastOf(scene, chosenImageMethod(scene), scan));
            intensity.add(scan, byIntensity(scene, scan));
        }
        return {{"referred", referredShares},
                {"dice", network.diceAfterReferral(scene, referredShares)},
                {"baseline_dice", intensity.diceAfterReferral(scene, referredShares)}};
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

    Panel picturePanel(const Scene& scene, const PanelSpec& spec) const {
        const Source source = sourceOf(scene);
        Panel panel = frame(scene, spec.with({.readout = source == Source::Phantom ? syntheticImageNote : clinicalNote,
                                              .readoutIsCaution = true}));
        panel.add({"picture", "", Role::Data, Picture{panel.x.range, panel.y.range, scan(scene).pixels}});
        const Index method = chosenImageMethod(scene);
        if (hasNetworks() && source == Source::Scribbles) {
            addClassTints(panel, classes_, forecast(scene, method).probabilities, fieldOf(scene));
        }
        for (const Matrix& drawn : hasNetworks()
                                       ? fits_[method].model().classes->draws(scan(scene).inputs, scene[own::draws])
                                       : std::vector<Matrix>{}) {
            const Matrix draw = learnsFromPixels(scene) ? scan(scene).upwards(drawn) : drawn;
            // In a set's finer masks, every class's outline would hide the picture.
            for (Index k = source == Source::Set ? classes_.size() - 1 : 1; k < classes_.size(); ++k) {
                addOutline(panel, scene, {"draws", source == Source::Set ? "" : "Samples", Role::Posterior},
                           draw.col(k), Stroke::Thin);
            }
        }
        if (source == Source::Phantom) {
            addOutline(panel, scene, {"truth", "True outline", Role::Unseen}, scan(scene).known, Stroke::Thin);
        } else if (source == Source::Scribbles) {
            panel.data = {.kind = DataBinding::Kind::Scribble, .nextRow = static_cast<int>(scene.data->size())};
            addClassPoints(panel, *scene.data, scene.data->size(), 1.2);
        }
        return panel;
    }

    /// The classes in shades from black to white.
    Panel maskPanel(const Scene& scene, const std::string& part, const std::string& title, const Vector& labels) const {
        const PictureShape shape = scanShape(scene);
        const Vector shades = scan(scene).upwards(labels) * 255 / (classes_.size() - 1);
        Panel panel = frame(scene, panels::picture.part(part).with({.title = title}));
        const auto bytes = transformed(shades, [](double shade) { return static_cast<std::uint8_t>(shade); });
        panel.add({"mask", "", Role::Data,
                   Picture{panel.x.range, panel.y.range, pixelsFrom(bytes, {shape.width, shape.height})}});
        return panel;
    }

    std::vector<Panel> picturePanels(const Scene& scene) const {
        if (!intensityRule_) {
            return {picturePanel(scene, panels::picture)};
        }
        return {picturePanel(scene, panels::picture.part("1")),
                maskPanel(scene, "2", "The network", likeliestClasses(forecast(scene, chosenImageMethod(scene)))),
                maskPanel(scene, "3", "Intensity alone", likeliestClasses(baseline(scene).first)),
                maskPanel(scene, "4", "True mask", scan(scene).known)};
    }

    Panel mapPanel(const Scene& scene, Panel panel, Role role, const Vector& values, Interval scale) const {
        panel.description = "One kind of uncertainty at each pixel, in nats.";
        panel.readout = shows(scene, panels::picture) ? "nats" : fmt::format("nats; {}", clinicalNote);
        panel.readoutIsCaution = !shows(scene, panels::picture);
        panel = frame(scene, std::move(panel));
        Field field = fieldOf(scene, values);
        field.scale = scale;
        panel.add({panel.name, "", role, std::move(field)});
        return panel;
    }

    Panel dicePanel(const Scene& scene) const {
        Panel panel =
            panels::dice.with({.readout = clinicalNote,
                               .x = {"Share of pixels referred", {0, referredShares.back()}},
                               .y = {sourceOf(scene) == Source::Scribbles ? "Dice on held-out labels" : "Dice"},
                               .readoutIsCaution = true});
        for (Index method = 0; method < 3; ++method) {
            const bool ready = isScored(scene) && isMapped(scene, method);
            panel.add(seriesLine(method, imageMethods()[method],
                                 ready ? Curve{referredShares, dice(scene, method)} : Curve{}));
        }
        if (intensityRule_) {
            panel.title += fmt::format(", test image {}", scene[own::slice]);
            panel.add({"baseline", "Intensity alone", Role::Truth,
                       Curve{referredShares, baseline(scene).second, Stroke::Dashed}});
        }
        panel.y.range = rangeOfCurves(panel, {intensityRule_ ? 0.7 : 0.88, 1});
        return framed(scene, std::move(panel));
    }

    ClassList classes_;
    std::optional<IntensityRule> intensityRule_;  // for a set
    mutable Memo<ScanKey, Scan> scan_;
    mutable Memo<ScanKey, std::pair<ClassForecast, Numbers>> baseline_;
    mutable std::array<Memo<Key, Numbers>, 3> dice_;

    mutable std::array<Memo<Key, ClassForecast>, 3> forecasts_;
};

ParamSpecs parameters(const Scene& scene) {
    const Source source = sourceOf(scene);
    const bool set = source == Source::Set;
    // The user's own pictures start unspoilt, so that their scores are what a user would take them for.
    const bool custom = set && scene[param::dataset] == customData;
    const auto spoiling = [&](const ParamSpec& spec) { return custom ? spec.startingAt(0.0) : spec; };
    ParamSpecs network = imageMethodParameters(scene,
                                               {param::steps(600), param::batchSize(1), param::learningRate(0.025),
                                                param::dropRate(0.05), param::weightDecay(true)},
                                               {});
    findSpec(network, param::convolutions.name).help =
        "How many 3×3 filters each level of the encoder has, such as 8,16. The decoder mirrors it.";
    for (const std::string& dense : {param::hidden.name, param::activation.name}) {
        findSpec(network, dense).applies = !learnsFromPixels(scene);
    }
    if (learnsFromPixels(scene)) {
        findSpec(network, param::batchSize.name).slider = {1, 8};
    }
    return paramList(dataParameters(scene), own::ambiguity.when(source == Source::Phantom),
                     own::slice.upTo(set ? static_cast<double>(scene.data->pictures->testCount) : 2).when(set),
                     spoiling(own::noise).when(set), spoiling(own::artefact).when(source != Source::Scribbles),
                     spoiling(own::trainingNoise).when(set), brushParameter(scene).when(source == Source::Scribbles),
                     network, own::draws, param::seed);
}

void validate(const Scene& scene) {
    refuseIf(sourceOf(scene) == Source::Phantom && scene.data->size() > 0,
             "Scribbles need an image of your own: open a PNG or JPEG first.");
    checkFits(imageMethods(),
              learnsFromPixels(scene) ? pictureSettings(scene, scanShape(scene), true) : modelSettings(scene),
              {maxPictureSide * maxPictureSide, pixelFeatureCount, maxPlaneClasses});
}

}  // namespace

Lab lab() {
    return {
        .name = "segment",
        .title = "Segmenting images",
        .section = "Uncertainty in use",
        .summary =
            "A fading edge is aleatoric: no model could place it. An artefact that training never showed is "
            "epistemic: the networks disagree about it.",
        .hint =
            "Change the artefact. Try the phantom and the brain MRI, or open a PNG or JPEG of your own and scribble "
            "on it.",
        .data = schema::scribbles,
        .timeline = {.noun = "steps", .pace = 200},
        .results = {{"mask",
                     "Each pixel's likeliest class, from 1, row by row from the top. In the phantom, 2 is the organ."},
                    {"aleatoric", "Each pixel's mean entropy, in nats."},
                    {"epistemic", "Each pixel's mutual information."},
                    {"referred", "Shares of the scored pixels."},
                    {"dice",
                     "Dice once those shares, the least certain first, are corrected. For a set, over its test "
                     "images together, or 200 of them."},
                    {"baseline_dice", "For a set: the same by intensity alone."},
                    {"shown_dice", "For a set: Dice on the one image that the panels show."},
                    {"shown_baseline_dice", "Likewise, by intensity alone."}},
        .panels = {panels::picture, panels::aleatoric, panels::epistemic, panels::dice},
        .migrate = keepHandmadeFeatures,
        .parameters = parameters,
        .start = starts<SegmentRun>,
        .revising = {.updateDependents = followFeatures, .validate = validate}};
}

}  // namespace credence::labs::segment
