#pragma once

#include "core/data/dataset.h"

namespace credence {

/// All that synthetic points depend on. Each generator reads its own part.
struct DataRecipe {
    std::string dataset;
    std::uint64_t seed = 0;
    double noiseSd = 0;
    double trueMean = 0;
    int classes = 2;
    std::string formula;
    Interval domain;  ///< Of the formula.

    bool operator==(const DataRecipe&) const = default;
};

/// The frame that most toy sets share, so that changing the set keeps the sliders.
inline constexpr Frame toyFrame{.x = {-0.25, 1.5}, .y = {-2.5, 3}};

/// A way to make synthetic points.
struct ToySet {
    std::string name;
    std::string label;
    bool hasInput = true;
    double (*truth)(double x) = nullptr;  ///< Null for the typed formula.
    /// Turns a uniform number into x in [0, 1].
    double (*place)(double uniform) = [](double uniform) { return uniform; };
    /// The noise as a multiple of `data_noise_sd`, given x and a uniform number.
    double (*noise)(double x, double uniform) = [](double /*x*/, double /*uniform*/) { return 1.0; };
    Frame frame = toyFrame;
    /// For counts and labels, in place of noise: the target at that quantile, given its mean.
    double (*observe)(double mean, double uniform) = nullptr;
    /// For two inputs, in place of `truth`. They lie within the frame, less a twelfth at each end.
    double (*surface)(double a, double b) = nullptr;

    bool isTyped() const { return hasInput && truth == nullptr && surface == nullptr; }
};

const std::vector<ToySet>& toySets();

/// The points that a recipe describes. Point i is the same however many are asked for.
class ToyGenerator {
public:
    /// Nothing unless it names a toy set. Throws InputError for a bad formula.
    static std::optional<ToyGenerator> of(const DataRecipe& recipe);

    double truth(double x) const { return truth_(x); }
    /// At a value of each input.
    double truthAt(const Numbers& x) const { return x.size() == 2 ? set_->surface(x[0], x[1]) : truth_(x.front()); }
    /// Where each input's points lie.
    std::vector<Interval> domain() const;
    /// Points first … first + count − 1. Throws InputError where the truth is not finite.
    Dataset generate(std::size_t count, std::size_t first = 0) const;

private:
    ToyGenerator(const ToySet& set, const DataRecipe& recipe);
    Frame frame() const;

    const ToySet* set_;
    std::function<double(double)> truth_;
    Interval domain_;
    double noiseSd_;
    std::uint64_t seed_;
};

/// Gives the first so many of an endless series of rows.
using PointSource = std::function<Dataset(std::size_t)>;

/// `data` brought from one generator's settings to another's, with `count` rows. Points that the user placed stay.
Dataset regenerated(const Dataset& data, const PointSource& before, const PointSource& after, std::size_t count);

}  // namespace credence
