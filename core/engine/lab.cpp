#include "core/engine/lab.h"

namespace credence {
namespace {

struct Registry {
    std::deque<Lab> labs;
    std::vector<const Lab*> list;
};

Registry& registry() {
    static Registry known;
    return known;
}

}  // namespace

const DataSchema& Lab::schema() const {
    if (!data) {
        throw InputError("The " + name + " lab takes no table.");
    }
    return *data;
}

void addLab(Lab lab) {
    refuseIf(std::ranges::count(registry().labs, lab.name, &Lab::name) > 0, "Two labs have the same name.");
    if (lab.migrate != nullptr) {
        addMigration(lab.name, lab.migrate);
    }
    registry().list.push_back(&registry().labs.emplace_back(std::move(lab)));
}

const std::vector<const Lab*>& allLabs() {
    return registry().list;
}

const Lab& defaultLab(const DataSchema& wanted) {
    return **std::ranges::max_element(allLabs(), {}, [&](const Lab* lab) {
        return std::pair(lab->data == wanted || (wanted.isCurve() && lab->data && lab->data->isCurve()),
                         lab->takesLooseData);
    });
}

const Lab& findLab(std::string_view name) {
    return *forSetting("lab", [&] { return &findNamed(registry().labs, asciiLower(name), "lab"); });
}

}  // namespace credence
