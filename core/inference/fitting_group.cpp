#include "core/inference/fitting_group.h"

#include <chrono>

#include "core/base/parallel.h"

namespace credence {
namespace {

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

FittingGroup::FittingGroup(const Methods& methods, const Units& units, const Examples& examples,
                           const ModelSettings& settings, bool sideBySide)
    : sideBySide_(sideBySide) {
    for (const Method& method : methods) {
        Member& member = members_.emplace_back();
        member.seconds = secondsOf([&] { member.fitting = units.start(method, examples, settings); });
    }
}

bool FittingGroup::done() const {
    return std::ranges::all_of(members_, [](const Member& member) { return member.fitting->done(); });
}

void FittingGroup::advance() {
    const auto advanceOne = [this](Member& member) {
        if (!member.fitting->done() && member.rounds == rounds_) {
            member.seconds += secondsOf([&] { member.fitting->advance(); });
            ++member.rounds;
        }
    };
    if (sideBySide_) {
        // Later methods are the dearer ones, so they start first.
        parallelFor(size(), [&](Index i) { advanceOne(members_[size() - 1 - i]); });
    } else {
        std::ranges::for_each(members_, advanceOne);
    }
    ++rounds_;
}

int FittingGroup::revision() const {
    return std::accumulate(members_.begin(), members_.end(), 0,
                           [](int sum, const Member& member) { return sum + member.fitting->revision(); });
}

TrainingProgress FittingGroup::progress() const {
    TrainingProgress furthest;
    for (const Member& member : members_) {
        furthest = std::ranges::max(member.fitting->progress(), furthest, {}, &TrainingProgress::done);
    }
    return furthest;
}

std::vector<std::string> FittingGroup::notices() const {
    std::vector<std::string> all;
    for (const Member& member : members_) {
        for (const std::string& notice : member.fitting->findings().notices) {
            appendOnce(all, notice);
        }
    }
    return all;
}

}  // namespace credence
