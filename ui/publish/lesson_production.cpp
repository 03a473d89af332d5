#include "core/course/homework.h"
#include "ui/publish/web_page.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

namespace credence {
namespace {

class LessonFile final : public Production {
public:
    explicit LessonFile(Lesson lesson) : lesson_(std::move(lesson)) {}
    void compute(int /*piece*/) override {}
    void paint(int /*piece*/) override {}
    std::string finish() override { return savedText(lesson_); }

private:
    Lesson lesson_;
};

std::shared_ptr<Production> productionIn(const std::string& path, WebContent content, std::string student) {
    if (isSceneFile(path)) {
        return std::make_shared<LessonFile>(*content.lesson);
    }
    if (extensionOf(path) == "pdf") {
        return handoutProduction(*content.lesson, content.theme != nullptr ? *content.theme : allThemes().front(),
                                 std::move(student));
    }
    refuseIf(extensionOf(path) != "html", "A whole lesson exports as .html, .pdf or .credence.");
    return webPageProduction(std::move(content));
}

}  // namespace

std::shared_ptr<Production> lessonProduction(const std::string& path, WebContent content, std::string student) {
    auto warnings = content.lesson->homework ? givenAway(*content.lesson) : std::vector<std::string>{};
    auto production = productionIn(path, std::move(content), std::move(student));
    append(production->warnings, std::move(warnings));
    return production;
}

}  // namespace credence
