#pragma once

#include "core/models/written/law_pass.h"
#include "core/models/written/written_model.h"

namespace credence {

/// What the rest of a model says of each parameter, as a Gaussian factor exp(pull θ − precision θ² / 2). A parameter
/// with a centre and a scale is sampled in the units of its prior times that factor. With no precision that is the
/// non-centred form, and with a high one it is the centred form.
struct Centring {
    explicit Centring(Index dimension) : precision(Vector::Zero(dimension)), pull(precision) {}

    Vector precision;
    Vector pull;
};

/// Evaluates a written model, and differentiates it in reverse mode. Its coordinates are free of constraints. It keeps
/// the values of its last call, so each thread needs its own. The model must outlive it.
class WrittenPass {
public:
    /// Only one that `changesData` may simulate tables; any other computes once what depends on the data alone.
    explicit WrittenPass(const WrittenModel& model, bool changesData = false);
    WrittenPass(const WrittenPass&) = delete;
    WrittenPass& operator=(const WrittenPass&) = delete;

    /// Of the coordinates, with the Jacobian. It is −∞ where an argument is invalid.
    double logDensity(const Vector& coordinates, Vector& gradient);
    /// After that: the derivatives by each parameter's value, of all the terms but its own prior.
    const Vector& pulls() const { return pulls_; }

    Vector sampleAt(const Vector& coordinates);
    Vector coordinatesOf(const Vector& sample);
    /// Takes the parameters of a sample, and draws from its prior any that is NaN. With `drawsData` it also replaces
    /// the observations. Returns the whole sample.
    Vector setSample(const Vector& sample, RandomStream* stream = nullptr, bool drawsData = false);

    // At the values that it holds:
    const Eigen::ArrayXd& valuesOf(std::size_t node) const { return states_[node].values; }
    /// Of one element. It holds until the next call.
    const Numbers& argumentsOf(std::size_t node, Index element);
    /// Why a node's distribution cannot have its arguments or its values, as the end of a sentence; empty if it can.
    /// Unless `ofAll`, it looks only at what the parameters cannot change.
    std::string faultOf(std::size_t node, bool ofAll);
    /// A new value of one element; NaN if an argument is invalid.
    double draw(std::size_t node, Index element, RandomStream& stream);
    /// Of each seen row of an observed node, or of each element of a parameter.
    ColumnSpan logDensities(std::size_t node);

    Centring centring;

private:
    struct ArgumentState {
        ColumnPass pass;
        std::vector<Eigen::ArrayXd> picked;
        std::vector<Eigen::ArrayXd> byPicked;
        std::vector<ColumnSpan> inputs;
        std::vector<std::span<double>> byInputs;
        ColumnSpan values;
        Eigen::ArrayXd derivatives;
    };
    struct NodeState {
        Eigen::ArrayXd values;
        Eigen::ArrayXd derivatives;
        std::vector<ArgumentState> arguments;
        std::optional<LawPass> law;
        std::vector<ColumnSpan> variables;
        std::vector<std::span<double>> byVariables;
    };

    /// Evaluates the arguments, and a derived value. False if one is invalid.
    bool evaluate(std::size_t node, bool again);
    void gatherVariables(std::size_t node);
    /// The log density of a node's own values, whose derivatives it adds.
    double addLaw(std::size_t node);
    double addTruncation(std::size_t node);
    void passBack(std::size_t node);
    Vector sample() const;

    // In written_transforms.cpp:
    Interval boundsOf(std::size_t node, Index element);
    /// Sets a parameter's values, and returns the logarithm of the Jacobian.
    double constrain(std::size_t node, const Vector& coordinates);
    void constrainBack(std::size_t node, const Vector& coordinates, Vector& gradient);

    const WrittenModel& model_;
    bool changesData_;
    std::vector<NodeState> states_;
    Numbers arguments_;
    Vector pulls_;
};

}  // namespace credence
