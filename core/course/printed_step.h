#pragma once

#include "core/course/rich_text.h"

namespace credence {

/// A step's scene as one student meets it, and its finished report. A slide that asks nothing has neither.
struct ComputedStep {
    static ComputedStep of(const Lesson& lesson, std::size_t index, const std::string& student = {});

    Scene scene;
    Report report;
};

/// A part of a printed step that stays on one page.
struct PrintBlock {
    enum class Kind { Caption, Slide, DerivationLine, AnswerLines };

    /// For panels of that height.
    double figureWidth(double height) const;

    Kind kind = Kind::Caption;
    RichText words;
    std::string formula;
    std::vector<Panel> panels;
    double figureHeight = 0;  ///< That suits the panels, in pixels at 96 to the inch.
    std::string settings;     ///< The values of the step's controls, for a line under the panels.
    int lineCount = 0;        ///< To write an answer on.
};

/// What a handout or the book prints of one step. The window and the web page each lay the blocks out.
class PrintedStep {
public:
    // In pixels, at 96 to the inch.
    static constexpr double textWidth = 666;
    static constexpr double labelSize = 9.9;

    /// `number` leads its words, and the lesson must outlive it.
    PrintedStep(const Lesson& lesson, std::size_t index, std::string number, ComputedStep computed);

    const Report& report() const { return computed_.report; }
    /// Its number and its first words, for a list of contents.
    std::string heading() const { return number_ + " " + step_.summary(); }

    /// In its place among the steps. A question stands there without its answer, and on a sheet with room to write.
    std::vector<PrintBlock> inPlace() const;
    /// Among the answers at the end. There are none for a sheet, or for a step that asks nothing.
    std::vector<PrintBlock> amongAnswers() const;

private:
    StepWriter writer() const { return {lesson_, step_, computed_.report.readings}; }
    StepWriter opening(bool masked) const;
    std::string numberMark() const { return "**" + number_ + "**\u2002"; }
    StepWriter& addTry(StepWriter& words) const;
    PrintBlock withPlots(const RichText& words, bool hidden) const;
    std::vector<PrintBlock> derivation() const;
    std::string settings() const;

    const Lesson& lesson_;
    const LessonStep& step_;
    std::string number_;
    ComputedStep computed_;
};

}  // namespace credence
