#include "ui/publish/web_page.h"

#include <QBuffer>
#include <QRegularExpression>

#include "core/base/json.h"
#include "core/base/label_text.h"
#include "core/base/option_names.h"
#include "core/course/course.h"
#include "core/course/guide.h"
#include "core/course/lesson_file.h"
#include "core/course/sharing.h"
#include "core/data/data_source.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "ui/maths/mathjax.h"
#include "ui/plot/figure.h"
#include "ui/system/formula_picture.h"
#include "ui/system/picture_file.h"
#include "ui/system/web_runtime.h"

namespace credence {
namespace {

/// A browser must hold it as one string, and twice more in the core.
constexpr std::size_t maxPageContentBytes = 100'000'000;

std::string htmlText(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

/// Fills each {{name}} of the runtime once, and never looks into what it has put in.
std::string filledRuntime(std::string_view runtime, const std::map<std::string, std::string>& parts) {
    std::map<std::size_t, std::string> places;
    for (const auto& [name, text] : parts) {
        const auto at = runtime.find("{{" + name + "}}");
        refuseIf(at == std::string_view::npos,
                 "The web runtime is damaged or of another version: build it again with ./run web.");
        places[at] = name;
    }
    std::string page;
    std::size_t done = 0;
    for (const auto& [at, name] : places) {
        page.append(runtime.substr(done, at - done)).append(parts.at(name));
        done = at + name.size() + 4;
    }
    return page.append(runtime.substr(done));
}

/// Whether a page of the scene carries that set: if it is in use, or is small and one of the lab's choices.
bool needsPictures(const Scene& scene, const std::string& set) {
    const std::optional<DataSchema>& schema = findLab(scene.lab).data;
    return schema && (scene[param::dataset] == set || (scene.pinned && needsPictures(*scene.pinned, set)) ||
                      (findDataSource(set)->suits(*schema) && packedPictures(set).size() < 200'000));
}

/// Whether the plots can show maths, which must then be typeset in the page. A lesson's own is typeset already.
bool needsTypesetter(const Scene& scene) {
    const FigureStyle& figure = scene.view.figure;
    const auto hasMaths = [](const auto& entry) { return labelFrom(entry.second).starts_with(mathsMark); };
    return findLab(scene.lab).showsMaths || figure.hasMultiples() || std::ranges::any_of(figure.labels, hasMaths);
}

/// A slide has no picture, so the next step that has one stands in.
const LessonStep& pictured(const Lesson& lesson, int index) {
    const auto live = std::ranges::find(lesson.steps.begin() + index, lesson.steps.end(), false, &LessonStep::isSlide);
    return live != lesson.steps.end() ? *live : lesson.steps.at(index);
}

/// `text` with the first group of each match replaced.
std::string withEach(const std::string& text, const char* pattern,
                     const std::function<std::string(const std::string&)>& change) {
    const QString whole = QString::fromStdString(text);
    std::string result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(whole)) {
        result +=
            whole.mid(done, match.capturedStart(1) - done).toStdString() + change(match.captured(1).toStdString());
        done = match.capturedEnd(1);
    }
    return result + whole.mid(done).toStdString();
}

/// The lessons and the guide. Their formulas draw the same few hundred letters again and again, so each letter's
/// outline stands once, in `letters`, and a path holds its number there.
Json wholeCourse() {
    std::vector<std::string> letters;
    const auto numberOf = [&](const std::string& outline) {
        appendOnce(letters, outline);
        return std::to_string(std::ranges::find(letters, outline) - letters.begin());
    };
    Json json{{"guide", asJson(concatenated(courseMap(), courseReference()))}};
    for (const CourseEntry& entry : course()) {
        json["files"][entry.fileName()] = withEach(entry.text(), "\nsvg = \"(.+)\"", [&](const std::string& picture) {
            return packed(withEach(unpackedOutlines(picture), " d=\"([^\"]+)", numberOf));
        });
    }
    json["letters"] = letters;
    return json;
}

class WebPage final : public Production {
public:
    explicit WebPage(WebContent content) : content_(std::move(content)) {}

    void compute(int /*piece*/) override {
        if (content_.scene) {
            content_.scene = withOnlyUsedData(*content_.scene);
            append(warnings, heldDataNotices("The page", *content_.scene));
        } else if (content_.lesson && !content_.isBuiltIn) {
            content_.lesson = withOnlyUsedData(*content_.lesson);
            append(warnings, heldDataNotices("The page", *content_.lesson));
        }
        exported_ = exportedJson();
        runtime_ = webRuntime();
        const LessonStep* step = content_.lesson ? &pictured(*content_.lesson, content_.step) : nullptr;
        const Scene opening = step != nullptr ? step->scene : newScene(defaultLab());
        Scene scene = content_.scene ? *content_.scene : opening;
        takeTrigger(scene);
        const std::string teachingTitle = content_.lesson ? content_.lesson->title : courseTitle;
        title_ = content_.scene ? findLab(scene.lab).title : teachingTitle;
        Report report = Pipeline(scene).finalReport();
        append(warnings, report.notices);
        if (step != nullptr && step->hidesFit()) {
            hideAnswer(report, step->ask);
        }
        still_ = report.panels;
    }

    void paint(int /*piece*/) override {
        image_ = Figure{.panels = still_,
                        .theme = content_.theme != nullptr ? content_.theme : &allThemes().front(),
                        .size = {800, 500}}
                     .image();
    }

    std::string finish() override {
        QBuffer png;
        // Fewer colours make it smaller.
        image_.convertToFormat(QImage::Format_RGB444)
            .convertToFormat(QImage::Format_RGB32)
            .convertToFormat(QImage::Format_Indexed8, Qt::ThresholdDither)
            .save(&png, "PNG", 0);
        return filledRuntime(runtime_, {{"title", htmlText(title_)},
                                        {"description", htmlText(still_.front().description)},
                                        {"still", png.data().toBase64().toStdString()},
                                        {"content", exported_}});
    }

private:
    /// With no < in it, so that no text of the user's can end its element.
    std::string exportedJson() {
        Json json{{"step", content_.step}, {"course", !content_.scene && !content_.lesson}};
        if (content_.theme != nullptr) {
            json["theme"] = content_.theme->name;
        }
        if (content_.scene) {
            json["scene"] = sceneToText(*content_.scene);
        } else if (content_.lesson) {
            for (auto& [source, picture] : content_.lesson->pictures) {
                picture = packed(unpackedOutlines(picture));
            }
            json["lesson"] = lessonToText(*content_.lesson);
            if (!content_.lesson->terms.empty()) {
                json["guide"] = asJson(std::vector{glossaryOf(*content_.lesson)});
            }
        } else {
            json["more"] = packed(jsonText(wholeCourse()));
        }
        for (const std::string_view name : packedPictureSets) {
            const std::string set(name);
            const auto needs = [&](const LessonStep& step) { return needsPictures(step.scene, set); };
            if (content_.scene ? needsPictures(*content_.scene, set)
                               : !content_.lesson || std::ranges::any_of(content_.lesson->steps, needs)) {
                json["pictures"][set] = QByteArray::fromStdString(packedPictures(set)).toBase64().toStdString();
            }
        }
        if (content_.scene ? needsTypesetter(*content_.scene)
                           : !content_.lesson ||
                                 std::ranges::any_of(content_.lesson->steps, needsTypesetter, &LessonStep::scene)) {
            json["typesetter"] = packed(typesetterScript());
        }
        std::string text = replaced(jsonText(json), "<", "\\u003c");
        refuseIf(
            text.size() > maxPageContentBytes,
            worded(
                "The data are over a web page's limit of 100 MB. Load fewer rows or columns, with [--lines] or [--x]."),
            ErrorCode::PastLimit);
        return text;
    }

    WebContent content_;
    std::string exported_;
    std::string runtime_;
    std::string title_;
    std::vector<Panel> still_;
    QImage image_;
};

}  // namespace

std::shared_ptr<Production> webPageProduction(WebContent content) {
    return std::make_shared<WebPage>(std::move(content));
}

}  // namespace credence
