#include "core/course/course.h"

#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/spans.h"
#include "core/data/built_in.h"
#include "core/engine/editing.h"

namespace credence {

namespace {

/// Puts the key before the message of any InputError.
void checkKey(const std::string& key, const std::function<void()>& check) {
    try {
        check();
    } catch (const InputError& error) {
        throw InputError("In " + key + ": " + error.what());
    }
}

void checkLayerName(const std::string& name, const Scene& scene) {
    const auto slash = name.find('/');
    if (slash == std::string::npos) {
        throw InputError(inQuotes(name) + " must be a panel and one of its layers, as in 'prediction/mean'.");
    }
    findNamed(findLab(scene.lab).panels, name.substr(0, slash), "panel");
}

}  // namespace

Lesson CourseEntry::outline() const {
    return lessonFromText(builtInText(fileName()), {});
}

Lesson CourseEntry::load() const {
    return checkedLesson(builtInText(fileName()));
}

const std::vector<CourseEntry>& course() {
    static const std::vector<CourseEntry> entries = [] {
        std::vector<CourseEntry> all;
        const auto add = [&](const char* section, std::initializer_list<const char*> names) {
            for (const char* name : names) {
                all.push_back({name, section});
            }
        };
        add("Foundations", {"bayes-rule", "gaussian-mean"});
        add("Regression", {"basis-functions", "overfitting", "priors-regularise", "predictive-distribution",
                           "online-learning", "wrong-model", "occams-razor"});
        add("Gaussian processes",
            {"functions-as-gaussians", "kernel-parameters", "building-kernels", "three-regressions"});
        add("Approximate inference", {"kl-divergence", "elbo", "mean-field", "sampling"});
        add("Bayesian deep learning",
            {"weight-uncertainty", "mc-dropout", "deep-ensembles", "laplace", "infinite-width", "method-arena"});
        add("Uncertainty in use",
            {"two-uncertainties", "out-of-distribution", "knowing-when-to-ask", "drug-discovery", "medical-images"});
        return all;
    }();
    return entries;
}

const CourseEntry* findLesson(std::string_view name) {
    const auto found = std::ranges::find(course(), asciiLower(name), &CourseEntry::name);
    return found == course().end() ? nullptr : &*found;
}

std::string faultInWords(const LessonStep& step) {
    const auto checkReading = [&](const Reading& reading) {
        if (!reading.expression.empty()) {
            checkExpression(reading.expression, step.scene);
        }
        return std::string();
    };
    try {
        eachText(step, [&](const char* key, const std::string& text) {
            checkKey(key, [&] { withReadings(hasReadings(step, key) ? text : "", checkReading); });
        });
        for (const std::string& formula : formulasOf(step)) {
            checkKey(formula == step.formula ? "formula" : "why", [&] {
                for (const Term& term : checkedTerms(formula)) {
                    refuseIf(step.isSlide, "a slide has no plot for a \\term to point at.");
                    checkLayerName(term.mark, step.scene);
                    checkReading(term.value);
                }
            });
        }
    } catch (const InputError& error) {
        return error.what() + std::string(" It shows as typed; {{ and }} are plain braces.");
    }
    return "";
}

std::vector<std::string> faultsInWords(const Lesson& lesson) {
    std::vector<std::string> faults;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        if (const std::string fault = faultInWords(lesson.steps[i]); !fault.empty()) {
            faults.push_back(fmt::format("Step {}: {}", i + 1, fault));
        }
    }
    return faults;
}

std::string filledIn(const std::string& text, const Scene& scene, const Readings& readings) {
    return withReadings(text, [&](const Reading& reading) -> std::string {
        if (const auto value = readings.find(reading.expression); value != readings.end()) {
            return reading.format(value->second);
        }
        try {
            checkExpression(reading.expression, scene);
            return "…";
        } catch (const InputError&) {
            return reading.asTyped();
        }
    });
}

void checkStep(const LessonStep& step) {
    const Scene& scene = step.scene;
    checkKey("controls", [&] {
        const ParamSpecs specs = findLab(scene.lab).parameters(scene);
        for (const std::string& name : step.controls) {
            findSpec(specs, name);
        }
    });
    checkKey("reveal", [&] {
        for (const std::string& name : step.reveal) {
            checkLayerName(name, scene);
        }
    });
    checkKey("shows", [&] {
        for (const std::string& name : step.ask.shows) {
            if (name != "all") {
                checkLayerName(name, scene);
            }
        }
    });
}

std::vector<std::string> searchedTexts(const Lesson& lesson) {
    return mapped(lesson.steps, [](const LessonStep& step) {
        return plainWords(
            joined({step.title, step.text, step.question, step.caption, step.task, step.ask.prompt}, " "));
    });
}

Lesson checkedLesson(std::string_view text, const std::function<void(const std::string&)>& checkPicture) {
    return lessonFromText(text, {completed, checkStep, checkPicture});
}

}  // namespace credence
