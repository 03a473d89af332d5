#include "pictures_lab.h"

namespace credence::labs::pictures {

ShiftScale shiftScale(const Scene& scene) {
    constexpr std::array<ShiftScale, 4> scales{
        {{"Rotation (degrees)", 90, 360}, {"Noise (sd)", 0.6, 10}, {"Blur (pixels)", 3, 16}, {"Share unseen", 1, 1}}};
    return scales.at(static_cast<std::size_t>(scene[own::shiftKind]));
}

std::optional<int> unseenClass(const Scene& scene) {
    return scene[own::shiftKind] == ShiftKind::Class ? std::optional(scene[own::heldOut] - 1) : std::nullopt;
}

std::vector<Index> testOrder(const PictureSet& set) {
    return transformed(RandomStream(0, "test pictures").permutation(set.testCount),
                       [&](std::size_t i) { return set.trainingCount() + static_cast<Index>(i); });
}

Survey::Survey(const Scene& scene, Method method, Model model)
    : set_(scene.data->pictures),
      kind_(scene[own::shiftKind]),
      seed_(scene[param::seed]),
      method_(std::move(method)),
      model_(std::move(model)) {
    for (const Index picture : testOrder(*set_)) {
        (set_->labels[picture] == unseenClass(scene) ? unseen_ : familiar_).push_back(picture);
    }
}

Index Survey::sourceOf(double amount, Index place) const {
    // Multiples of the golden ratio spread the unseen pictures evenly through any first few.
    const bool replaced =
        kind_ == ShiftKind::Class && std::fmod(std::numbers::phi * static_cast<double>(place + 1), 1) < amount;
    return replaced ? unseen_[place % std::ssize(unseen_)] : familiar_[place];
}

Raster Survey::picture(double amount, Index place) const {
    Raster picture(set_->picture(sourceOf(amount, place)), set_->shape);
    picture.turn(kind_ == ShiftKind::Rotate ? amount : 0);
    picture.blur(kind_ == ShiftKind::Blur ? amount : 0);
    picture.addNoise(kind_ == ShiftKind::Noise ? amount : 0, RandomStream(seed_, "shift", place));
    return picture;
}

const Verdicts& Survey::at(double amount, Index count) {
    constexpr Index atOnce = 256;
    Verdicts& verdicts = verdicts_[amount];
    while (verdicts.size() < std::min(count, size())) {
        const Index first = verdicts.size();
        Inputs inputs(std::min({count, size(), first + atOnce}) - first, set_->shape.size());
        Vector truth(inputs.rows());
        parallelBlocks(inputs.rows(), 16, [&](Index start, Index length) {
            for (Index row = start; row < start + length; ++row) {
                inputs.row(row) = picture(amount, first + row).inputs();
                truth[row] = set_->labels[sourceOf(amount, first + row)];
            }
        });
        const Forecast forecast = method_.forecast(model_, inputs);
        for (Index row = 0; row < inputs.rows(); ++row) {
            const Index guess = verdicts.guess.emplace_back(forecast.classes.likeliest(row));
            verdicts.correct.push_back(static_cast<double>(guess) == truth[row] ? 1 : 0);
            verdicts.confidence.push_back(forecast.classes.probabilities(row, guess));
        }
        append(verdicts.logLikelihood, toNumbers(forecast.logLikelihoods(truth)));
        append(verdicts.total, toNumbers(forecast.total()));
        append(verdicts.aleatoric, toNumbers(forecast.classes.aleatoric));
        append(verdicts.epistemic, toNumbers(forecast.epistemic()));
    }
    return verdicts;
}

void Survey::forgetAllBut(const Numbers& amounts) {
    std::erase_if(verdicts_, [&](const auto& entry) { return std::ranges::count(amounts, entry.first) == 0; });
}

}  // namespace credence::labs::pictures
