#include "core/data/toy_schools.h"

#include "core/base/random.h"

namespace credence {

Dataset toySchools() {
    Dataset data{.inputs = {{"school"}, {"hours"}, {"absences"}, {.name = "passed", .labels = {"no", "yes"}}},
                 .target = {"score"},
                 .source = "Synthetic pupils"};
    RandomStream stream(0, "schools");
    std::vector<std::string>& schools = data.inputs.front().labels;
    for (const int size : {2, 2, 3, 3, 4, 5, 7, 9, 12, 16, 22, 30}) {
        schools.emplace_back(1, static_cast<char>('A' + schools.size()));
        const double shift = stream.normal();
        for (int pupil = 0; pupil < size; ++pupil) {
            const double hours = std::round(100 * stream.uniform()) / 10;
            const double score = std::round(45 + 2.5 * hours + 6 * shift + 8 * stream.normal());
            const double absences = stream.poisson(std::exp(2 - 0.15 * hours - 0.4 * shift) * stream.gamma(4) / 4);
            const bool passed = stream.uniform() < 1 / (1 + std::exp(2 - 0.5 * hours - shift));
            data.insertRow(data.size(),
                           {static_cast<double>(schools.size()) - 1, hours, absences, passed ? 1.0 : 0.0, score});
        }
    }
    return data;
}

}  // namespace credence
