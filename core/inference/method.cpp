#include "core/inference/method.h"

namespace credence {

Method Method::labelled(std::string words) const {
    Method result = *this;
    result.label = std::move(words);
    return result;
}

const Methods& networkMethods() {
    static const Methods methods{mapMethod(),      bayesByBackpropMethod(), dropoutMethod(), dropConnectMethod(),
                                 ensembleMethod(), laplaceMethod(),         nutsMethod()};
    return methods;
}

const Method& findMethod(const Methods& methods, std::string_view name) {
    return findNamed(methods, name, "method");
}

bool anyOf(const Methods& methods, bool MethodTraits::* trait) {
    return std::ranges::any_of(methods, [&](const Method& method) { return method.traits.*trait; });
}

}  // namespace credence
