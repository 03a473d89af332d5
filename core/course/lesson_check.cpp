#include "core/course/lesson_check.h"

#include "core/base/cancellation.h"
#include "core/base/random.h"
#include "core/course/course.h"
#include "core/course/glossary.h"
#include "core/course/homework.h"
#include "core/course/marking.h"
#include "core/course/markup.h"
#include "core/course/readings.h"
#include "core/course/sketch.h"
#include "core/course/spans.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

/// An expression that falls to 0 as the condition comes nearer to holding, if that is comparisons joined by &&.
std::string shortfallOf(const std::string& condition) {
    std::string sum = "0";
    for (const std::string& part :
         splitList(condition.find_first_of("|?") == std::string::npos ? condition : "", '&')) {
        if (const auto at = part.find_first_of("<>="); at != std::string::npos) {
            const std::string gap = fmt::format("({})-({})", part.substr(0, at),
                                                part.substr(std::min(part.find_first_not_of("<>=", at), part.size())));
            sum +=
                part[at] == '=' ? "+abs(" + gap + ")" : fmt::format("+max(0,{}({}))", part[at] == '>' ? "-" : "", gap);
        }
    }
    return sum;
}

/// Looks for a setting of the sliders, menus and switches at which a task's condition holds.
class ReachSearch {
public:
    ReachSearch(const Question& ask, const Scene& scene, ParamSpecs controls)
        : condition_(ask.answer), scene_(scene), controls_(std::move(controls)) {}

    /// From random places and the ends of the ranges, and then by ever smaller steps from the best.
    std::optional<Scene> solution() {
        const int budget = findLab(scene_.lab).trains() ? 40 : 1200;
        RandomStream stream(0, "reach");
        Numbers best(controls_.size(), 0.5);
        double least = shortfallAt(best);
        double stride = 0.25;
        for (int trial = 0; trial < budget && !found_; ++trial) {
            throwIfCancelled();
            Numbers shares = best;
            for (double& share : shares) {
                share = Interval{}.clamp(trial < budget / 3 ? 1.4 * stream.uniform() - 0.2
                                                            : share + stride * stream.normal());
            }
            const double shortfall = shortfallAt(shares);
            const double afterMiss = stride < 1e-4 ? 0.25 : 0.9 * stride;
            const double nextStride = shortfall < least ? 1.5 * stride : afterMiss;
            stride = trial < budget / 3 ? stride : nextStride;
            if (shortfall < least) {
                least = shortfall;
                best = shares;
            }
        }
        return found_;
    }

private:
    double shortfallAt(const Numbers& shares) {
        Parameters values;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const ParamSpec& spec = controls_[i];
            const auto option = static_cast<std::size_t>(0.999 * shares[i] * static_cast<double>(spec.options.size()));
            const Value picked = spec.options.empty() ? Value(shares[i] > 0.5) : Value(spec.options[option].name);
            values[spec.name] =
                spec.isNumber() ? Value(spec.between(spec.slider.low, spec.slider.high, shares[i])) : picked;
        }
        try {
            const Scene tried = withLearningDone(edited(scene_, SetParameters{values}));
            Pipeline pipeline(tried);
            while (pipeline.stage() == Run::Stage::Fitting) {
                pipeline.step();
            }
            Readings readings = readingsOf({condition_, shortfall_}, pipeline);
            if (readings[condition_] != 0) {
                found_ = tried;
            }
            return readings.contains(shortfall_) ? readings.at(shortfall_) : HUGE_VAL;
        } catch (const Error&) {
            return HUGE_VAL;
        }
    }

    std::string condition_;
    std::string shortfall_ = shortfallOf(condition_);
    const Scene& scene_;
    ParamSpecs controls_;
    std::optional<Scene> found_;
};

ParamSpecs searchedControls(const LessonStep& step, const Scene& scene, const Report& report) {
    const std::set<std::string> reach = withinReach(step, scene, report);
    return filtered(findLab(scene.lab).parameters(scene), [&](const ParamSpec& spec) {
        const bool offered = std::ranges::count(step.controls, spec.name) > 0;
        return reach.contains(spec.name) && spec.kind != ParamKind::Text && spec.kind != ParamKind::List &&
               (offered || (spec.hasControl && spec.effect != Effect::Structure));
    });
}

