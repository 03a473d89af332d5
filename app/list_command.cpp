#include <fmt/format.h>

#include "commands.h"
#include "core/io/json.h"
#include "core/labs/bundled_data.h"
#include "core/labs/course.h"
#include "core/labs/lab.h"
#include "core/scene/toy_classes.h"
#include "core/scene/toy_data.h"

namespace credence {

void listCommand(const Arguments& arguments) {
    Json labs = Json::array();
    for (const Lab* lab : allLabs()) {
        labs.push_back({{"name", lab->info().name}, {"title", lab->info().title}});
    }
    Json lessons = Json::array();
    for (const CourseEntry& entry : course()) {
        const Lesson lesson = entry.outline();
        lessons.push_back({{"name", entry.name}, {"title", lesson.title}, {"steps", lesson.steps.size()}});
    }
    Json datasets = Json::array();
    for (const ToySet& set : toySets()) {
        datasets.push_back({{"name", set.name}, {"title", set.label}, {"source", "synthetic"}});
    }
    for (const ToyClasses& set : toyClassSets()) {
        datasets.push_back({{"name", set.name}, {"title", set.label}, {"source", "synthetic"}});
    }
    for (const BundledSet& set : bundledSets()) {
        datasets.push_back({{"name", set.name}, {"title", set.label}, {"source", set.credit}});
    }

    if (arguments.has("json")) {
        fmt::print("{}", jsonText({{"labs", labs}, {"lessons", lessons}, {"datasets", datasets}}));
        return;
    }
    const auto print = [](const char* heading, const Json& items) {
        fmt::print("{}\n", heading);
        for (const Json& item : items) {
            const std::string source = item.contains("source") ? " (" + item.value("source", "") + ")" : "";
            fmt::print("  {:<25}{}{}\n", item.value("name", ""), item.value("title", ""), source);
        }
    };
    print("Labs", labs);
    print("\nLessons", lessons);
    print("\nData sets, for --set dataset=NAME", datasets);
}

}  // namespace credence
