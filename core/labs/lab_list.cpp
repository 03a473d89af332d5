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
const Lab& simplexLab();
const Lab& classifyLab();
const Lab& evaluateLab();
const Lab& activeLab();
const Lab& lesionLab();
const Lab& segmentLab();

const std::vector<const Lab*>& allLabs() {
    static const std::vector<const Lab*> labs{
        &coinLab(),     &meanLab(),     &linearLab(), &gpLab(),      &occamLab(),  &klLab(),
        &viLab(),       &mcmcLab(),     &bnnLab(),    &compareLab(), &wideLab(),   &simplexLab(),
        &classifyLab(), &evaluateLab(), &activeLab(), &lesionLab(),  &segmentLab()};
    return labs;
}

const Lab& defaultLab(DataShape shape) {
    return shape == DataShape::Curve
               ? gpLab()
               : **std::ranges::find(allLabs(), shape, [](const Lab* lab) { return lab->info().data; });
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
