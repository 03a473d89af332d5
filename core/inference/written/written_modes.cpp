#include "core/inference/written/written_modes.h"

#include "core/base/cancellation.h"
#include "core/inference/laplace.h"
#include "core/math/maximise.h"

namespace credence {
namespace {

constexpr double probeStep = 1e-4;

LogDensity densityThrough(std::shared_ptr<WrittenPass> pass) {
    return [own = std::move(pass)](const Vector& point, Vector& gradient) { return own->logDensity(point, gradient); };
}

/// A fixed centring cannot follow how a correlation ties one effect to another. The density in its coordinates then has
/// a false peak at a correlation of ±1, which holds next to no mass. The search for modes keeps clear of that by a
/// penalty on each correlation's coordinate, whose curvature is twice the information that the levels can give about
/// it.
LogDensity withCorrelationsHeld(const WrittenModel& model, LogDensity target) {
    Vector precisions = Vector::Zero(model.dimension);
    for (const ModelNode& share : model.nodes) {
        for (const ModelNode& effect : model.nodes) {
            if (share.kind == ModelNode::Kind::Parameter && share.statement->isHidden && effect.statement != nullptr &&
                effect.statement->line == share.statement->line) {
                precisions[share.offset] =
                    std::max(precisions[share.offset], static_cast<double>(model.sizeOf(effect)) / 2);
            }
        }
    }
    return [precisions, inner = std::move(target)](const Vector& point, Vector& gradient) {
        const double value = inner(point, gradient);
        gradient -= precisions.cwiseProduct(point);
        return value - 0.5 * precisions.dot(point.cwiseAbs2());
    };
}

/// The point with every element of one parameter moved a little. Given the others, those elements are nearly always
/// independent, so one gradient there gives all their curvatures.
Vector nudged(Vector point, const WrittenModel& model, const ModelNode& node) {
    point.segment(node.offset, model.sizeOf(node)).array() += probeStep;
    return point;
}

ModeFrame independentFrame(const WrittenModel& model, const LogDensity& target, const Vector& point) {
    constexpr double leastCurvature = 0.1;
    ModeFrame frame{.centre = point, .scales = Vector::Ones(point.size())};
    Vector gradient;
    Vector nearby;
    frame.logPeak = target(point, gradient);
    for (const std::size_t position : model.nodesOf(ModelNode::Kind::Parameter)) {
        const ModelNode& node = model.nodes[position];
        target(nudged(point, model, node), nearby);
        for (Index at = node.offset; at < node.offset + model.sizeOf(node); ++at) {
            const double curvature = std::abs(gradient[at] - nearby[at]) / probeStep;
            frame.scales[at] = std::isfinite(curvature) ? 1 / std::sqrt(std::max(curvature, leastCurvature)) : 1;
        }
    }
    return frame;
}

/// Climbs in rounds, each on the scales of the place where it starts.
ModeFrame climbed(const WrittenModel& model, const LogDensity& target, const Vector& start) {
    constexpr int mostRounds = 6;
    constexpr int evaluations = 150;
    const Vector reach = Vector::Constant(start.size(), 1e12);
    ModeFrame frame = independentFrame(model, target, start);
    for (int round = 0; round < mostRounds && !frame.converged; ++round) {
        throwIfCancelled();
        const Ascent ascent =
            maximise(frame.whitened(target), Vector::Zero(start.size()), {-reach, reach}, evaluations, 1e-5);
        const bool hasSettled = ascent.value - frame.logPeak < 1e-2;
        frame = independentFrame(model, target, frame(ascent.best()));
        frame.converged = hasSettled;
    }
    return frame;
}

/// Laplace's approximation is taken again in its own coordinates, until those are nearly standard.
ModeFrame withCorrelations(ModeFrame frame, const LogDensity& target) {
    constexpr int mostRounds = 4;
    const Index size = frame.centre.size();
    if (size > WrittenModes::mostCorrelated) {
        return frame;
    }
    frame.root = frame.scales.asDiagonal();
    for (int round = 0; round < mostRounds; ++round) {
        throwIfCancelled();
        try {
            const LaplaceFit fit = laplaceApproximation(frame.whitened(target), Vector::Zero(size), 500);
            const Matrix root = covarianceRoot(fit);
            frame.centre = frame(fit.mode);
            frame.root = product(frame.root, root);
            frame.scales = frame.root.diagonal();
            frame.logPeak = fit.logPeak;
            frame.converged = fit.converged;
            if (fit.converged && root.cwiseAbs().maxCoeff() < 5) {
                break;
            }
        } catch (const NumericalError&) {  // the mode lies against a wall
            frame.converged = false;
            break;
        }
    }
    return frame;
}

bool isGroupEffect(const ModelNode& node) {
    return node.isLocationScale() && std::ranges::any_of(node.arguments, &ModelNode::Argument::varies);
}

/// From the curvature that each group's effects get from the rest of the model at that point.
Centring centringAt(const WrittenModel& model, WrittenPass& pass, const Vector& point) {
    Centring found(model.dimension);
    Vector unused;
    pass.logDensity(point, unused);
    const Vector pulls = pass.pulls();
    const Vector values = pass.sampleAt(point);
    for (const ModelNode& node : model.nodes) {
        if (!isGroupEffect(node) || !std::isfinite(pass.logDensity(nudged(point, model, node), unused))) {
            continue;
        }
        const Vector moved = pass.sampleAt(nudged(point, model, node));
        for (Index at = node.offset; at < node.offset + model.sizeOf(node); ++at) {
            const double precision = (pulls[at] - pass.pulls()[at]) / (moved[at] - values[at]);
            if (std::isfinite(precision) && precision > 0) {
                found.precision[at] = precision;
                found.pull[at] = pulls[at] + precision * values[at];
            }
        }
    }
    return found;
}

/// Changes the pass's centring to suit the highest peak, and climbs again, until that peak stays where it is.
std::vector<ModeFrame> recentred(const WrittenModel& model, WrittenPass& pass, const LogDensity& target,
                                 std::vector<ModeFrame> peaks) {
    constexpr int mostRounds = 3;
    constexpr double settledChange = 0.1;
    for (int round = 0; round < mostRounds; ++round) {
        const std::vector<Vector> samples =
            transformed(peaks, [&](const ModeFrame& peak) { return pass.sampleAt(peak.centre); });
        const double earlier = peaks.front().logPeak;
        pass.centring = centringAt(model, pass, pass.coordinatesOf(samples.front()));
        peaks = transformed(samples,
                            [&](const Vector& sample) { return climbed(model, target, pass.coordinatesOf(sample)); });
        std::ranges::stable_sort(peaks, std::greater(), &ModeFrame::logPeak);
        if (std::abs(peaks.front().logPeak - earlier) < settledChange) {
            break;
        }
    }
    return peaks;
}

/// Whether the density falls on the straight way between the two, as it does not along a ridge.
bool areApart(const ModeFrame& first, const ModeFrame& second, const LogDensity& target) {
    constexpr double leastDip = 0.5;
    Vector unused;
    return std::ranges::any_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
        return target(first.centre + share * (second.centre - first.centre), unused) <
               std::min(first.logPeak, second.logPeak) - leastDip;
    });
}

