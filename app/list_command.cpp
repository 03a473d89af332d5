#include "app/commands.h"
#include "core/base/json.h"
#include "core/course/course.h"
#include "core/data/data_source.h"
#include "core/engine/lab.h"

namespace credence {

void listCommand(const Arguments& arguments) {
    Json labs = Json::array();
    for (const Lab* lab : allLabs()) {
        labs.push_back({{"name", lab->name}, {"title", lab->title}});
    }
    Json lessons = Json::array();
    Json readyLectures = Json::array();
    for (const CourseEntry& entry : lessonsAndLectures()) {
        const Lesson& lesson = entry.outline();
        (entry.plan != nullptr ? readyLectures : lessons)
            .push_back({{"name", entry.name}, {"title", lesson.title}, {"steps", lesson.steps.size()}});
    }
    Json datasets = Json::array();
    for (const DataSource& set : dataSources()) {
        datasets.push_back({{"name", set.name}, {"title", set.label}, {"source", set.real ? set.note : "synthetic"}});
    }

    if (arguments.has("json")) {
        fmt::print(
            "{}",
            jsonText({{"labs", labs}, {"lessons", lessons}, {"lectures", readyLectures}, {"datasets", datasets}}));
        return;
    }
    const auto print = [](const char* heading, const Json& items) {
        fmt::print("{}\n", heading);
        for (const Json& item : items) {
            const std::string source = item.contains("source") ? " (" + item.value("source", "") + ")" : "";
            fmt::print("  {:<27}{}{}\n", item.value("name", ""), item.value("title", ""), source);
        }
    };
    print("Labs", labs);
    print("\nLessons", lessons);
    print("\nReady lectures", readyLectures);
    print("\nData sets, for --set dataset=NAME", datasets);
}

}  // namespace credence
