#include "core/course/course.h"
#include "core/course/hand_in.h"
#include "core/course/typed_answer.h"
#include "core/live/live_lesson.h"

namespace credence {
namespace {

bool isBlank(const Json& answer) {
    return answer.is_null() || (answer.is_string() && trimmed(answer.get<std::string>()).empty());
}

}  // namespace

std::string LiveLesson::progressKey() const {
    return lesson().homework ? workStore_->progressKey() : name();
}

void LiveLesson::openWork() {
    workStore_.emplace(static_cast<Storage&>(*this), lesson());
    if (const auto student = lesson().homework ? workStore_->migrateSingleStudent() : std::nullopt) {
        setVisitor(lesson().title, *student);
    }
    work_ = workStore_->load(lesson().homework ? visitor(lesson().title) : "");
}

void LiveLesson::changeWork(const std::function<void(Work&)>& change) {
    work_ = workStore_->load(work_.student);
    change(work_);
    workStore_->save(work_);
}

void LiveLesson::followStorage() {
    if (!isOpen() || !lesson().homework) {
        return;
    }
    work_ = workStore_->load(work_.student);
    if (keptAnswer() == (isBlank(draft_) ? Json() : draft_) || !keepsAnswers()) {
        coverChanged();
    } else {
        goTo(index());
    }
}

Json LiveLesson::keptAnswer() const {
    return keepsAnswers() ? work_.answers.value(LessonPlace::step()->ask.id, Json()) : Json();
}

Json LiveLesson::answer() const {
    return draft_;
}

void LiveLesson::setAnswer(Json answer) {
    if (!isAsking() || awaitsName()) {
        return;
    }
    judgement_.reset();
    draft_ = std::move(answer);
    if (keepsAnswers()) {
        changeWork([&, id = step()->ask.id](Work& work) {
            work.revised.erase(id);
            work.answers[id] = draft_;
            if (isBlank(draft_)) {
                work.answers.erase(id);
            }
        });
    }
    coverChanged();
}

std::string LiveLesson::answerNote() const {
    if (!isAsking() || !step()->ask) {
        return "";
    }
    std::vector<std::string> sentences;
    if (step()->ask.kind == Question::Kind::Number && draft_.is_string()) {
        if (const auto typed = TypedAnswer::read(draft_.get<std::string>())) {
            sentences.push_back(typed->inWords());
        }
    }
    if (keepsAnswers() && work_.revised.contains(step()->ask.id)) {
        sentences.emplace_back("This question has changed since you answered it. Check your answer.");
    } else if (lesson().homework && !isBlank(draft_)) {
        sentences.emplace_back("Your answer is on the sheet.");
    }
    return joined(sentences, " ");
}

void LiveLesson::checkAnswer() {
    if (!isAsking() || lesson().homework) {
        return;
    }
    const Question& ask = step()->ask;
    if (!ask || ask.kind == Question::Kind::Text) {
        return reveal();
    }
    try {
        refuseIf(draft_.is_null() && ask.kind != Question::Kind::Task, "Give an answer first.");
        const bool ready =
            live_.isCurrent() && !live_.learningProgress() && quotedReport().complete && !quotedReport().panels.empty();
        refuseIf(!ready && ask.kind != Question::Kind::Choice, "The fit is not ready. Check again once it is.");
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
    if (isAsking() && keepsAnswers() && !lesson().homework) {
        const Question& ask = step()->ask;
        if (ask.kind == Question::Kind::Text ? !isBlank(draft_) : judgement_ && judgement_->right) {
            changeWork([&](Work& work) {
                work.answers[ask.id] =
                    ask.kind == Question::Kind::Task ? editsBetween(start_, workspace_.scene()) : draft_;
                work.finished.insert(ask.id);
                work.revised.erase(ask.id);
            });
        }
    }
    closeQuestion();
    announce();
}

void LiveLesson::setStudent(const std::string& student) {
    if (!isOpen() || !lesson().homework) {
        return;
    }
    const std::string typed(trimmed(student));
    const bool wasNamed = !nameKey(work_.student).empty();
    if (nameKey(typed) == nameKey(work_.student) && !newName_) {
        setVisitor(lesson().title, work_.student = typed);
        coverChanged();
        return;
    }
    work_ = workStore_->load(work_.student);
    if (wasNamed && !work_.answers.empty() && !typed.empty() && !workStore_->knows(typed)) {
        newName_ = typed;
        announce();
        return;
    }
    if (!wasNamed) {
        workStore_->claimUnnamed(typed);
    }
    switchStudent(typed);
}

std::string LiveLesson::nameQuestion() const {
    return newName_ ? fmt::format("These answers were given as {}. Is {} the same student?", inQuotes(work_.student),
                                  inQuotes(*newName_))
                    : "";
}

void LiveLesson::confirmName(bool isCorrection) {
    if (!newName_) {
        return;
    }
    const std::string student = *newName_;
    if (isCorrection) {
        workStore_->correctName(work_.student, student);
    }
    switchStudent(student);
}

void LiveLesson::switchStudent(const std::string& student) {
    workspace_.endGesture();
    newName_.reset();
    setVisitor(lesson().title, student);
    // On a shared computer, a new student must not begin at the last student's step and miss the first questions.
    goTo(isWhereItWasLeft_ && workStore_->load(student).answers.empty() ? 0 : index());
}

void LiveLesson::setStudentId(const std::string& id) {
    if (isOpen() && lesson().homework && !newName_ && trimmed(id) != work_.studentId) {
        changeWork([&](Work& work) { work.studentId = trimmed(id); });
        coverChanged();
    }
}

std::string LiveLesson::handIn(const std::string& time) {
    refuseIf(newName_.has_value(), "Say whether the new name is the same student before you hand in.");
    followStorage();
    return handInFile(lesson(), work_, time);
}

std::string LiveLesson::answeredText() const {
    return fmt::format("{} of {} answered", work_.answers.size(), lesson().questions().size());
}

std::string LiveLesson::progressIn(const std::string& name, std::size_t steps) const {
    const std::size_t seen = LessonProgress::fromText(stored(name)).seen.size();
    if (seen == 0) {
        return "";
    }
    return seen >= steps ? "✓" : fmt::format("{}/{}", seen, steps);
}

void LiveLesson::resetProgress() {
    if (workStore_) {
        workStore_->forget(work_.student);
    }
    work_ = {};
    newName_.reset();
    if (lesson().homework) {
        store(progressKey(), "");
        setVisitor(lesson().title, "");
        isOpen() ? goTo(0) : announce();
        return;
    }
    for (const CourseEntry& entry : lessonsAndLectures()) {
        store(entry.name, "");
        store(WorkStore::readersKey(entry.outline().title), "");
    }
    announce();
}

}  // namespace credence
