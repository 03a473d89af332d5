#include "core/course/course.h"

#include "core/course/glossary.h"
#include "core/course/lectures.h"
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
        InputError inKey("In " + key + ": " + error.what());
        inKey.setting = key;
        throw InputError(inKey);
    }
}

void checkLayerName(const std::string& name, const Scene& scene) {
    const auto slash = name.find('/');
    if (slash == std::string::npos) {
        throw InputError(inQuotes(name) + " must be a panel and one of its layers, as in 'prediction/mean'.");
    }
    findNamed(findLab(scene.lab).panels, name.substr(0, slash), "panel");
}

std::function<std::string(const std::string&)> courseMaths;

const CourseEntry* entryNamed(const std::vector<CourseEntry>& entries, std::string_view name) {
    const auto found = std::ranges::find(entries, asciiLower(name), &CourseEntry::name);
    return found == entries.end() ? nullptr : &*found;
}

bool isBuiltIn(const CourseEntry& entry) {
    try {
        return !builtInText(entry.fileName()).empty();
    } catch (const std::out_of_range&) {
        return false;
    }
}

}  // namespace

const Lesson& CourseEntry::outline() const {
    if (plan != nullptr) {
        static const std::vector<Lesson> assembled = transformed(
            lectures(), [](const CourseEntry& entry) { return entry.plan->assembled(&CourseEntry::outline); });
        return assembled.at(findLesson(name) - lectures().data());
    }
    static const std::vector<Lesson> outlines = transformed(course(), [](const CourseEntry& entry) {
        // In a web page the typeset maths come last, and are most of a file.
        const std::string_view text = builtInText(entry.fileName());
        return lessonFromText(text.substr(0, text.find("\n[[typeset]]")), {});
    });
    return outlines.at(number() - 1);
}

void setCourseMaths(std::function<std::string(const std::string&)> tablesOf) {
    courseMaths = std::move(tablesOf);
}

std::string CourseEntry::text() const {
    if (plan != nullptr) {
        return savedText(load());
    }
    return std::string(builtInText(fileName())) + (courseMaths ? courseMaths(name) : "");
}

Lesson CourseEntry::load() const {
    if (plan != nullptr) {
        return plan->assembled(&CourseEntry::load);
    }
    Lesson lesson = checkedLesson(text());
    for (const GlossaryTerm& term : termsMentioned(lesson.steps, termsSoFar())) {
        appendOnce(lesson.terms, term);
    }
    return lesson;
}

std::vector<GlossaryTerm> CourseEntry::termsSoFar() const {
    if (plan != nullptr) {
        return course().back().termsSoFar();
    }
    std::vector<GlossaryTerm> terms = outline().terms;
    for (const CourseEntry& earlier : std::span(course()).first(number() - 1)) {
        append(terms, earlier.outline().terms);
    }
    return terms;
}

int CourseEntry::number() const {
    return static_cast<int>(findLesson(name) - course().data()) + 1;
}

