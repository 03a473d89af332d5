#include "core/kit/estimation.h"
#include "model_lab.h"

namespace credence::labs::model {
namespace {

constexpr auto actionName = "action";

/// A loss as a function of the action, averaged over samples of the model.
class ExpectedLoss {
public:
    /// An observed column stands for a new observation. Throws InputError for any name that is not one number.
    ExpectedLoss(const Scene& scene, const WrittenModel& model, const Matrix& draws)
        : loss_(parseWrittenExpression(scene[own::loss])), pass_(loss_.expression) {
        loss_.expression.refuseChainedComparisons();
        refuseIf(std::ranges::count(loss_.references, actionName, &Reference::name) == 0,
                 "The loss must depend on action.");
        for (const Reference& reference : loss_.references) {
            columns_.push_back(reference.name == actionName ? Numbers{} : samplesOf(scene, reference, model, draws));
        }
    }

    double operator()(double action) {
        const std::vector<ColumnSpan> variables = transformed(
            columns_, [&](const Numbers& column) { return column.empty() ? ColumnSpan(&action, 1) : column; });
        return meanOf(pass_.forward(variables));
    }

private:
    static Numbers samplesOf(const Scene& scene, const Reference& reference, const WrittenModel& model,
                             const Matrix& draws) {
        const std::string name = reference.name + (reference.index.empty() ? "" : "[" + reference.index + "]");
        const std::vector<Reported> reported = reportedOf(model);
        if (const auto found = std::ranges::find(reported, name, &Reported::name); found != reported.end()) {
            return toNumbers(draws.row(found->row));
        }
        const auto node = std::ranges::find(model.nodes, name, &ModelNode::name);
        const auto position = static_cast<std::size_t>(node - model.nodes.begin());
        const std::optional<Response> response = Response::of(model);
        WrittenPass pass(model);
        if (node != model.nodes.end() && node->plate == WrittenModel::singlePlate) {
            return {pass.valuesOf(position)[0]};
        }
        if (!response || response->node != position || !response->inputs.empty() || !response->plates.empty()) {
            throw InputError(
                node != model.nodes.end()
                    ? fmt::format("The loss needs one number, and {} has a value for each {}.", inQuotes(name),
                                  model.plates[node->plate].name)
                    : "In the loss: " + unknownName("name", name, concatenated(namesOf(reported), {actionName})),
                ErrorCode::UnknownName);
        }
        RandomStream stream(scene[param::seed], "loss");
        Numbers samples;
        for (const auto& draw : draws.colwise()) {
            pass.setSample(draw);
            samples.push_back(pass.draw(position, 0, stream));
        }
        return samples;
    }

    WrittenExpression loss_;
    ColumnPass pass_;
    std::vector<Numbers> columns_;  // empty for the action
};

/// An end that the user has not set moves out while the loss still falls towards it.
Interval rangeFor(const Scene& scene, ExpectedLoss& expected) {
    constexpr int mostDoublings = 40;
    const bool isLowFree = isLeftToFit(scene, own::actionFrom.name);
    const bool isHighFree = isLeftToFit(scene, own::actionTo.name);
    Interval range{scene[own::actionFrom], scene[own::actionTo]};
    if (range.low >= range.high) {
        range = isHighFree ? Interval{range.low, 2 * std::abs(range.low) + 1}
                           : Interval{-2 * std::abs(range.high) - 1, range.high};
    }
    for (int doubling = 0; doubling < mostDoublings; ++doubling) {
        if (isHighFree && expected(range.high) < expected(range.at(0.99))) {
            range.high += range.span();
        } else if (isLowFree && expected(range.low) < expected(range.at(0.01))) {
            range.low -= range.span();
        } else {
            break;
        }
    }
    return range;
}

struct Decision {
    Decision(const Scene& scene, const Posterior& posterior) {
        ExpectedLoss expected(scene, posterior.model(), posterior.fit.draws());
        const Interval allowed = rangeFor(scene, expected);
        Interval range = allowed;
        // Each round looks more closely about the best action so far.
        for (const int points : {101, 21, 21}) {
            const Numbers actions = evenGrid(range, points);
            const Numbers losses = transformed(actions, [&](double action) { return expected(action); });
            for (std::size_t i = 0; i < actions.size(); ++i) {
                best = std::abs(losses[i]) < largestValue && losses[i] < best.y ? Point{actions[i], losses[i]} : best;
            }
            curve = curve.x.empty() ? Curve{actions, losses} : curve;
            range = {allowed.clamp(best.x - range.span() / (points - 1)),
                     allowed.clamp(best.x + range.span() / (points - 1))};
        }
        refuseIf(std::isinf(best.y), "The expected loss is not a finite number for any action in the range.");
    }

    Curve curve;
    Point best{0, HUGE_VAL};
};

}  // namespace

void checkLoss(const Scene& scene) {
    if (!scene[own::loss].empty()) {
        const WrittenModel& model = *boundModelOf(scene)->model;
        const ExpectedLoss checked(scene, model, Matrix::Ones(model.sampleSize, 1));
        refuseIf(!Interval{scene[own::actionFrom], scene[own::actionTo]}.drawable() &&
                     !isLeftToFit(scene, own::actionFrom.name) && !isLeftToFit(scene, own::actionTo.name),
                 "The lowest action must be clearly below the highest.", ErrorCode::InvalidValue);
    }
}

Panel lossPanel(const Scene& scene, const Posterior& posterior) {
    if (scene[own::loss].empty()) {
        return notePanel(panels::loss, "Type a loss under Decision");
    }
    const Decision decision(scene, posterior);
    const bool isAtEnd = decision.best.x == decision.curve.x.front() || decision.best.x == decision.curve.x.back();
    Panel panel = panels::loss.framed(
        scene,
        {.readout = "best action " + formatNumber(decision.best.x) + (isAtEnd ? ", at the end of the range" : ""),
         .x = {"Action", extentOf(decision.curve.x).widenedIfFlat()},
         .y = {"Expected loss", extentOf(decision.curve.y).widenedIfFlat().padded(0.1).rounded()}});
    panel.add({"loss", "", Role::Posterior, decision.curve});
    panel.add({"best", "", Role::Posterior, Points{.x = {decision.best.x}, .y = {decision.best.y}, .size = 1.3}});
    return panel;
}

Results lossResults(const Scene& scene, const Posterior& posterior) {
    if (scene[own::loss].empty()) {
        return {};
    }
    const Decision decision(scene, posterior);
    return {{"best_action", decision.best.x}, {"expected_loss", decision.best.y}};
}

}  // namespace credence::labs::model
