#pragma once

#include "core/scene/scene.h"

namespace credence {

inline constexpr std::size_t maxSteps = 200;

/// A scene, and what is said about it.
struct LessonStep {
    Scene scene;
    std::string caption;                ///< Markdown, with readings in braces.
    std::string task;                   ///< Something to try, likewise.
    std::string question;               ///< If there is one, the answer stays hidden until it is revealed.
    std::string formula;                ///< LaTeX, in which \term{panel/layer}{reading}{maths} ties a term to a mark.
    std::vector<std::string> controls;  ///< The parameters on offer.
    std::vector<std::string> reveal;    ///< Layers, as "panel/layer", that a presenter uncovers in this order.
    double pace = 0;                    ///< Of training, as the transport bar sets it; 0 is the lab's own.

    bool operator==(const LessonStep&) const = default;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
    /// Packed SVG, which a front end inflates. It goes by the formula's typesetSource(), so that an edited formula can
    /// never show an older picture.
    std::map<std::string, std::string> pictures;

    /// Null if the step has no formula, or if that has not been typeset.
    const std::string* pictureOf(const LessonStep& step) const;
    bool operator==(const Lesson&) const = default;
};

}  // namespace credence
