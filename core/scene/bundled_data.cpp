#include "core/scene/bundled_data.h"

namespace credence {
namespace {

Dataset fromPairs(std::string xName, std::string yName, std::string credit, const Numbers& pairs) {
    Dataset data{
        .inputs = {{.name = std::move(xName)}}, .target = {.name = std::move(yName)}, .source = std::move(credit)};
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        data.insert(data.size(), pairs[i], pairs[i + 1]);
    }
    data.frame = frameAround(data);
    return data;
}

}  // namespace

const std::vector<BundledSet>& bundledSets() {
    static const std::vector<BundledSet> sets{
        {"mauna_loa", "Mauna Loa CO₂",
         fromPairs("Year", "CO₂ (ppm)", "C. D. Keeling and T. P. Whorf, Scripps Institution of Oceanography",
                   {
#include "bundled/mauna_loa.inc"
                   })},
        {"nile", "Nile flow",
         fromPairs("Year", "Flow at Aswan (10⁸ m³)", "G. W. Cobb (1978)",
                   {
#include "bundled/nile.inc"
                   })},
    };
    return sets;
}

}  // namespace credence
