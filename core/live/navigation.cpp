#include "core/live/navigation.h"

#include "core/course/course.h"
#include "core/course/course_search.h"

namespace credence {
namespace {

using RowKind = NavigationRow::Kind;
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

std::vector<NavigationRow> searchResults(const Application& app, const SearchQuery& query) {
    RowList list;
    for (const std::string& definition : definitionsFound(query, app.lesson.lesson().terms)) {
        list.add("Glossary", {.kind = RowKind::Definition, .text = definition});
    }
    for (const LessonMatch& match : lessonsFound(query)) {
        NavigationRow row = lessonRow(app, *match.entry);
        row.place = fmt::format("{}:{}", match.entry->name, match.step + 1);
        list.add("Course", row);
    }
    for (const Lab* lab : allLabs()) {
        if (query.isIn(searchForm(lab->name + " " + lab->title + " " + lab->summary))) {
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
    if (const SearchQuery wanted(query); !wanted.words.empty()) {
        return searchResults(app, wanted);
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
    for (const CourseEntry& entry : lessonsAndLectures()) {
        list.add(entry.section, lessonRow(app, entry));
    }
    return list.rows;
}

}  // namespace credence
