#include "core/inference/method.h"

#include "core/base/random.h"

namespace credence {

Method Method::labelled(std::string words) const {
    Method result = *this;
    result.label = std::move(words);
    return result;
}

Forecast Method::forecast(const Model& model, const Inputs& at) const {
    Forecast result = naming([&] { return model(at); });
    if (!result.total().allFinite() || !result.values.mean.allFinite()) {
        throw NumericalError(
            says(traits.descends ? "Training diverged, and its predictions overflow: lower learning_rate, or bring the "
                                   "parameters nearer to the data's scale."
                                 : "Its predictions overflow: bring the parameters nearer to the data's scale."));
    }
    return result;
}

std::optional<std::pair<Examples, Examples>> widthTrial(const Examples& examples) {
    if (examples.classes <= 2 || examples.size() < 100) {
        return std::nullopt;
    }
    const std::vector<std::size_t> rows = RandomStream(0, "width").permutation(examples.size());
    const auto split = rows.end() - examples.size() / 5;
    return std::pair(examples.select({rows.begin(), split}), examples.select({split, rows.end()}));
}

Findings findingsOf(const Method& method, const LatentClassifier& model) {
    Findings findings{.logEvidence = model.logEvidence()};
    if (!model.converged()) {
        findings.alarm = "The fit did not converge";
        findings.notices = {method.says(
            "The search for the mode did not converge clear of rounding, so the results may be wrong. Narrow the "
            "prior, or turn standardize on.")};
    }
    return findings;
}

const Methods& networkMethods() {
    static const Methods methods{mapMethod(),      bayesByBackpropMethod(), dropoutMethod(), dropConnectMethod(),
                                 ensembleMethod(), laplaceMethod(),         nutsMethod(),    sgldMethod(),
                                 swagMethod()};
    return methods;
}

const Method& findMethod(const Methods& methods, std::string_view name) {
    return findNamed(methods, name, "method");
}

bool anyOf(const Methods& methods, bool MethodTraits::* trait) {
    return std::ranges::any_of(methods, [&](const Method& method) { return method.traits.*trait; });
}

}  // namespace credence
