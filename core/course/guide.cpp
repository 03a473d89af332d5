#include "core/course/guide.h"

#include "core/course/course.h"
#include "core/course/notation.h"
#include "core/course/spans.h"

namespace credence {
namespace {

std::vector<std::string> inCourse(std::vector<std::string> names) {
    return filtered(std::move(names), [](const std::string& name) { return findLesson(name) != nullptr; });
}

std::vector<std::vector<std::string>> meetingsOf(const std::vector<std::string>& lists) {
    return transformed(lists, [](const std::string& list) { return inCourse(splitList(list)); });
}

std::vector<GuidePage::Link> titleLinks(const std::vector<std::string>& lessons) {
    return transformed(lessons, [](const std::string& name) { return GuidePage::Link{name, numberedTitle(name)}; });
}

GuidePage needsPage() {
    GuidePage page{"Map", {{.about = "Each lesson needs those beside it, and whatever they need in turn."}}};
    for (const CourseEntry& entry : course()) {
        if (page.parts.back().heading != entry.section) {
            page.parts.push_back({entry.section});
        }
        page.parts.back().rows.push_back(
            {.label = numberedTitle(entry.name),
             .text = entry.needs.empty() ? "Calculus, matrices and basic probability." : "",
             .links = titleLinks(inCourse(entry.needs)),
             .opens = entry.name});
    }
    return page;
}

GuidePage pathsPage() {
    GuidePage page{"Paths"};
    for (const CoursePath& path : coursePaths()) {
        GuidePage::Part part{path.title, path.about};
        for (const std::vector<std::string>& lessons : path.meetings) {
            part.rows.push_back(
                {.label = fmt::format("{} {}", path.meeting, part.rows.size() + 1), .links = titleLinks(lessons)});
        }
        if (const auto skipped = path.skipped(); !skipped.empty()) {
            part.rows.push_back(
                {"Left out", "The lessons above also draw on these, so give their gist:", titleLinks(skipped)});
        }
        page.parts.push_back(std::move(part));
    }
    return page;
}

GuidePage::Link numberLink(const CourseEntry& entry) {
    return {entry.name, fmt::format("Lesson\u00A0{}", entry.number())};
}

GuidePage notationPage() {
    GuidePage page{"Notation"};
    for (const Notation& each : courseNotation()) {
        const CourseEntry& entry = *findLesson(each.lesson);
        if (page.parts.empty() || page.parts.back().heading != entry.section) {
            page.parts.push_back({entry.section});
        }
        page.parts.back().rows.push_back({joined(each.symbols, ",\u2002"), each.meaning, {numberLink(entry)}});
    }
    return page;
}

std::vector<GuidePage::Row> termRows(const Lesson& lesson, const std::vector<GuidePage::Link>& links) {
    return transformed(lesson.terms, [&](const GlossaryTerm& term) {
        const std::string symbol = term.symbol.empty() ? "" : " (" + term.symbol + ")";
        const std::string also = term.also.empty() ? "" : " Also: " + joined(term.also, ", ") + ".";
        const std::string reference = term.reference.empty() ? "" : " See " + term.reference;
        return GuidePage::Row{plainWords(term.name + symbol), plainWords(term.definition + also + reference), links};
    });
}

GuidePage glossaryPage(std::vector<GuidePage::Row> rows) {
    std::ranges::stable_sort(rows, {}, [](const GuidePage::Row& row) { return asciiLower(row.label); });
    return {"Glossary", {{.rows = std::move(rows)}}};
}

}  // namespace

std::vector<std::string> CoursePath::skipped() const {
    std::vector<std::string> taught;
    std::vector<std::string> needed;
    for (const std::vector<std::string>& lessons : meetings) {
        for (const std::string& name : lessons) {
            taught.push_back(name);
            append(needed, findLesson(name)->needs);
        }
    }
    return filtered(namesOf(course()), [&](const std::string& name) {
        return std::ranges::count(needed, name) > 0 && std::ranges::count(taught, name) == 0;
    });
}

const std::vector<CoursePath>& coursePaths() {
    static const std::vector<CoursePath> paths{
        {"One lecture", "From a coin to a curve with error bars, in about 90 minutes.", "Lecture",
         meetingsOf({"bayes-rule, gaussian-mean, predictive-distribution"})},
        {"Six lectures", "The shortest way to uncertainty in neural networks.", "Lecture",
         meetingsOf({"bayes-rule, gaussian-mean, basis-functions",
                     "overfitting, priors-regularise, predictive-distribution",
                     "occams-razor, functions-as-gaussians, kernel-parameters", "kl-divergence, elbo, mean-field",
                     "neural-networks, weight-uncertainty, deep-ensembles",
                     "two-uncertainties, out-of-distribution, knowing-when-to-ask"})},
        {"A semester", "The whole course, with two lectures a week.", "Week",
         meetingsOf(
             {"bayes-rule, gaussian-mean, your-own-model", "decisions, basis-functions, overfitting, priors-regularise",
              "predictive-distribution, online-learning, wrong-model",
              "occams-razor, functions-as-gaussians, kernel-parameters",
              "building-kernels, many-inputs, uncertain-hyperparameters, long-series",
              "three-regressions, kl-divergence, elbo, mean-field", "monte-carlo, sampling, hamiltonian-monte-carlo",
              "outliers, counts-and-labels, sparse-priors, groups",
              "checking-a-model, neural-networks, weight-uncertainty",
              "mc-dropout, deep-ensembles, laplace, loss-landscapes", "infinite-width, method-arena, two-uncertainties",
              "out-of-distribution, knowing-when-to-ask, drug-discovery",
              "bayesian-optimisation, lost-in-pictures, medical-images"})}};
    return paths;
}

std::vector<GuidePage> courseMap() {
    return {needsPage(), pathsPage()};
}

std::vector<GuidePage> courseReference() {
    std::vector<GuidePage::Row> rows;
    for (const CourseEntry& entry : course()) {
        append(rows, termRows(entry.outline(), {numberLink(entry)}));
    }
    return {notationPage(), glossaryPage(std::move(rows))};
}

GuidePage glossaryOf(const Lesson& lesson) {
    return glossaryPage(termRows(lesson, {}));
}

std::string numberedTitle(const std::string& lesson) {
    const CourseEntry& entry = *findLesson(lesson);
    return fmt::format("{}.\u00A0{}", entry.number(), entry.outline().title);
}

}  // namespace credence
