#include "core/live/computation.h"

#include "core/base/typesetting.h"
#include "core/course/readings.h"
#include "core/engine/editing.h"
#include "core/page/label_painter.h"

namespace credence {
namespace {

constexpr Clock::duration reportInterval = std::chrono::milliseconds(22);
/// Slow panels wait for a pause, so that they never hold up a drag's next frame.
constexpr Clock::duration fillingDelay = std::chrono::milliseconds(40);

}  // namespace

std::optional<Outcome> Computation::guarded(const std::function<std::optional<Outcome>()>& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        pipeline_.forget();
        done_ = true;
        return Outcome{.job = job_.number, .error = outOfMemory};
    } catch (const std::exception& error) {
        done_ = true;
        return Outcome{.job = job_.number, .error = error.what()};
    }
}

Outcome Computation::drawn() {
    const auto report = std::make_shared<Report>(pipeline_.report());
    report->readings = readingsOf(job_.expressions, pipeline_);
    // Typeset here, so that the thread that draws finds the maths ready.
    for (const Panel& panel : report->panels) {
        for (const std::string& label : hasTypesetter() ? labelsOf(panel) : std::vector<std::string>{}) {
            std::ranges::for_each(filtered(runsOf(label), &TextRun::isMaths), mathsOutlinesOf, &TextRun::text);
        }
    }
    done_ = report->complete;
    unshown_ = false;
    return {.job = job_.number, .report = report};
}

Outcome Computation::begin(Job job, const Progress& progress) {
    job_ = std::move(job);
    done_ = true;
    return *guarded([&]() -> Outcome {
        if (pendingTrigger(job_.scene)) {
            return {.job = job_.number, .learned = findLab(job_.scene.lab).learn(job_.scene, progress)};
        }
        if (job_.restart) {
            pipeline_.forget();
        }
        pipeline_.load(job_.scene);
        Outcome first = drawn();
        fillFrom_ = Clock::now() + fillingDelay;
        nextFrame_ = Clock::now() + reportInterval;
        return first;
    });
}

Moment Computation::due(const Pacing& pacing) const {
    return std::min(pipeline_.stage() == Run::Stage::Fitting ? pacing.due() : fillFrom_,
                    unshown_ ? nextFrame_ : Moment::max());
}

bool Computation::takeTurn(Pacing& pacing) const {
    return pipeline_.stage() == Run::Stage::Fitting ? pacing.takeTurn(Clock::now(), reportInterval)
                                                    : Clock::now() >= fillFrom_;
}

std::optional<Outcome> Computation::advance(bool turn) {
    return guarded([&]() -> std::optional<Outcome> {
        if (turn) {
            pipeline_.step();
            unshown_ = true;
        }
        const Moment began = Clock::now();
        if (!unshown_ || (pipeline_.stage() != Run::Stage::Done && began < nextFrame_)) {
            return std::nullopt;
        }
        Outcome outcome = drawn();
        nextFrame_ =
            began + std::max(reportInterval, 2 * (Clock::now() - began));  // drawing gets half the time at most
        return outcome;
    });
}

}  // namespace credence
