#include "core/scene/scene.h"

namespace credence {
namespace {

template <typename T>
bool sameContent(const std::shared_ptr<const T>& a, const std::shared_ptr<const T>& b) {
    return a == b || (a && b && *a == *b);
}

}  // namespace

const Value& Scene::value(std::string_view name) const {
    const auto found = parameters.find(name);
    if (found == parameters.end()) {
        throw std::logic_error("The " + lab + " lab has no parameter " + std::string(name));
    }
    return found->second;
}

bool Scene::operator==(const Scene& other) const {
    return lab == other.lab && parameters == other.parameters && view == other.view && sameContent(data, other.data) &&
           sameContent(pinned, other.pinned);
}

}  // namespace credence
