#include "core/live/learning_record.h"

namespace credence {
namespace {

/// SCORM 1.2 promises to keep this many characters.
constexpr std::size_t mostSuspendData = 4096;

}  // namespace

void LearningRecord::resume(const std::string& suspendData, LiveLesson& lesson) {
    try {
        const Json record = Json::parse(suspendData);
        seen_ = record.at("seen").get<std::set<int>>();
        earned_ = record.at("earned").get<std::set<std::uint32_t>>();
        Work work;
        for (const std::size_t place : lesson.lesson().questions()) {
            const std::string& id = lesson.lesson().steps[place].ask.id;
            if (record.at("answers").contains(id)) {
                work.answers[id] = record.at("answers").at(id);
            }
            if (earned_.contains(fingerprint(id))) {
                work.finished.insert(id);
            }
        }
        lesson.restoreWork(work);
        lesson.goTo(record.at("place"));
    } catch (const Json::exception&) {
        return;
    }
}

std::string LearningRecord::suspendDataOf(const LiveLesson& lesson) const {
    Json record{{"place", lesson.index()}, {"seen", seen_}, {"earned", earned_}, {"answers", lesson.work().answers}};
    const auto textOf = [](const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); };
    // The score must fit, so the longest answers make way.
    for (Json& answers = record["answers"]; textOf(record).size() > mostSuspendData && !answers.empty();) {
        answers.erase(std::max_element(answers.begin(), answers.end(), [&](const Json& a, const Json& b) {
            return textOf(a).size() < textOf(b).size();
        }));
    }
    return textOf(record);
}

PlatformReport LearningRecord::follow(const LiveLesson& lesson) {
    const std::vector<LessonStep>& steps = lesson.lesson().steps;
    seen_.insert(lesson.index());
    std::erase_if(seen_, [&](int step) { return step >= std::ssize(steps); });
    double points = 0;
    double mostPoints = 0;
    for (const std::size_t place : lesson.lesson().questions()) {
        const Question& ask = steps[place].ask;
        if (lesson.work().finished.contains(ask.id)) {
            earned_.insert(fingerprint(ask.id));
        }
        if (ask.kind != Question::Kind::Text) {
            points += earned_.contains(fingerprint(ask.id)) ? ask.points : 0;
            mostPoints += ask.points;
        }
    }
    return {.location = std::to_string(lesson.index() + 1),
            .status = seen_.size() == steps.size() ? "completed" : "incomplete",
            .score = mostPoints > 0 ? std::optional(std::round(100 * points / mostPoints)) : std::nullopt,
            .suspendData = suspendDataOf(lesson)};
}

}  // namespace credence
