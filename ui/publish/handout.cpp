#include "core/course/lesson_maths.h"
#include "ui/publish/printed_step.h"
#include "ui/publish/production.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

class Handout final : public Production {
    Q_DECLARE_TR_FUNCTIONS(credence::Handout)

public:
    Handout(Lesson lesson, const Theme& theme, std::string student)
        : lesson_(std::move(lesson)), student_(std::move(student)), paper_(lesson_.title, theme) {}

    int pieceCount() const override { return static_cast<int>(lesson_.steps.size()); }

    void compute(int piece) override {
        if (piece == 0) {
            completeMaths(lesson_);
        }
        append(warnings, steps_
                             .emplace_back(lesson_, piece, fmt::format("{}.", piece + 1),
                                           ComputedStep::of(lesson_, piece, student_))
                             .report()
                             .notices);
    }

    void paint(int piece) override {
        if (piece == 0) {
            putTitle();
        }
        putStep(paper_, lesson_, steps_.back());
        if (piece + 1 == pieceCount()) {
            putAnswers(paper_, lesson_, steps_);
            putGlossary();
            paper_.printUpTo(paper_.pageCount());
        }
    }

    std::string finish() override { return paper_.bytes(); }

private:
    void putTitle() {
        const QString title = QString::fromStdString(lesson_.title);
        paper_.newPage(title);
        paper_.putText(title, typeface(22, QFont::DemiBold), paper_.theme().ink);
        paper_.skip(10);
        if (lesson_.homework) {
            paper_.putText(tr("Name: %1").arg(student_.empty() ? QString(40, '_') : QString::fromStdString(student_)),
                           typeface(13), paper_.theme().ink);
            paper_.skip(18);
        }
    }

    void putGlossary() {
        if (!lesson_.terms.empty()) {
            paper_.skip(18);
            paper_.keepRoom(100);
            paper_.bookmark(tr("Glossary").toStdString());
            paper_.putText(tr("Glossary"), typeface(18, QFont::DemiBold), paper_.theme().ink);
            paper_.putGuide(glossaryOf(lesson_));
        }
    }

    Lesson lesson_;
    std::string student_;
    Paper paper_;
    std::vector<PrintedStep> steps_;
};

}  // namespace

std::shared_ptr<Production> handoutProduction(Lesson lesson, const Theme& theme, std::string student) {
    return std::make_shared<Handout>(std::move(lesson), theme, std::move(student));
}

}  // namespace credence