/// The arguments of the observations' distributions at some rows, in one list.
Vector observedArguments(const WrittenModel& model, WrittenPass& pass, const Vector& sample) {
    constexpr std::size_t mostRows = 1000;
    pass.setSample(sample);
    Numbers all;
    for (const std::size_t node : model.nodesOf(ModelNode::Kind::Observed)) {
        for (std::size_t row = 0; row < model.rows.seen; row += 1 + model.rows.seen / mostRows) {
            append(all, pass.argumentsOf(node, static_cast<Index>(row)));
        }
    }
    return toVector(all);
}

/// The first set of single parameters whose effects on those arguments are linearly dependent.
std::vector<std::string> inseparableAt(const WrittenModel& model, WrittenPass& pass, const Vector& sample) {
    constexpr std::size_t mostSingles = 60;
    const Vector here = observedArguments(model, pass, sample);
    std::vector<std::string> names;
    Matrix effects(here.size(), 0);
    for (const std::size_t position : model.nodesOf(ModelNode::Kind::Parameter)) {
        const ModelNode& node = model.nodes[position];
        if (node.plate != WrittenModel::singlePlate || names.size() == mostSingles) {
            continue;
        }
        const double step = 1e-6 * (1e-3 + std::abs(sample[node.offset]));
        const Vector change =
            observedArguments(model, pass, sample + step * Vector::Unit(sample.size(), node.offset)) - here;
        if (!change.allFinite() || change.norm() == 0) {
            continue;
        }
        const Vector effect = change.normalized();
        const Vector weights =
            names.empty() ? Vector() : Vector(Cholesky(gram(effects), 1).solve(transposeProduct(effects, effect)));
        if (!names.empty() && (effect - product(effects, weights)).norm() < 1e-5) {
            std::vector<std::string> involved;
            for (Index i = 0; i < weights.size(); ++i) {
                involved.resize(involved.size() + (std::abs(weights[i]) > 1e-3 ? 1 : 0), names[i]);
            }
            return concatenated(involved, {node.name});
        }
        names.push_back(node.name);
        effects.conservativeResize(Eigen::NoChange, effects.cols() + 1);
        effects.rightCols(1) = effect;
    }
    return {};
}

void refuseFaults(const WrittenModel& model, WrittenPass& pass, bool ofAll) {
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        const Statement* statement = model.nodes[node].statement;
        if (const std::string fault = statement != nullptr ? pass.faultOf(node, ofAll) : ""; !fault.empty()) {
            statement->refuse(fault, ErrorCode::InvalidValue);
        }
    }
}

}  // namespace