/// Empty if there is none. What points alone could do is not searched.
std::string faultOfTask(const LessonStep& step, const Scene& scene, const Report& report) {
    if (report.readings.at(step.ask.answer) != 0) {
        return "The task is done before the student does anything.";
    }
    if ((step.controls.empty() && withinReach(step, scene, report).contains("rows")) ||
        solutionOfTask(step, scene, report)) {
        return "";
    }
    const ParamSpecs controls = searchedControls(step, scene, report);
    return fmt::format("The answer is out of the controls' reach: no setting of {} was found at which {} holds.",
                       controls.empty() ? "the step" : joined(namesOf(controls), ", "), inQuotes(step.ask.answer));
}

}  // namespace

std::optional<Scene> solutionOfTask(const LessonStep& step, const Scene& scene, const Report& report) {
    return ReachSearch(step.ask, scene, searchedControls(step, scene, report)).solution();
}

std::vector<std::string> faultsAsWritten(const Lesson& lesson, const LessonStep& step) {
    std::vector<std::string> faults = concatenated({faultInWords(step)}, faultsOfQuestion(lesson, step));
    eachText(step, [&](const char* key, const std::string& text) {
        for (const Span& span : spansOf(text)) {
            if (span.kind == Span::Kind::Term && findTerm(span.content, lesson.terms) == nullptr) {
                faults.push_back(fmt::format("In {}: the term {} is undefined: add it to the glossary.", key,
                                             inQuotes(span.content)));
            } else if (span.kind == Span::Kind::Picture && !lesson.images.contains(std::string(span.content))) {
                faults.push_back(fmt::format("In {}: the image {} is not in the lesson.", key, inQuotes(span.content)));
            }
        }
    });
    return filtered(faults, [](const std::string& fault) { return !fault.empty(); });
}

std::vector<std::string> faultsOfStep(const Lesson& lesson, const LessonStep& step) {
    const std::vector<std::string> faults = faultsAsWritten(lesson, step);
    return faults.empty() ? faultsWhenRun(step) : faults;
}

std::vector<std::string> checkOf(const Lesson& lesson, const std::vector<AssetFault>& unsetMaths) {
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        const auto unset = filtered(unsetMaths, [&](const AssetFault& fault) { return fault.step == i; });
        for (const std::string& fault :
             concatenated(faultsOfStep(lesson, lesson.steps[i]), transformed(unset, &AssetFault::why))) {
            lines.push_back(fmt::format("Step {}: {}", i + 1, fault));
        }
    }
    return lines.empty()
               ? std::vector{fmt::format("Nothing is broken in its {}.", counted(lesson.steps.size(), "step"))}
               : lines;
}

std::vector<std::string> faultsWhenRun(const LessonStep& step) {
    std::vector<std::string> faults;
    try {
        const Scene scene = withLearningDone(step.scene);
        const Report report = finalReportOf(step, scene);
        for (const std::string& expression : expressionsOf(step)) {
            if (!report.readings.contains(expression)) {
                appendOnce(faults, inQuotes(expression) + " has no value in this scene.");
            }
        }
        std::vector<std::string> layers{"all"};
        for (const Panel& panel : report.panels) {
            for (const Mark& mark : panel.marks) {
                appendOnce(layers, panel.slot() + "/" + mark.layer);
            }
        }
        std::vector<std::string> named = concatenated(step.reveal, step.ask.shows);
        for (const std::string& formula : formulasOf(step)) {
            append(named, transformed(termsOf(formula), &Term::mark));
        }
        for (const std::string& name : named) {
            if (std::ranges::count(layers, name) == 0) {
                appendOnce(faults, unknownName("layer", name, layers));
            }
        }
        refuseIf(step.ask.kind == Question::Kind::Sketch && !Sketch::suits(report.panels.front()),
                 "The main panel has no mean and band to sketch.");
        if (step.ask.kind == Question::Kind::Task && report.readings.contains(step.ask.answer)) {
            faults.push_back(faultOfTask(step, scene, report));
        }
    } catch (const Error& error) {
        faults.emplace_back(error.what());
    }
    return filtered(faults, [](const std::string& fault) { return !fault.empty(); });
}

}  // namespace credence
