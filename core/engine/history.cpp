#include "core/engine/history.h"

namespace credence {
namespace {

std::size_t bytesOf(const std::shared_ptr<const Dataset>& data) {
    if (!data) {
        return 0;
    }
    std::size_t texts = data->rowNames.size();
    for (std::size_t i = 0; i <= data->inputs.size(); ++i) {
        texts += data->column(i).labels.size() + data->column(i).texts.size();
    }
    return sizeof(double) * data->size() * (data->inputs.size() + (data->hasErrors() ? 2 : 1)) +
           2 * sizeof(std::string) * texts + data->picture.rgb.size() +
           (data->pictures ? data->pictures->values.size() + data->pictures->labels.size() : 0);
}

/// Calls `visit` with each pair of lists that have an entry for every row.
template <typename Data, typename Visit>
void eachRowList(Data& a, const Dataset& b, const Visit& visit) {
    for (std::size_t i = 0; i <= a.inputs.size(); ++i) {
        visit(a.column(i).values, b.column(i).values);
        if (!b.column(i).texts.empty()) {
            visit(a.column(i).texts, b.column(i).texts);
        }
    }
    if (b.hasErrors()) {
        visit(a.errors.values, b.errors.values);
    }
    if (!b.rowNames.empty()) {
        visit(a.rowNames, b.rowNames);
    }
}

bool haveSameRowLists(const Dataset& a, const Dataset& b) {
    bool same = a.inputs.size() == b.inputs.size() && a.rowNames.empty() == b.rowNames.empty() &&
                a.hasErrors() == b.hasErrors();
    for (std::size_t i = 0; same && i <= a.inputs.size(); ++i) {
        same = a.column(i).texts.empty() == b.column(i).texts.empty();
    }
    return same;
}

}  // namespace

History::Step::Step(const Scene& from, Scene to) : other(std::move(to)), sameData(from.data == other.data) {
    if (sameData) {
        other.data = nullptr;
    } else if (from.data && other.data && !other.data->pictures && haveSameRowLists(*from.data, *other.data)) {
        const Dataset& whole = *other.data;
        const std::size_t fewer = std::min(whole.size(), from.data->size());
        const auto common = [](const auto& a, const auto& b, std::size_t most) -> std::size_t {
            return std::mismatch(a, a + static_cast<std::ptrdiff_t>(most), b).first - a;
        };
        sharedHead = fewer;
        eachRowList(whole, *from.data,
                    [&](const auto& a, const auto& b) { sharedHead = common(a.begin(), b.begin(), sharedHead); });
        sharedTail = fewer - sharedHead;
        eachRowList(whole, *from.data,
                    [&](const auto& a, const auto& b) { sharedTail = common(a.rbegin(), b.rbegin(), sharedTail); });

        std::vector<std::size_t> changed(whole.size() - sharedHead - sharedTail);
        std::iota(changed.begin(), changed.end(), sharedHead);
        Dataset middle = whole.select(changed);
        middle.testRows = whole.testRows;
        other.data = std::make_shared<Dataset>(std::move(middle));
    }
    bytes = bytesOf(other.data) + (other.pinned && other.pinned != from.pinned ? bytesOf(other.pinned->data) : 0);
}

Scene History::Step::appliedTo(const Scene& from) const {
    Scene result = other;
    if (sameData) {
        result.data = from.data;
    } else if (sharedHead + sharedTail > 0) {
        Dataset data = *other.data;
        eachRowList(data, *from.data, [&](auto& list, const auto& shared) {
            list.insert(list.begin(), shared.begin(), shared.begin() + static_cast<std::ptrdiff_t>(sharedHead));
            list.insert(list.end(), shared.end() - static_cast<std::ptrdiff_t>(sharedTail), shared.end());
        });
        result.data = std::make_shared<Dataset>(std::move(data));
    }
    return result;
}

void History::take(Step& step) {
    Scene next = step.appliedTo(scene);
    step = Step(next, scene);
    scene = std::move(next);
    series_.reset();
}

void History::record(Scene next, int series) {
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(done_), steps_.end());
    if (series_ == series) {
        scene = steps_.back().appliedTo(scene);
        steps_.pop_back();
    }
    series_.reset();
    if (scene != next) {
        steps_.emplace_back(next, scene);
        series_ = series;
    }
    scene = std::move(next);
    while (steps_.size() > mostSteps || (steps_.size() > 1 && bytes() > mostBytes)) {
        steps_.pop_front();
    }
    done_ = steps_.size();
}

std::size_t History::bytes() const {
    return std::transform_reduce(steps_.begin(), steps_.end(), std::size_t{0}, std::plus(), std::mem_fn(&Step::bytes));
}

}  // namespace credence