Vector ModeFrame::operator()(const Vector& normals) const {
    return centre + (root.size() > 0 ? Vector(root.triangularView<Eigen::Upper>() * normals)
                                     : Vector(scales.cwiseProduct(normals)));
}

Vector ModeFrame::normalsAt(const Vector& coordinates) const {
    const Vector offset = coordinates - centre;
    return root.size() > 0 ? Vector(root.triangularView<Eigen::Upper>().solve(offset))
                           : Vector(offset.cwiseQuotient(scales));
}

LogDensity ModeFrame::whitened(LogDensity target) const {
    return [frame = *this, inner = std::move(target), point = Vector(), slope = Vector()](const Vector& normals,
                                                                                          Vector& gradient) mutable {
        const bool isDense = frame.root.size() > 0;
        point = frame.centre;
        for (Index j = 0; isDense && j < normals.size(); ++j) {
            point.head(j + 1) += normals[j] * frame.root.col(j).head(j + 1);
        }
        if (!isDense) {
            point += frame.scales.cwiseProduct(normals);
        }
        const double value = inner(point, slope);
        gradient = frame.scales.cwiseProduct(slope);
        for (Index j = 0; isDense && j < normals.size(); ++j) {
            gradient[j] += frame.root.col(j).head(j).dot(slope.head(j));
        }
        return value;
    };
}

std::vector<Vector> validStarts(const WrittenModel& model, std::size_t count) {
    constexpr int mostTries = 300;
    WrittenPass pass(model);
    const Vector origin = Vector::Zero(model.dimension);
    pass.setSample(pass.sampleAt(origin));
    refuseFaults(model, pass, false);
    RandomStream stream(0, "starts");
    std::vector<Vector> starts;
    Vector unused;
    for (int tries = 0; tries < mostTries && starts.size() < count; ++tries) {
        // Draws from a vague prior can all be impossible, so every other try stays near the origin.
        const Vector point =
            tries % 2 == 0 ? Vector(origin.unaryExpr([&](double /*zero*/) { return tries > 0 ? stream.normal() : 0; }))
                           : pass.coordinatesOf(pass.setSample(Vector::Constant(model.sampleSize, NAN), &stream));
        if (point.allFinite() && std::isfinite(pass.logDensity(point, unused))) {
            starts.push_back(point);
        }
    }
    if (starts.empty()) {
        pass.setSample(pass.sampleAt(origin));
        refuseFaults(model, pass, true);
        pass.setSample(Vector::Constant(model.sampleSize, NAN), &stream);
        refuseFaults(model, pass, true);
        throw InputError(
            "The observations are impossible, or overflow, at every value of the parameters that was tried.");
    }
    return starts;
}

std::shared_ptr<WrittenPass> WrittenModes::pass() const {
    auto made = std::make_shared<WrittenPass>(*model);
    made->centring = centring;
    return made;
}

LogDensity WrittenModes::density() const {
    return densityThrough(pass());
}

WrittenModes::WrittenModes(std::shared_ptr<const WrittenModel> written)
    : model(std::move(written)), centring(model->dimension) {
    constexpr double negligibleLogMass = 5;
    const std::shared_ptr<WrittenPass> own = pass();
    const LogDensity target = withCorrelationsHeld(*model, densityThrough(own));
    const auto affordable = static_cast<std::size_t>(std::clamp(2e5 / model->cost(), 2.0, 8.0));
    std::vector<ModeFrame> peaks = transformed(validStarts(*model, model->dimension > 30 ? 1 : affordable),
                                               [&](const Vector& start) { return climbed(*model, target, start); });
    std::ranges::stable_sort(peaks, std::greater(), &ModeFrame::logPeak);

    if (std::ranges::any_of(model->nodes, isGroupEffect)) {
        peaks = recentred(*model, *own, target, std::move(peaks));
        centring = own->centring;
    }

    const auto logMass = [](const ModeFrame& frame) { return frame.logPeak + frame.logDeterminant(); };
    for (const ModeFrame& peak : peaks) {
        const auto isApart = [&](const ModeFrame& known) { return areApart(known, peak, target); };
        if (frames.empty() || (peak.converged && peak.logPeak > frames.front().logPeak - 4 * negligibleLogMass &&
                               std::ranges::all_of(frames, isApart))) {
            const ModeFrame frame = withCorrelations(peak, target);
            if (frames.empty() ||
                (frame.converged && logMass(frame) > logMass(frames.front()) - negligibleLogMass &&
                 std::ranges::all_of(frames, [&](const ModeFrame& known) { return areApart(known, frame, target); }))) {
                frames.push_back(frame);
            }
        }
    }
    // A little off the mode, where an effect may happen to vanish.
    inseparable =
        inseparableAt(*model, *own, own->sampleAt(frames.front()(Vector::LinSpaced(model->dimension, 0.2, 0.3))));
}

}  // namespace credence
