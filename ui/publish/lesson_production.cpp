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

}  // namespace

std::shared_ptr<Production> lessonProduction(const std::string& path, WebContent content, std::string student) {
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

}  // namespace credence
