#include "core/live/page_export.h"

#include "core/base/label_text.h"
#include "core/base/option_names.h"
#include "core/course/course.h"
#include "core/course/guide.h"
#include "core/course/lesson_file.h"
#include "core/course/sharing.h"
#include "core/data/data_source.h"
#include "core/data/pictures/picture_sets.h"
#include "core/engine/data_parameters.h"

namespace credence {
namespace {

constexpr auto largePictureSet = "clothes";
/// A browser must hold it as one string, and twice more in the core.
constexpr std::size_t maxPageContentBytes = 100'000'000;

/// Whether the plots can show maths, which must then be typeset in the page. A lesson's own is typeset already.
bool showsMathsInPlots(const Scene& scene) {
    const FigureStyle& figure = scene.view.figure;
    const auto hasMaths = [](const auto& entry) { return labelFrom(entry.second).starts_with(mathsMark); };
    return findLab(scene.lab).showsMaths || figure.hasMultiples() || std::ranges::any_of(figure.labels, hasMaths);
}

}  // namespace

bool needsPictures(const Scene& scene, const std::string& set) {
    const std::optional<DataSchema>& schema = findLab(scene.lab).data;
    return schema && (scene[param::dataset] == set || (scene.pinned && needsPictures(*scene.pinned, set)) ||
                      (findDataSource(set)->suits(*schema) && set != largePictureSet));
}

PageExport::PageExport(WebContent content)
    : title(courseTitle), json{{"step", content.step}, {"course", content.hasCourse()}} {
    using enum WebContent::Purpose;
    json["isStudio"] = content.purpose == Studio;
    json["reportsToPlatform"] = content.purpose == Platform;
    if (content.theme != nullptr) {
        json["theme"] = content.theme->name;
    }
    std::vector<Scene> scenes;
    if (content.scene) {
        scenes = {withOnlyUsedData(*content.scene)};
        title = findLab(content.scene->lab).title;
        notices = heldDataNotices("The page", scenes.front());
        json["scene"] = sceneToText(scenes.front());
    } else if (content.lesson) {
        refuseIf(content.purpose == Platform && content.lesson->homework,
                 "A SCORM package is for practice, and holds the answers. Export homework as a web page, and fill in "
                 "the gradebook when you mark it.");
        const Lesson lesson = content.isBuiltIn ? *content.lesson : withOnlyUsedData(*content.lesson);
        scenes = transformed(lesson.steps, &LessonStep::scene);
        title = lesson.title;
        notices = content.isBuiltIn ? std::vector<std::string>{} : heldDataNotices("The page", lesson);
        json["lesson"] = lessonToText(lesson);
        if (!lesson.terms.empty()) {
            json["guide"] = asJson(std::vector{glossaryOf(lesson)});
        }
    }
    refuseIf(
        jsonText(json).size() > maxPageContentBytes,
        worded("The data are over a web page's limit of 100 MB. Load fewer rows or columns, with [--lines] or [--x]."),
        ErrorCode::PastLimit);
    for (const std::string_view name : packedPictureSets) {
        const std::string set(name);
        if (scenes.empty() ||
            std::ranges::any_of(scenes, [&](const Scene& scene) { return needsPictures(scene, set); })) {
            pictureSets.push_back(set);
        }
    }
    needsTypesetter = scenes.empty() || std::ranges::any_of(scenes, showsMathsInPlots);
}

std::string htmlText(std::string text) {
    for (const auto& [sign, entity] :
         {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"\n", "&#10;"}}) {
        text = replaced(text, sign, entity);
    }
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' && letter != '\t'; }, ' ');
    return text;
}

std::string scormManifest(const std::string& title) {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="credence-{0:08x}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
          xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{1}</title>
      <item identifier="lesson" identifierref="page">
        <title>{1}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{2}">
      <file href="{2}"/>
    </resource>
  </resources>
</manifest>
)",
                       fingerprint(title), htmlText(title.empty() ? "Lesson" : title), scormPageName);
}

}  // namespace credence
