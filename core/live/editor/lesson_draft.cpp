#include "core/live/editor/lesson_draft.h"

#include "core/course/lesson_file.h"
#include "core/course/lesson_maths.h"
#include "core/course/markup.h"
#include "core/course/step_copy.h"
#include "core/engine/editing.h"
#include "core/live/editor/editor_fields.h"

namespace credence {

void MathsJob::run() {
    try {
        picture = typeset(formula, macros);
    } catch (const InputError& error) {
        fault = error.what();
    }
}

void LessonDraft::followPlace() {
    shown_ = preview_.lesson() == lesson_;
    if (isShown() && std::exchange(index_, preview_.index()) != preview_.index()) {
        refill();
    }
}

void LessonDraft::refill() {
    lastField_.clear();
    refusal_.clear();
    ++refills_;
    draftChanged();
}

void LessonDraft::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    earlier_.clear();
    later_.clear();
    unsaved_ = false;
    ++serial_;
    shown_ = preview_.lesson() == lesson_;
    index_ = isShown() ? preview_.index() : 0;
    refill();
    wantTypesetting();
}

void LessonDraft::resume(Lesson lesson) {
    start(std::move(lesson));
    unsaved_ = true;
}

std::string LessonDraft::fileText() const {
    refuseIf(step() == nullptr, "The lesson has no steps yet.");
    return savedText(lesson_);
}

void LessonDraft::noteSaved() {
    unsaved_ = false;
    draftChanged();
}

void LessonDraft::select(int index) {
    index_ = std::clamp(index, 0, std::max(0, static_cast<int>(lesson_.steps.size()) - 1));
    if (step() != nullptr) {
        preview_.open(lesson_, index_);
        updatePreview();
    } else if (isShown()) {
        workspace_.switchLab(workspace_.lab());
    }
    refill();
}

void LessonDraft::showTab(EditorTab tab) {
    tab_ = tab;
    updatePreview();
    refill();
}

void LessonDraft::updatePreview() {
    if (isShown()) {
        preview_.revise(lesson_, tab_ == EditorTab::Question);
        preview_.fold();
        while (tab_ == EditorTab::Maths && preview_.canUnfold()) {
            preview_.unfold();
        }
    }
}

LessonDraft::Version LessonDraft::version() {
    auto pictures = std::exchange(lesson_.pictures, {});
    auto images = std::exchange(lesson_.images, {});
    Version now{lesson_, index_};
    lesson_.pictures = std::move(pictures);
    lesson_.images = std::move(images);
    return now;
}

void LessonDraft::remember(Version before, const std::string& field) {
    constexpr std::size_t mostVersions = 200;
    if (std::exchange(lastField_, field) != field || field.empty()) {
        earlier_.push_back(std::move(before));
    }
    if (earlier_.size() > mostVersions) {
        earlier_.pop_front();
    }
    later_.clear();
    unsaved_ = true;
    ++revision_;
    wantTypesetting();
}

void LessonDraft::travel(std::deque<Version>& from, std::deque<Version>& to) {
    if (from.empty()) {
        return;
    }
    to.push_back(version());
    auto [lesson, index] = std::move(from.back());
    from.pop_back();
    lesson.pictures = std::move(lesson_.pictures);
    lesson.images = std::move(lesson_.images);
    lesson_ = std::move(lesson);
    unsaved_ = true;
    ++revision_;
    select(index);
    wantTypesetting();
}

int LessonDraft::makeRoom(std::size_t count) {
    refuseIf(lesson_.steps.size() + count > maxSteps,
             fmt::format("The limit of a lesson is {}.", counted(maxSteps, "step")), ErrorCode::PastLimit);
    remember(version());
    return step() != nullptr ? index_ + 1 : 0;
}

