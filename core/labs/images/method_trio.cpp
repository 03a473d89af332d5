#include "core/labs/images/method_trio.h"

#include "core/base/parallel.h"
#include "core/labs/network/network_parameters.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

const std::set<std::string> trioNames{"dropout", "dropconnect", "ensemble"};

}  // namespace

const std::vector<Option>& MethodTrio::methods() {
    static const std::vector<Option> options = [] {
        std::vector<Option> all = networkMethodOptions();
        std::erase_if(all, [](const Option& option) { return !trioNames.contains(option.name); });
        return all;
    }();
    return options;
}

ParamSpecs MethodTrio::parameters(const Scene& scene, bool weightDecay) {
    ParamSpecs specs{choiceParam({"method", "Method", "", "All three train; this one decides, and gives the results."},
                                 "ensemble", methods())
                         .viewOnly()
                         .in(group::model)};
    for (ParamSpec& spec : networkParameters(scene, trioNames,
                                             {.hidden = "24",
                                              .activation = "tanh",
                                              .steps = 1200,
                                              .batchSize = 64,
                                              .dropRate = 0.25,
                                              .members = 8,
                                              .weightDecay = weightDecay})) {
        spec.group = spec.name == "drop_rate" || spec.name == "members" ? group::model : group::advanced;
        specs.push_back(std::move(spec));
    }
    return specs;
}

void MethodTrio::check(const Scene& scene, Index features) {
    checkNetwork(scene, trioNames, {Likelihood::Kind::Categorical, maxPlaneClasses}, features);
}

Index MethodTrio::chosen(const Scene& scene) {
    return std::ranges::find(methods(), scene.text("method"), &Option::name) - methods().begin();
}

MethodTrio::MethodTrio(const Scene& scene, const Inputs& typical, const Inputs& x, const Vector& classes,
                       Index classCount)
    : shift_(typical.cols()), gain_(typical.cols()) {
    for (Index i = 0; i < typical.cols(); ++i) {
        const Scaling scaling = standardScaling(toNumbers(typical.col(i)));
        shift_[i] = scaling.shift;
        gain_[i] = 1 / scaling.scale;
    }
    const NetworkProblem problem = classProblem(scene, scaled(x), classes, classCount);
    networks_.reserve(methods().size());
    for (const Option& method : methods()) {
        networks_.emplace_back(findNetworkMethod(method.name), problem, trainingSettings(scene));
    }
}

bool MethodTrio::done() const {
    return std::ranges::all_of(networks_, &LiveClassifier::done);
}

void MethodTrio::tick() {
    // The ensemble, last of the three, is about as much work as the other two.
    parallelFor(std::ssize(networks_), [&](Index i) {
        LiveClassifier& network = networks_[networks_.size() - 1 - i];
        if (!network.done() && std::ssize(network.history()) <= ticks_) {
            network.tick();
        }
    });
    ++ticks_;
}

TrainingProgress MethodTrio::progress() const {
    return std::ranges::max_element(networks_, {},
                                    [](const LiveClassifier& network) { return network.progress().done; })
        ->progress();
}

std::vector<std::string> MethodTrio::notices() const {
    std::vector<std::string> all;
    for (const LiveClassifier& network : networks_) {
        std::ranges::move(network.notices(), std::back_inserter(all));
    }
    return all;
}

}  // namespace credence
