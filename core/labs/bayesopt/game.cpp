#include "bayesopt_lab.h"
#include "core/base/cancellation.h"

namespace credence::labs::bayesopt {

Game::Game(Scene scene, int repeat, Numbers moves)
    : scene_(std::move(scene)),
      hidden_(*generatorOf(scene_)),
      key_(scene_[param::seed] + (static_cast<std::uint64_t>(repeat) << 32U)),
      moves_(std::move(moves)),
      startCount_(scene_[param::seen]),
      data_(firstPoints(scene_)) {
    for (std::size_t row = 0; repeat > 0 && row < startCount_; ++row) {
        data_.setRow(row, measuredAt(randomPlace(row), row));
    }
}

Numbers Game::randomPlace(std::size_t row) const {
    RandomStream stream(key_, "random search", row);
    return transformed(hidden_.domain(), [&](Interval range) { return range.at(stream.uniform()); });
}

Numbers Game::measuredAt(Numbers place, std::size_t row) const {
    const double value =
        hidden_.truthAt(place) + scene_[param::dataNoiseSd] * RandomStream(key_, "measurement", row).normal();
    if (!(std::abs(value) <= largestValue)) {
        throw InputError(fmt::format("The formula is undefined or too large at x = {}.", formatNumber(place.front())));
    }
    place.push_back(value);
    return place;
}

const Advice& Game::after(int measurements) {
    const std::size_t inputs = data_.inputs.size();
    while (std::ssize(advice_) <= measurements) {
        throwIfCancelled();
        if (data_.size() < startCount_ + advice_.size()) {
            Numbers place = advice_.back().next;
            for (std::size_t at = 0; at < moves_.size(); at += inputs + 1) {
                if (moves_[at] == static_cast<double>(advice_.size())) {
                    std::ranges::copy(std::span(moves_).subspan(at + 1, inputs), place.begin());
                }
            }
            data_.insertRow(data_.size(), measuredAt(place, data_.size()));
        }
        advice_.emplace_back(scene_, data_, (key_ >> 32U) * 1000 + advice_.size());
    }
    return advice_[measurements];
}

Numbers Game::regretsOf(const Dataset& data, std::size_t rows, double optimum) const {
    Numbers regrets{NAN};  // there is none before the first measurement
    for (std::size_t row = 0; row < rows; ++row) {
        Numbers place = data.row(row);
        place.pop_back();
        regrets.push_back(
            std::fmin(regrets.back(), std::max(0.0, signOf(scene_) * (optimum - hidden_.truthAt(place)))));
    }
    regrets.erase(regrets.begin(), regrets.begin() + static_cast<std::ptrdiff_t>(startCount_));
    regrets.front() = std::isnan(regrets.front()) ? HUGE_VAL : regrets.front();
    return regrets;
}

Numbers Game::regrets(int measurements, double optimum) {
    after(measurements);
    return regretsOf(data_, startCount_ + measurements, optimum);
}

Numbers Game::randomRegrets(int measurements, double optimum) const {
    Dataset data = data_;
    for (std::size_t row = startCount_; row < startCount_ + measurements; ++row) {
        data.insertRow(row, measuredAt(randomPlace(row), row));
    }
    return regretsOf(data, startCount_ + measurements, optimum);
}

Parameters measureByHand(const Scene& scene, const DragHandle& drag) {
    const double number = drag.context.at("number").front();
    const std::vector<Interval> domain = domainOf(scene);
    const Numbers& earlier = scene[own::moves];
    Numbers moves;
    for (std::size_t at = 0; at < earlier.size(); ++at) {
        if (earlier[at - at % (domain.size() + 1)] < number) {
            moves.push_back(earlier[at]);
        }
    }
    append(moves, {number, domain.front().clamp(drag.to.x)});
    if (domain.size() == 2) {
        moves.push_back(domain.back().clamp(drag.to.y));
    }
    return {own::moves(moves), own::measured(static_cast<int>(number))};
}

}  // namespace credence::labs::bayesopt
