#include "core/live/navigation.h"

#include "core/course/course.h"
#include "core/course/glossary.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

using RowKind = NavigationRow::Kind;
using SearchWords = std::vector<std::string>;

bool hasAll(const std::string& foldedText, const SearchWords& words) {
    return std::ranges::all_of(words,
                               [&](const std::string& word) { return foldedText.find(word) != std::string::npos; });
}

/// The folded text of each step of the lesson. It is kept, since a search runs at every keystroke.
const std::vector<std::string>& searchIndexOf(const CourseEntry& entry) {
    static std::map<std::string, std::vector<std::string>> indexes;
    const auto [index, isNew] = indexes.try_emplace(entry.name);
    if (isNew) {
        index->second = transformed(searchedTexts(entry.outline()), [&](const std::string& text) {
            return searchable(entry.name + " " + entry.outline().title + " " + text);
        });
    }
    return index->second;
}

/// Builds the list, and puts a heading above each run of rows that share one.
struct RowList {
    void add(const std::string& heading, NavigationRow row) {
        if (std::exchange(lastHeading, heading) != heading) {
            rows.push_back({.kind = RowKind::Heading, .text = heading});
        }
        rows.push_back(std::move(row));
    }

    std::vector<NavigationRow> rows;
    std::string lastHeading;
};

NavigationRow lessonRow(const Application& app, const CourseEntry& entry) {
    return {.kind = RowKind::Entry,
            .text = entry.outline().title,
            .place = entry.name,
            .progress = app.lesson.progressIn(entry.name, entry.outline().steps.size()),
            .isOpen = app.lesson.isOpen() && app.lesson.name() == entry.name};
}

NavigationRow labRow(const Application& app, const Lab& lab) {
    return {.kind = RowKind::Entry,
            .text = lab.title,
            .place = lab.name,
            .isOpen = !app.lesson.isOpen() && app.workspace.scene().lab == lab.name};
}

void addDefinitions(RowList& list, const Application& app, const SearchWords& words) {
    constexpr std::size_t mostDefinitions = 3;
    std::vector<GlossaryTerm> terms = app.lesson.lesson().terms;
    for (const CourseEntry& entry : course()) {
        append(terms, entry.outline().terms);
    }
    std::vector<std::string> definitions;
    for (const GlossaryTerm& term : terms) {
        if (definitions.size() < mostDefinitions &&
            hasAll(searchable(term.name + " " + joined(term.also, " ")), words)) {
            appendOnce(definitions, definitionOf(term));
        }
    }
    for (const std::string& definition : definitions) {
        list.add("Glossary", {.kind = RowKind::Definition, .text = definition});
    }
}

std::vector<NavigationRow> searchResults(const Application& app, const SearchWords& words) {
    RowList list;
    addDefinitions(list, app, words);
    for (const CourseEntry& entry : course()) {
        const std::vector<std::string>& steps = searchIndexOf(entry);
        const auto match = std::ranges::find_if(steps, [&](const std::string& text) { return hasAll(text, words); });
        if (match != steps.end()) {
            NavigationRow row = lessonRow(app, entry);
            row.place = fmt::format("{}:{}", entry.name, match - steps.begin() + 1);
            list.add("Course", row);
        }
    }
    for (const Lab* lab : allLabs()) {
        if (hasAll(searchable(lab->name + " " + lab->title + " " + lab->summary), words)) {
            list.add("Labs", labRow(app, *lab));
        }
    }
    if (list.rows.empty()) {
        return {{.kind = RowKind::Heading, .text = "Nothing found"}};
    }
    return list.rows;
}

}  // namespace

std::vector<NavigationRow> navigationRows(const Application& app, NavigationTab tab, const std::string& query) {
    if (const SearchWords words = splitList(searchable(query), ' '); !words.empty()) {
        return searchResults(app, words);
    }
    RowList list;
    if (tab == NavigationTab::Labs) {
        for (const Lab* lab : allLabs()) {
            list.add(lab->section, labRow(app, *lab));
        }
        return list.rows;
    }
    if (const std::optional<Lesson>& own = app.ownLesson()) {
        list.add("Your lesson", {.kind = RowKind::Entry,
                                 .text = own->title.empty() ? "Untitled" : own->title,
                                 .place = Application::ownLessonName,
                                 .isOpen = app.lesson.isOpen() && app.lesson.name().empty()});
    }
    for (const CourseEntry& entry : course()) {
        list.add(entry.section, lessonRow(app, entry));
    }
    return list.rows;
}

}  // namespace credence