const std::vector<CourseEntry>& course() {
    static const std::vector<CourseEntry> entries = [] {
        std::vector<CourseEntry> all;
        const char* section = "Foundations";
        const auto add = [&](const char* name, const char* needs) { all.push_back({name, section, splitList(needs)}); };
        add("bayes-rule", "");
        add("gaussian-mean", "bayes-rule");
        add("your-own-model", "bayes-rule, gaussian-mean");
        add("decisions", "your-own-model");
        section = "Regression";
        add("basis-functions", "gaussian-mean");
        add("overfitting", "bayes-rule, basis-functions");
        add("priors-regularise", "bayes-rule, gaussian-mean, overfitting");
        add("predictive-distribution", "gaussian-mean, priors-regularise");
        add("online-learning", "priors-regularise, predictive-distribution");
        add("wrong-model", "overfitting, predictive-distribution");
        add("occams-razor", "bayes-rule, overfitting, priors-regularise, predictive-distribution");
        section = "Gaussian processes";
        add("functions-as-gaussians", "predictive-distribution");
        add("kernel-parameters", "occams-razor, functions-as-gaussians");
        add("building-kernels", "kernel-parameters");
        add("many-inputs", "kernel-parameters, building-kernels");
        add("uncertain-hyperparameters", "gaussian-mean, occams-razor, kernel-parameters");
        add("long-series", "online-learning, kernel-parameters, building-kernels");
        add("three-regressions", "basis-functions, predictive-distribution, functions-as-gaussians, building-kernels");
        section = "Approximate inference";
        add("kl-divergence", "gaussian-mean, occams-razor");
        add("elbo", "online-learning, kl-divergence");
        add("mean-field", "kl-divergence, elbo");
        add("monte-carlo", "elbo, mean-field");
        add("sampling", "mean-field, monte-carlo");
        add("hamiltonian-monte-carlo", "sampling");
        section = "Models for real data";
        add("outliers", "gaussian-mean, overfitting, hamiltonian-monte-carlo");
        add("counts-and-labels", "predictive-distribution, functions-as-gaussians, hamiltonian-monte-carlo");
        add("sparse-priors", "priors-regularise, hamiltonian-monte-carlo");
        add("groups", "gaussian-mean, uncertain-hyperparameters, hamiltonian-monte-carlo");
        add("checking-a-model", "counts-and-labels, groups");
        section = "Bayesian deep learning";
        add("neural-networks", "basis-functions, priors-regularise");
        add("weight-uncertainty", "elbo, mean-field, hamiltonian-monte-carlo, neural-networks");
        add("mc-dropout", "elbo, weight-uncertainty");
        add("deep-ensembles", "predictive-distribution, kl-divergence, weight-uncertainty");
        add("laplace", "hamiltonian-monte-carlo, counts-and-labels, weight-uncertainty");
        add("loss-landscapes", "hamiltonian-monte-carlo, neural-networks, deep-ensembles");
        add("infinite-width", "functions-as-gaussians, three-regressions, outliers, weight-uncertainty");
        add("method-arena", "weight-uncertainty, mc-dropout, deep-ensembles, laplace, loss-landscapes");
        section = "Uncertainty in use";
        add("two-uncertainties", "bayes-rule, predictive-distribution, kl-divergence");
        add("out-of-distribution", "counts-and-labels, deep-ensembles, laplace, two-uncertainties");
        add("knowing-when-to-ask", "deep-ensembles, two-uncertainties, out-of-distribution");
        add("drug-discovery", "many-inputs, mc-dropout, two-uncertainties, knowing-when-to-ask");
        add("bayesian-optimisation", "functions-as-gaussians, kernel-parameters, drug-discovery");
        add("lost-in-pictures", "deep-ensembles, out-of-distribution, knowing-when-to-ask");
        add("medical-images", "two-uncertainties, knowing-when-to-ask, lost-in-pictures");
        // A web page has only the files that it brought along.
        return filtered(all, isBuiltIn);
    }();
    return entries;
}

const std::vector<CourseEntry>& lectures() {
    static const std::vector<CourseEntry> entries = [] {
        std::vector<CourseEntry> all;
        const auto isPresent = [](const LecturePlan::Part& part) {
            return entryNamed(course(), part.lesson) != nullptr;
        };
        for (const LecturePlan& plan : lecturePlans()) {
            if (std::ranges::all_of(plan.parts, isPresent)) {
                all.push_back({.name = plan.name, .section = "Ready lectures", .plan = &plan});
            }
        }
        return all;
    }();
    return entries;
}

const std::vector<CourseEntry>& lessonsAndLectures() {
    static const std::vector<CourseEntry> entries = concatenated(course(), lectures());
    return entries;
}

const CourseEntry* findLesson(std::string_view name) {
    const CourseEntry* lesson = entryNamed(course(), name);
    return lesson != nullptr ? lesson : entryNamed(lectures(), name);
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
                std::ranges::for_each(valuesOf(formula), checkReading);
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

Lesson checkedLesson(std::string_view text, const std::function<void(const std::string&)>& checkPicture) {
    return lessonFromText(text, {completed, checkStep, checkPicture});
}

}  // namespace credence
