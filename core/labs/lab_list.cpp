#include "core/base/error.h"
#include "core/base/text.h"
#include "core/labs/lab.h"

namespace credence {

const Lab& coinLab();
const Lab& meanLab();
const Lab& linearLab();
const Lab& gpLab();
const Lab& occamLab();
const Lab& klLab();
const Lab& viLab();
const Lab& mcmcLab();
const Lab& bnnLab();
const Lab& compareLab();
const Lab& wideLab();

const std::vector<const Lab*>& allLabs() {
    static const std::vector<const Lab*> labs{&coinLab(),  &meanLab(),    &linearLab(), &gpLab(),
                                              &occamLab(), &klLab(),      &viLab(),     &mcmcLab(),
                                              &bnnLab(),   &compareLab(), &wideLab()};
    return labs;
}

const Lab& defaultLab(DataShape shape) {
    return shape == DataShape::Values ? meanLab() : gpLab();
}

const Lab& findLab(std::string_view name) {
    std::vector<std::string> names;
    for (const Lab* lab : allLabs()) {
        if (lab->info().name == asciiLower(name)) {
            return *lab;
        }
        names.push_back(lab->info().name);
    }
    throw InputError(unknownName("lab", name, names));
}

}  // namespace credence
