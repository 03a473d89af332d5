#pragma once

#include "core/kit/gp_parameters.h"
#include "core/kit/kit.h"
#include "search_space.h"

namespace credence::labs::bayesopt {

enum class Goal { Maximise, Minimise };
enum class Acquisition { Improvement, Probability, Bound, Thompson };

namespace own {

inline constexpr auto search = "Search";

inline const Param<Goal> goal(
    {"goal", "Goal", "",
     "Whether higher or lower is better. A target named like a loss, an error, a cost or a time is minimised."},
    Goal::Maximise,
    {.options = {{"maximise", "Maximise"}, {"minimise", "Minimise"}}, .group = search, .followsData = true});
inline const Param<std::string> logInputs(
    {"log_inputs", "Logarithmic inputs", "",
     "The inputs to search on a logarithmic scale, separated by commas. By default, those whose values are spread so."},
    "", {.group = search, .effect = Effect::Structure, .followsData = true, .setsUnits = true});
inline const Param<std::string> wholeInputs(
    {"whole_inputs", "Whole-number inputs", "",
     "The inputs that can only be whole numbers, separated by commas. By default, those that have no other values."},
    "", {.group = search, .effect = Effect::Structure, .followsData = true});
inline const Param<Acquisition> acquisition(
    {"acquisition", "Acquisition", "",
     "What a measurement is worth, against the best posterior mean at a measured input."},
    Acquisition::Improvement,
    {.options = {{"ei", "Expected improvement"},
                 {"pi", "Probability of improvement"},
                 {"ucb", "Confidence bound"},
                 {"thompson", "Thompson sampling"}},
     .group = search});
inline const Param<double> exploration({"exploration", "Exploration", "κ",
                                        "How many standard deviations the bound adds to the mean."},
                                       2, {.slider = {0, 5}, .limits = {0, 100}, .group = search});
inline const Param<bool> refit(
    {"refit", "Refit the GP at each step", "",
     "After each measurement, takes the most probable unlocked values, under log-normal priors about the sliders."},
    true, {.group = search});
inline const Param<int> budget(
    {"budget", "Budget", "", "How many measurements follow the first points."}, 15,
    {.slider = {1, 40}, .limits = {1, 100}, .group = search, .effect = Effect::Structure, .followsData = true});
inline const Param<int> repeats({"repeats", "Repeats", "",
                                 "How many searches from other first points the regret is taken over."},
                                10, {.slider = {1, 30}, .limits = {1, 200}, .group = group::advanced});
inline const Param<int> measured({"measured", "Measurements", "", "How many have been made after the first points."}, 0,
                                 {.effect = Effect::View, .hasControl = false, .followsData = true});
inline const Param<Numbers> moves(
    {"moves", "Your moves", "", "The measurements that you placed: for each, its number from 1 and then its inputs."},
    {}, {.effect = Effect::View, .hasControl = false, .followsData = true});

}  // namespace own

namespace panels {

inline const PanelSpec acquisition{"acquisition", "Acquisition",
                                   "What a measurement is worth at each place, and where that is most.",
                                   "Acquisition function"};
inline const PanelSpec regret{
    "regret", "Regret", "How far the best measured place is from the optimum; for a table, the best value so far.",
    "Regret"};

}  // namespace panels

/// 1 to maximise, and −1 to minimise.
inline double signOf(const Scene& scene) {
    return scene[own::goal] == Goal::Maximise ? 1 : -1;
}

/// The scene's seen rows alone.
Dataset firstPoints(const Scene& scene);
/// The range of each input of the search.
std::vector<Interval> domainOf(const Scene& scene);

/// A GP on some measurements, and what it would measure next.
class Advice {
public:
    /// `round` keys Thompson's draw.
    Advice(const Scene& scene, Dataset measurements, std::uint64_t round);

    Vector worth(const Inputs& at) const;

    SearchSpace space;
    Scene shown;  ///< The scene with these measurements for its data.
    std::shared_ptr<const Predictive> model;
    GpSetting setting;
    Numbers bestPlace;  ///< The incumbent's; empty without measurements.
    double best = 0;    ///< Its posterior mean.
    Numbers next;
    std::vector<std::string> notices;

    /// The first measurement that is as good as at the next setting, if there is one.
    std::optional<std::size_t> repeatedRow() const;
    /// For each input: −1 if its next value is the lowest of its range, 1 if it is the highest, and otherwise 0.
    Numbers boundaries() const;
    /// "rate = 0.003" and the like, for each input.
    std::vector<std::string> nextInWords() const;
    /// What someone should know before they run the next experiment.
    std::vector<std::string> cautions() const;

private:
    std::shared_ptr<const Predictive> drawnFunction(std::uint64_t round) const;

    std::shared_ptr<const Predictive> draw_;
};

/// A search on the hidden function, played out as far as it is asked for.
class Game {
public:
    /// Repeat 0 starts from the scene's points, and the others from as many random ones.
    Game(Scene scene, int repeat, Numbers moves = {});

    const Advice& after(int measurements);
    /// How far the truth at the best measured place is from `optimum`, at the start and after each measurement.
    Numbers regrets(int measurements, double optimum);
    /// The same, for a search from this start that measures at random.
    Numbers randomRegrets(int measurements, double optimum) const;

private:
    Numbers measuredAt(Numbers place, std::size_t row) const;
    Numbers randomPlace(std::size_t row) const;
    Numbers regretsOf(const Dataset& data, std::size_t rows, double optimum) const;

    Scene scene_;
    ToyGenerator hidden_;
    std::uint64_t key_;
    Numbers moves_;
    std::size_t startCount_;
    Dataset data_;
    std::deque<Advice> advice_;
};

/// A click on a plot makes the next measurement there, and forgets any later moves.
Parameters measureByHand(const Scene& scene, const DragHandle& drag);

void addFitPanels(Report& report, const Scene& scene, const Advice& advice);
/// For logarithmic and categorical inputs: the fit along each, through the next setting.
std::vector<Panel> settingPanels(const Scene& scene, const Advice& advice);
/// The axis of one of those panels.
Axis axisOfSetting(const SearchInput& input);
Panel acquisitionPanel(const Scene& scene, const Advice& advice);
/// Each list has the regrets of one repeat.
Panel regretPanel(const Scene& scene, const Numbers& shown, const std::vector<Numbers>& guided,
                  const std::vector<Numbers>& random);
Panel bestSoFarPanel(const Scene& scene);
/// That share of the way through the repeats' regrets, at each step.
Numbers quantileByStep(const std::vector<Numbers>& repeats, double share);

}  // namespace credence::labs::bayesopt