void LessonDraft::addStep() {
    refuseIf(preview_.showsSlide(), "A slide is showing. Open a lab, set it up, and then add it as a step.");
    LessonStep added{.scene = workspace_.scene(), .pace = presentPace()};
    if (step() != nullptr && step()->scene.lab == added.scene.lab) {
        added.controls = filtered(step()->controls, [&](const std::string& name) { return added.scene.has(name); });
    }
    index_ = makeRoom(1);
    lesson_.steps.insert(lesson_.steps.begin() + index_, added);
    // In a lab the teacher stays there, to set up the next step.
    const bool wasShown = isShown();
    shown_ = false;
    wasShown ? select(index_) : refill();
}

void LessonDraft::addSlide() {
    const int place = makeRoom(1);
    lesson_.steps.insert(lesson_.steps.begin() + place, {.scene = newScene(defaultLab()), .isSlide = true});
    tab_ = EditorTab::Words;
    select(place);
}

void LessonDraft::addImageSlides(const std::vector<DescribedImage>& images) {
    const int place = makeRoom(images.size());
    const Scene standIn = newScene(defaultLab());
    const auto slides = transformed(images, [&](const DescribedImage& image) {
        return LessonStep{.scene = standIn, .isSlide = true, .text = markdownFor(image)};
    });
    lesson_.steps.insert(lesson_.steps.begin() + place, slides.begin(), slides.end());
    select(place);
}

std::string LessonDraft::markdownFor(const DescribedImage& image) {
    std::string words = image.description.empty() ? "What it shows" : image.description;
    std::ranges::replace_if(
        words, [](char letter) { return std::string_view("[]{}\n").find(letter) != std::string_view::npos; }, ' ');
    return fmt::format("![{}]({})", words, addImage(lesson_, image.name, image.data));
}

void LessonDraft::replaceScene() {
    if (step() == nullptr || preview_.showsSlide()) {
        return;
    }
    remember(version());
    LessonStep& changed = lesson_.steps[index_];
    if (changed.scene.lab != workspace_.scene().lab) {
        changed.reveal = changed.ask.shows = {};
    }
    changed.scene = workspace_.scene();
    changed.isSlide = false;
    changed.pace = presentPace();
    std::erase_if(changed.controls, [&](const std::string& name) { return !changed.scene.has(name); });
    isShown() ? select(index_) : refill();
}

void LessonDraft::removeStep() {
    if (step() != nullptr) {
        remember(version());
        lesson_.steps.erase(lesson_.steps.begin() + index_);
        select(index_);
    }
}

void LessonDraft::moveStep(int from, int to) {
    if (from == to || std::min(from, to) < 0 || std::max(from, to) >= std::ssize(lesson_.steps)) {
        return;
    }
    remember(version());
    const LessonStep moved = std::move(lesson_.steps[from]);
    lesson_.steps.erase(lesson_.steps.begin() + from);
    lesson_.steps.insert(lesson_.steps.begin() + to, moved);
    select(to);
}

void LessonDraft::setField(const std::string& id, const Json& value) {
    if (step() == nullptr) {
        return;
    }
    try {
        Version before = version();
        setEditorField({lesson_, lesson_.steps[index_]}, id, value);
        remember(std::move(before), isTypedField(id) ? id : "");
        refusal_.clear();
        updatePreview();
    } catch (const InputError& error) {
        refusal_ = error.what();
    }
    draftChanged();
}

std::optional<MathsJob> LessonDraft::nextMaths() const {
    for (std::size_t offset = 0; offset < lesson_.steps.size(); ++offset) {
        for (const std::string& formula : mathsOf(lesson_.steps[(index_ + offset) % lesson_.steps.size()])) {
            if (const std::string key = lesson_.pictureKey(formula);
                !lesson_.pictures.contains(key) && !mathsFaults_.contains(key)) {
                return MathsJob{.formula = formula, .macros = lesson_.macros, .key = key};
            }
        }
    }
    return std::nullopt;
}

void LessonDraft::takeMaths(const MathsJob& done) {
    if (done.fault.empty()) {
        lesson_.pictures[done.key] = done.picture;
        ++revision_;
    } else {
        mathsFaults_[done.key] = done.fault;
    }
    updatePreview();
    draftChanged();
}

}  // namespace credence
