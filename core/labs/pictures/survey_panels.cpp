#include "pictures_lab.h"

namespace credence::labs::pictures {
namespace {

std::string basisOf(const Verdicts& verdicts) {
    return counted(verdicts.size(), "image");
}

}  // namespace

Numbers shiftLevels(const Scene& scene) {
    return evenGrid({0, shiftScale(scene).plotted}, 7);
}

Panel shiftPanel(const Scene& scene, Survey& survey) {
    const ShiftScale scale = shiftScale(scene);
    const auto unseen = unseenClass(scene);
    const std::string label = scale.label + (unseen ? ", " + shortened(setOf(scene).classes[*unseen]) : "");
    Panel panel = panels::shift.framed(scene, {.x = {label, {0, scale.plotted}}, .y = {"Mean", {0, 1.02}}});
    Curve accuracy{shiftLevels(scene)};
    Curve confidence = accuracy;
    for (const double level : accuracy.x) {
        const Verdicts& verdicts = survey.at(level, survey.glance());
        accuracy.y.push_back(meanOf(verdicts.correct));
        confidence.y.push_back(meanOf(verdicts.confidence));
        panel.readout = basisOf(verdicts);
    }
    panel.add({"confidence", "Confidence", Role::Posterior, confidence});
    panel.add({"accuracy", "Accuracy", Role::Data, accuracy});
    addDraggedLine(panel, "now", scene[own::shift],
                   {.parameter = own::shift.name, .travel = {0, scale.plotted}, .digits = 2});
    return panel;
}

Panel uncertaintyGallery(const Scene& scene, const PanelSpec& spec, Survey& survey, Numbers Verdicts::* uncertainty) {
    const Verdicts& verdicts = survey.at(scene[own::shift], survey.glance());
    std::vector<Exhibit> exhibits;
    for (const std::size_t place : ascendingOrder(toNumbers(-toVector(verdicts.*uncertainty)))) {
        if (exhibits.size() == galleryPlaces || (verdicts.*uncertainty)[place] == 0) {
            break;
        }
        Exhibit next{survey.picture(scene[own::shift], static_cast<Index>(place)).pixels(),
                     shortened(setOf(scene).classes[verdicts.guess[place]], 8), verdicts.correct[place] == 0};
        // The unseen class's few pictures come round more than once.
        if (std::ranges::count(exhibits, next.pixels, &Exhibit::pixels) == 0) {
            exhibits.push_back(std::move(next));
        }
    }
    Panel panel = gallery(spec.with({.readout = exhibits.empty() ? "" : "prediction; wrong in colour"}), exhibits);
    if (exhibits.empty()) {
        panel.add(
            {"note", "", Role::Guide,
             Label{.x = panel.x.at(0.5), .y = panel.y.at(0.6), .text = "A single network has none", .centred = true}});
    }
    return panel;
}

Panel retentionPanel(const Scene& scene, const Verdicts& verdicts) {
    Panel panel = panels::retention.with({.readout = basisOf(verdicts), .x = retainedAxis(), .y = {"Accuracy"}});
    const auto retained = [&](const Numbers& uncertainties) {
        return retainedMeans(uncertainties, verdicts.correct, retainedShares());
    };
    panel.add({"accuracy", "By entropy", Role::Posterior, Curve{retainedShares(), retained(verdicts.total)}});
    addReferralBounds(panel, retained(toNumbers(-toVector(verdicts.correct))));
    panel.y.range = {scene[own::shift] > 0 ? 0 : std::min(0.7, rangeOfCurves(panel, {0.9, 1}).low), 1.02};
    return framed(scene, std::move(panel));
}

Panel calibrationPanel(const Scene& scene, const Verdicts& verdicts) {
    Panel panel = panels::calibration.framed(scene, {.readout = basisOf(verdicts),
                                                     .x = {"Confidence", {0, 1}},
                                                     .y = {"Accuracy", {0, 1.02}},
                                                     .marks = {diagonalLine("Calibrated")}});
    Calibration curve;
    curve.addBins(verdicts.confidence, verdicts.correct);
    curve.drawOn(panel, 0, "accuracy");
    return panel;
}

}  // namespace credence::labs::pictures
