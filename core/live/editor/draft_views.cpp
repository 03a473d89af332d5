// What the editor shows of a draft, and of the lessons that it can copy from.

#include "core/course/course.h"
#include "core/course/lesson_check.h"
#include "core/course/markup.h"
#include "core/course/step_copy.h"
#include "core/live/editor/editor_fields.h"
#include "core/live/editor/lesson_draft.h"

namespace credence {
namespace {

std::vector<std::string> numberedSummaries(const Lesson& lesson) {
    return transformed(lesson.steps, [&](const LessonStep& step) {
        return fmt::format("{}. {}", &step - lesson.steps.data() + 1, step.summary());
    });
}

}  // namespace

std::vector<std::string> LessonDraft::faults() const {
    std::vector<std::string> found = faultsAsWritten(lesson_, *step());
    for (const std::string& formula : mathsOf(*step())) {
        if (const auto fault = mathsFaults_.find(lesson_.pictureKey(formula)); fault != mathsFaults_.end()) {
            appendOnce(found, fault->second);
        }
    }
    return found;
}

EditorView LessonDraft::view() const {
    EditorView view{.steps = numberedSummaries(lesson_),
                    .selected = index_,
                    .tabs = {"Words", "Maths", "Question", "Lesson"},
                    .tab = static_cast<int>(tab_),
                    .refills = refills_};
    if (step() == nullptr) {
        view.message = "Set up a lab and press “Add step”, or begin with a slide or with steps of another lesson.";
        return view;
    }
    const bool showsItsLab = live_.report() && live_.shownScene().lab == step()->scene.lab;
    view.fields = editorFieldsOf(lesson_, *step(), tab_, showsItsLab ? live_.report().get() : nullptr);
    view.message = refusal_.empty() ? joined(faults(), "\n") : refusal_;
    view.isFault = !view.message.empty();
    if (!view.isFault && !isShown()) {
        view.message = "Click a step in the list to see it as your students will.";
    }
    return view;
}

std::vector<ValueOffer> LessonDraft::offersIn(const std::string& id, const std::string& before) const {
    return step() != nullptr ? valueOffersIn(*step(), id, before) : std::vector<ValueOffer>{};
}

StepSourceView LessonDraft::sourceView(std::string source) const {
    if (source.empty()) {
        source = preview_.name().empty() ? course().front().name : preview_.name();
    }
    StepSourceView view{.chosen = source};
    if (fileLesson_) {
        view.lessons.push_back({fileSource, fileLesson_->title.empty() ? "Your file" : fileLesson_->title});
    }
    append(view.lessons, transformed(lessonsAndLectures(), [](const CourseEntry& entry) {
               return MenuChoice{entry.name, entry.outline().title};
           }));
    view.steps = numberedSummaries(source == fileSource && fileLesson_
                                       ? *fileLesson_
                                       : findNamed(lessonsAndLectures(), source, "lesson").outline());
    return view;
}

void LessonDraft::copyFrom(const std::string& source, const std::vector<std::size_t>& steps) {
    refuseIf(steps.empty(), "Tick the steps to copy.");
    const Lesson from =
        source == fileSource && fileLesson_ ? *fileLesson_ : findNamed(lessonsAndLectures(), source, "lesson").load();
    const int place = makeRoom(steps.size());
    copySteps(from, steps, lesson_, place);
    select(place);
}

}  // namespace credence
