#include "core/course/course_search.h"

#include "core/course/glossary.h"
#include "core/course/spans.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

/// A lesson in search forms.
struct SearchedLesson {
    std::vector<std::string> names;
    std::vector<std::string> terms;
    std::vector<std::string> steps;
};

std::vector<std::string> namesInSearchForm(const GlossaryTerm& term) {
    return transformed(concatenated({term.name}, term.also), searchForm);
}

/// It is kept, since a search runs at every keystroke.
const std::vector<SearchedLesson>& searchedCourse() {
    static const std::vector<SearchedLesson> lessons = transformed(course(), [](const CourseEntry& entry) {
        const Lesson& lesson = entry.outline();
        SearchedLesson searched{.names = {searchForm(entry.name), searchForm(lesson.title)}};
        for (const GlossaryTerm& term : lesson.terms) {
            append(searched.terms, namesInSearchForm(term));
        }
        searched.steps = transformed(lesson.steps, [](const LessonStep& step) {
            return searchForm(plainWords(joined(
                {step.title, step.text, step.details, step.question, step.caption, step.task, step.ask.prompt}, " ")));
        });
        return searched;
    });
    return lessons;
}

std::size_t timesIn(const std::string& form, const std::string& phrase) {
    std::size_t count = 0;
    for (auto at = form.find(phrase); at != std::string::npos; at = form.find(phrase, at + 1)) {
        ++count;
    }
    return count;
}

/// A larger one is a better match.
auto rankOf(const SearchedLesson& lesson, const SearchQuery& query) {
    const auto has = [&](const std::vector<std::string>& forms) {
        return std::ranges::any_of(forms, [&](const std::string& form) { return timesIn(form, query.phrase) > 0; });
    };
    return std::tuple(std::ranges::count(lesson.names, query.phrase) > 0,
                      std::ranges::count(lesson.terms, query.phrase) > 0, has(lesson.names),
                      query.isIn(joined(lesson.names, "")), has(lesson.terms),
                      timesIn(joined(lesson.steps, ""), query.phrase));
}

}  // namespace

std::string searchForm(std::string_view text) {
    std::string plain = searchable(text);
    for (const char* apostrophe : {"’", "‘", "ʼ", "'"}) {
        plain = replaced(plain, apostrophe, "");
    }
    for (const char* separator : {"‐", "–", "—", "“", "”"}) {
        plain = replaced(plain, separator, " ");
    }
    std::ranges::replace_if(plain, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
    std::string form;
    for (std::string word : splitList(replaced(plain, "iz", "is"), ' ')) {
        if (word.ends_with("sses")) {
            word.resize(word.size() - 2);
        }
        // "Bayes", "Bayes's" and "priors" all lose their ending, in the text as in the query.
        form += " " + (word.size() > 3 ? word.substr(0, word.find_last_not_of('s') + 1) : word);
    }
    return form;
}

SearchQuery::SearchQuery(std::string_view typed) : phrase(searchForm(typed)), words(splitList(phrase, ' ')) {}

bool SearchQuery::isIn(const std::string& form) const {
    return std::ranges::all_of(words,
                               [&](const std::string& word) { return form.find(" " + word) != std::string::npos; });
}

std::vector<LessonMatch> lessonsFound(const SearchQuery& query) {
    std::vector<std::pair<decltype(rankOf({}, query)), LessonMatch>> ranked;
    for (std::size_t i = 0; i < course().size(); ++i) {
        const SearchedLesson& lesson = searchedCourse()[i];
        const std::string names = joined(lesson.names, "");
        auto step = std::ranges::find_if(lesson.steps, [&](const std::string& form) {
            return query.isIn(names) || timesIn(form, query.phrase) > 0;
        });
        if (step == lesson.steps.end()) {
            step =
                std::ranges::find_if(lesson.steps, [&](const std::string& form) { return query.isIn(names + form); });
        }
        if (step != lesson.steps.end() || std::ranges::count(lesson.terms, query.phrase) > 0) {
            ranked.push_back(
                {rankOf(lesson, query), {&course()[i], (step - lesson.steps.begin()) % lesson.steps.size()}});
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
    return transformed(ranked, [](const auto& each) { return each.second; });
}

std::vector<std::string> definitionsFound(const SearchQuery& query, std::vector<GlossaryTerm> ownTerms) {
    constexpr std::size_t mostDefinitions = 3;
    for (const CourseEntry& entry : course()) {
        append(ownTerms, entry.outline().terms);
    }
    std::erase_if(ownTerms, [&](const GlossaryTerm& term) { return !query.isIn(joined(namesInSearchForm(term), "")); });
    std::ranges::stable_partition(ownTerms, [&](const GlossaryTerm& term) {
        return std::ranges::count(namesInSearchForm(term), query.phrase) > 0;
    });
    std::vector<std::string> definitions;
    for (const GlossaryTerm& term : ownTerms) {
        if (definitions.size() < mostDefinitions) {
            appendOnce(definitions, definitionOf(term));
        }
    }
    return definitions;
}

}  // namespace credence
