#include "core/course/lesson_maths.h"

#include "core/base/cancellation.h"
#include "core/base/typesetting.h"
#include "core/course/markup.h"

namespace credence {

std::string typeset(const std::string& formula, const std::string& macros) {
    checkedTerms(formula);
    return typesetAsPicture(typesetSource(formula), macros);
}

std::vector<AssetFault> completeMaths(Lesson& lesson) {
    std::vector<AssetFault> faults;
    std::set<std::string> tried;
    for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
        for (const std::string& formula : mathsOf(lesson.steps[step])) {
            throwIfCancelled();
            try {
                if (lesson.pictureOf(formula) == nullptr && tried.insert(formula).second) {
                    lesson.pictures.emplace(lesson.pictureKey(formula), typeset(formula, lesson.macros));
                }
            } catch (const InputError& error) {
                faults.push_back({step, "In " + inQuotes(replaced(formula, "\\textstyle ", "")) + ": " + error.what()});
            }
        }
    }
    return faults;
}

}  // namespace credence
