#include "core/course/lesson_file.h"
#include "core/course/sharing.h"
#include "core/engine/editing.h"
#include "core/report/report_json.h"
#include "core/scene/scene_file.h"
#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/host.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

/// Takes the page's jobs. Its script calls advance() when that is due, and hears of newer jobs in between.
class JobWorker {
public:
    Reply begin(std::string_view bytes) {
        auto [job, sameData] = fromWire<SentJob>(bytes);
        // The very same data, so that a change of view does not refit.
        data_ = job.scene.data = sameData ? data_ : job.scene.data;
        const Outcome first = computation_.begin(std::move(job), hostProgress);
        pacing.revokeSteps();
        pacing.restart(Clock::now());
        return replyWith(first);
    }

    Reply advance() {
        constexpr std::chrono::milliseconds longestDeafness{6};
        std::optional<Outcome> outcome;
        for (const Moment end = Clock::now() + longestDeafness; !computation_.isDone() && !outcome;) {
            outcome = computation_.advance(computation_.takeTurn(pacing));
            if (const Moment now = Clock::now();
                now > end || (!computation_.isDone() && computation_.due(pacing) > now)) {
                break;
            }
        }
        return replyWith(outcome);
    }

    Pacing pacing;

private:
    Reply replyWith(const std::optional<Outcome>& outcome) const {
        Reply reply{.bytes = outcome ? toWire(*outcome) : ""};
        reply.json["exhausted"] = outcome && outcome->error == Computation::outOfMemory;
        if (!computation_.isDone() && computation_.due(pacing) != Moment::max()) {
            reply.json["wait"] =
                std::chrono::duration<double, std::milli>(computation_.due(pacing) - Clock::now()).count();
        }
        return reply;
    }

    Computation computation_;
    std::shared_ptr<const Dataset> data_;
};

Reply outputOf(const Json& message, std::string_view bytes) {
    const auto scene = fromWire<Scene>(bytes);
    std::vector<std::string> notices;
    std::string text =
        outputText(scene, findNamed(findLab(scene.lab).outputs, textAt(message, "name"), "content"), notices);
    return {{{"notices", joined(notices, " ")}}, std::move(text)};
}

/// A lesson is left to the page. So is completing a scene that names its data, since only the page has the bundled
/// pictures.
Reply sceneInFile(std::string_view text) {
    if (isLessonText(text)) {
        return {{{"isLesson", true}}};
    }
    return {.bytes =
                toWire(sceneFromText(text, [](const Scene& scene) { return scene.data ? completed(scene) : scene; }))};
}

Reply finalResults(const Json& message, std::string_view bytes) {
    Pipeline pipeline(fromWire<Scene>(bytes));
    const Json results =
        toJson(pipeline.finalResults(message.contains("at") ? Places(message.at("at").get<Numbers>()) : std::nullopt));
    return {.bytes = jsonText({{"lab", pipeline.scene().lab}, {"results", results}, {"warnings", pipeline.notices()}})};
}

}  // namespace

std::vector<std::string_view> partsOf(const Json& message, std::string_view bytes) {
    std::vector<std::string_view> parts;
    for (const Json& file : message.at("files")) {
        bytes.remove_prefix(parts.emplace_back(bytes.substr(0, file.at("size"))).size());
    }
    return parts;
}

std::optional<Reply> workerCommand(const std::string& name, const Json& message, std::string_view bytes) {
    static JobWorker worker;
    if (name == "begin") {
        return worker.begin(bytes);
    }
    if (name == "pacing") {
        worker.pacing.set(message.at("pace").is_null() ? HUGE_VAL : message.at("pace").get<double>(),
                          message.at("paused"));
    } else if (name == "grantStep") {
        worker.pacing.grantStep();
    } else if (name == "output") {
        return outputOf(message, bytes);
    } else if (name == "results") {
        return finalResults(message, bytes);
    } else if (name == "readScene") {
        return sceneInFile(bytes);
    } else if (name != "advance") {
        for (const auto group : {tableCommand, pictureCommand, lessonCommand}) {
            if (std::optional<Reply> reply = group(name, message, bytes)) {
                return reply;
            }
        }
        return std::nullopt;
    }
    return worker.advance();
}

Reply answer(std::string_view json, std::string_view bytes) {
    try {
        const Json message = Json::parse(json);
        const std::string name = message.at("do");
        std::optional<Reply> reply = workerCommand(name, message, bytes);
        return reply ? std::move(*reply) : pageCommand(name, message, bytes);
    } catch (const std::bad_alloc&) {
        return {{{"error", Computation::outOfMemory}}};
    } catch (const std::exception& error) {
        return {{{"error", error.what()}}};
    }
}

}  // namespace credence
