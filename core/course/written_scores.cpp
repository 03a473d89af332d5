#include "core/course/written_scores.h"

#include "core/course/homework.h"

namespace credence {

WrittenScores::Answer WrittenScores::keyOf(Answer answer) {
    answer.student = nameKey(answer.student);
    answer.studentId = nameKey(answer.studentId);
    return answer;
}

void WrittenScores::merge(const std::string& file) {
    try {
        const Json content = Json::parse(file);
        for (const Json& entry : content.at("scores")) {
            const Answer answer{entry.at("lesson"), entry.at("student"), entry.at("student_id"), entry.at("question"),
                                entry.at("answer")};
            const Json& points = entry.at("score");
            const std::string time = entry.at("scored_at");
            if (!knows(answer) || scores_.at(keyOf(answer)).time < time) {
                set(answer, points.is_null() ? std::nullopt : std::optional(points.get<double>()), time);
            }
        }
    } catch (const Json::exception&) {
        throw InputError("it is damaged, or is not a file of scores.", ErrorCode::Syntax);
    }
}

std::string WrittenScores::toText() const {
    const auto entryOf = [](const auto& each) -> Json {
        const auto& [answer, score] = each;
        return {{"lesson", answer.lesson},        {"student", answer.student},
                {"student_id", answer.studentId}, {"question", answer.question},
                {"answer", answer.text},          {"score", score.points ? Json(*score.points) : Json()},
                {"scored_at", score.time}};
    };
    return jsonText({{"scores", transformed(scores_, entryOf)}});
}

std::optional<double> WrittenScores::of(const Answer& answer) const {
    return knows(answer) ? scores_.at(keyOf(answer)).points : std::nullopt;
}

void WrittenScores::set(const Answer& answer, std::optional<double> points, const std::string& time) {
    scores_[keyOf(answer)] = {points, time};
}

}  // namespace credence
