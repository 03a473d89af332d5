#pragma once

#include "core/inference/units.h"

namespace credence {

/// Several methods on the same examples, kept in step.
class FittingGroup {
public:
    FittingGroup() = default;
    /// With `sideBySide`, each member gets a thread; otherwise they take turns, and each may use all the threads.
    FittingGroup(const Methods& methods, const Units& units, const Examples& examples, const ModelSettings& settings,
                 bool sideBySide);

    Index size() const { return std::ssize(members_); }
    const PredictiveFitting& operator[](Index member) const { return *members_.at(member).fitting; }
    /// Spent fitting so far.
    double seconds(Index member) const { return members_.at(member).seconds; }

    bool done() const;
    /// Advances each member once. If it is cancelled, calling it again finishes that round.
    void advance();
    int rounds() const { return rounds_; }
    int revision() const;
    /// Of the member that is furthest.
    TrainingProgress progress() const;
    std::vector<std::string> notices() const;

private:
    struct Member {
        std::unique_ptr<PredictiveFitting> fitting;
        double seconds = 0;
        int rounds = 0;
    };

    std::vector<Member> members_;
    bool sideBySide_ = false;
    int rounds_ = 0;
};

}  // namespace credence
