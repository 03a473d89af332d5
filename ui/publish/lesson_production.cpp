#include "core/course/homework.h"
#include "core/course/lesson_file.h"
#include "core/course/sharing.h"
#include "ui/publish/web_page.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

namespace credence {
namespace {

class LessonFile final : public Production {
public:
    LessonFile(Lesson lesson, bool isBuiltIn) : lesson_(std::move(lesson)), isBuiltIn_(isBuiltIn) {}
    /// A sheet is for the students. Any other lesson file is its author's own, and stays whole.
    void compute(int /*piece*/) override {
        if (lesson_.homework && !isBuiltIn_) {
            lesson_ = withOnlyUsedData(lesson_);
            append(warnings, heldDataNotices("The sheet", lesson_));
        }
    }
    void paint(int /*piece*/) override {}
    std::string finish() override { return savedText(lesson_); }

private:
    Lesson lesson_;
    bool isBuiltIn_;
};

std::shared_ptr<Production> productionIn(const std::string& path, WebContent content, std::string student) {
    if (isSceneFile(path)) {
        return std::make_shared<LessonFile>(*content.lesson, content.isBuiltIn);
    }
    const Theme& theme = content.theme != nullptr ? *content.theme : allThemes().front();
    if (extensionOf(path) == "pdf") {
        return handoutProduction(*content.lesson, theme, std::move(student));
    }
    if (extensionOf(path) == "ipynb") {
        return notebookProduction(*content.lesson, theme);
    }
    if (extensionOf(path) == "zip") {
        content.purpose = WebContent::Purpose::Platform;
    } else {
        refuseIf(extensionOf(path) != "html", "A whole lesson exports as .html, .pdf, .ipynb, .zip or .credence.");
    }
    return webPageProduction(std::move(content));
}

}  // namespace

std::shared_ptr<Production> lessonProduction(const std::string& path, WebContent content, std::string student) {
    if (content.lesson->homework) {
        refuseToReplaceLesson(path, "a sheet without its answers");
    }
    auto warnings = content.lesson->homework ? givenAway(*content.lesson) : std::vector<std::string>{};
    auto production = productionIn(path, std::move(content), std::move(student));
    append(production->warnings, std::move(warnings));
    return production;
}

}  // namespace credence
