#include "core/course/course.h"
#include "core/live/live_lesson.h"

namespace credence {

std::string LiveLesson::workKey() const {
    if (!lesson().homework) {
        return name();
    }
    std::string questions = lesson().title;
    for (const std::size_t place : lesson().questions()) {
        questions += lesson().steps[place].ask.id + lesson().steps[place].ask.kindName();
    }
    return fmt::format("homework-{:08x}", fingerprint(questions));
}

void LiveLesson::keepWork() {
    if (!workKey().empty()) {
        store(workKey(), work_.toText());
    }
}

Json LiveLesson::answer() const {
    return lesson().homework && step()->ask ? work_.answers.value(step()->ask.id, Json()) : draft_;
}

void LiveLesson::setAnswer(Json answer) {
    if (!isAsking()) {
        return;
    }
    judgement_.reset();
    draft_ = std::move(answer);
    if (lesson().homework && step()->ask) {
        work_.answers[step()->ask.id] = draft_;
        if (draft_.is_null() || (draft_.is_string() && trimmed(draft_.get<std::string>()).empty())) {
            work_.answers.erase(step()->ask.id);
        }
        keepWork();
    }
    coverChanged();
}

void LiveLesson::checkAnswer() {
    if (!isAsking() || lesson().homework) {
        return;
    }
    const Ask& ask = step()->ask;
    if (!ask || ask.kind == Ask::Kind::Text) {
        return reveal();
    }
    try {
        refuseIf(draft_.is_null() && ask.kind != Ask::Kind::Task, "Give an answer first.");
        const bool ready =
            live_.isCurrent() && !live_.learningProgress() && quotedReport().complete && !quotedReport().panels.empty();
        refuseIf(!ready && ask.kind != Ask::Kind::Choice, "The fit is not ready. Check again once it is.");
        judgement_ = judged(ask, draft_, quotedReport());
    } catch (const InputError& error) {
        judgement_ = {false, error.what()};
    }
    judgement_->right ? reveal() : coverChanged();
}

void LiveLesson::showHint() {
    hinted_ = true;
    coverChanged();
}

void LiveLesson::reveal() {
    closeQuestion();
    announce();
}

void LiveLesson::setStudent(const std::string& student) {
    const bool another = nameKey(std::exchange(work_.student, std::string(trimmed(student)))) != nameKey(student);
    keepWork();
    another&& lesson().personal&& isOpen() ? goTo(index()) : coverChanged();
}

std::string LiveLesson::answeredText() const {
    return fmt::format("{} of {} answered", work_.answers.size(), lesson().questions().size());
}

std::string LiveLesson::progressIn(const std::string& name, std::size_t steps) const {
    const std::size_t seen = Work::fromText(stored(name)).seen.size();
    return seen == 0 ? "" : seen >= steps ? "✓" : fmt::format("{}/{}", seen, steps);
}

void LiveLesson::resetProgress() {
    for (const std::string& key : lesson().homework ? std::vector{workKey()} : namesOf(course())) {
        store(key, "");
    }
    work_ = {};
    isOpen() && lesson().homework ? goTo(0) : announce();
}

}  // namespace credence
