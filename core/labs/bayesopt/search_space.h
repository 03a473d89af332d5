#pragma once

#include "core/kit/kit.h"

namespace credence::labs::bayesopt {

/// One input of the experiments, and the values that it can take.
struct SearchInput {
    std::string name;
    Interval range;
    std::vector<std::string> categories;  ///< If it has any, its values are positions in this list.
    bool whole = false;
    bool logarithmic = false;
    bool dated = false;
    /// A logarithmic input may be switched off by 0, which then counts as this: a tenth of its least other value.
    double zeroAt = 0;

    bool isCategorical() const { return !categories.empty(); }
    /// Where a value stands on the input's axis.
    double plotted(double value) const { return logarithmic ? std::max(value, zeroAt) : value; }
    /// The value on the scale on which the GP measures distances, and on which the search is even.
    double coordinateOf(double value) const;
    Interval coordinates() const { return {coordinateOf(range.low), coordinateOf(range.high)}; }
    /// The nearest value that an experiment can have.
    double valueAt(double coordinate) const;
    /// Up to `count` such values across its range, or every category.
    Numbers grid(int count) const;
    /// As a person would set it.
    std::string textOf(double value) const;
};

/// The settings that an experiment can have, and how the GP sees them.
class SearchSpace {
public:
    /// A hidden function's domain, or as far as each input of the table reaches.
    explicit SearchSpace(const Scene& scene);

    /// Whether the GP sees other inputs than the data's own.
    bool isEncoded() const;
    /// A logarithmic input becomes its logarithm, and a categorical one becomes a column of 0 and 1 for each category.
    Inputs encoded(const Inputs& places) const;
    /// The scene as the GP sees it: with such data, and with a scale for each of their columns.
    Scene encoded(Scene scene) const;
    /// A model of encoded inputs, as one of the data's own.
    std::shared_ptr<const Predictive> decoded(std::shared_ptr<const Predictive> model) const;

    /// About so many settings, spread over the space.
    Inputs spread(int count) const;
    /// The setting at which a function of settings is highest. A peak beside `promising`, if that is given, is found
    /// even if it is too narrow for a search of the whole space.
    Numbers highest(const std::function<Vector(const Inputs&)>& height, const Numbers& promising = {}) const;

    std::vector<SearchInput> inputs;

private:
    Inputs settingsAt(Inputs coordinates) const;
    std::vector<Interval> coordinateBox() const { return transformed(inputs, &SearchInput::coordinates); }
};

/// The defaults of `log_inputs` and `whole_inputs`, from the values in the user's table.
std::string evidentLogInputs(const Scene& scene);
std::string evidentWholeInputs(const Scene& scene);
/// Throws InputError if those two name an input that is not there, or that does not suit them.
void checkSearchSpace(const Scene& scene);

}  // namespace credence::labs::bayesopt
