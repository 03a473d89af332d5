#include "ui/publish/web_page.h"

#include <QBuffer>
#include <QDeadlineTimer>
#include <QRegularExpression>

#include <quazip.h>
#include <quazipfile.h>

#include "core/base/json.h"
#include "core/base/option_names.h"
#include "core/course/course.h"
#include "core/course/guide.h"
#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "ui/maths/mathjax.h"
#include "ui/plot/figure.h"
#include "ui/system/formula_picture.h"
#include "ui/system/picture_file.h"
#include "ui/system/web_runtime.h"

namespace credence {
namespace {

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

/// A slide has no picture, so the next step that has one stands in.
const LessonStep& pictured(const Lesson& lesson, int index) {
    const auto live = std::ranges::find(lesson.steps.begin() + index, lesson.steps.end(), false, &LessonStep::isSlide);
    return live != lesson.steps.end() ? *live : lesson.steps.at(index);
}

/// The picture that a page shows until its own core has started. It is the finished fit if that is quick. Otherwise it
/// is the fit's first frame, with which the page itself begins.
Report stillReport(const Scene& scene) {
    constexpr std::chrono::milliseconds longestWait(150);
    Pipeline pipeline(scene);
    Report first = pipeline.report();
    for (const QDeadlineTimer deadline(longestWait); pipeline.stage() != Run::Stage::Done; pipeline.step()) {
        if (deadline.hasExpired()) {
            return first;
        }
    }
    return first.complete ? first : pipeline.report();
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

std::string scormPackage(const std::string& title, const std::string& page) {
    QBuffer bytes;
    QuaZip zip(&bytes);
    bool isSound = zip.open(QuaZip::mdCreate);
    for (const auto& [name, content] : {std::pair{scormManifestName, scormManifest(title)}, {scormPageName, page}}) {
        QuaZipNewInfo entry(name);
        entry.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
        QuaZipFile file(&zip);
        isSound =
            isSound && file.open(QIODevice::WriteOnly, entry) && file.write(QByteArray::fromStdString(content)) >= 0;
    }
    zip.close();
    refuseIf(!isSound || zip.getZipError() != ZIP_OK, "The package could not be zipped.");
    return bytes.data().toStdString();
}

class WebPage final : public Production {
public:
    explicit WebPage(WebContent content) : content_(std::move(content)) {}

    void compute(int /*piece*/) override {
        if (content_.lesson) {
            completeMaths(*content_.lesson);
            for (auto& [source, picture] : content_.lesson->pictures) {
                picture = packed(unpackedOutlines(picture));
            }
        }
        const PageExport page(content_);
        append(warnings, page.notices);
        title_ = page.title;
        runtime_ = webRuntime();
        exported_ = exportedJson(page);
        const LessonStep* step = content_.lesson ? &pictured(*content_.lesson, content_.step) : nullptr;
        const Scene opening = step != nullptr ? step->scene : newScene(defaultLab());
        Scene scene = content_.scene ? *content_.scene : opening;
        takeTrigger(scene);
        Report report = stillReport(scene);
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
        const std::string page = filledRuntime(runtime_, {{"title", htmlText(title_)},
                                                          {"description", htmlText(still_.front().description)},
                                                          {"still", png.data().toBase64().toStdString()},
                                                          {"content", exported_}});
        if (content_.purpose == WebContent::Purpose::Figures) {
            // In ASCII, since a host page may have any encoding.
            return replaced(webEmbedder(), R"("{{page}}")", Json(page).dump(-1, ' ', true));
        }
        return content_.purpose == WebContent::Purpose::Platform ? scormPackage(title_, page) : page;
    }

private:
    /// With no < in it, so that no text of the user's can end its element.
    std::string exportedJson(const PageExport& page) const {
        Json json = page.json;
        if (content_.hasCourse()) {
            json["more"] = packed(jsonText(wholeCourse()));
        }
        for (const std::string& set : page.pictureSets) {
            json["pictures"][set] = QByteArray::fromStdString(packedPictures(set)).toBase64().toStdString();
        }
        if (page.needsTypesetter) {
            json["typesetter"] = packed(typesetterScript());
        }
        if (content_.purpose == WebContent::Purpose::Studio) {
            json["embedder"] = webEmbedder();
        }
        return replaced(jsonText(json), "<", "\\u003c");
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
