#pragma once

#include "core/course/course.h"

namespace credence {

/// The words of a text, each after a space. Letter case, accents, apostrophes, hyphens and plurals play no part.
std::string searchForm(std::string_view text);

struct SearchQuery {
    explicit SearchQuery(std::string_view typed);

    /// Whether each word begins one of those in that search form.
    bool isIn(const std::string& form) const;

    std::string phrase;
    std::vector<std::string> words;
};

struct LessonMatch {
    const CourseEntry* entry;
    std::size_t step;  ///< The first that has the phrase, or else the words.
};

/// The best first: a lesson that is named so, then one that defines the term, then the rest by how often they use it.
std::vector<LessonMatch> lessonsFound(const SearchQuery& query);

/// Of the first few terms that match, among the course's and `ownTerms`.
std::vector<std::string> definitionsFound(const SearchQuery& query, std::vector<GlossaryTerm> ownTerms);

}  // namespace credence
