#include "core/course/lectures.h"

#include "core/course/step_copy.h"

namespace credence {

Lesson LecturePlan::assembled(const std::function<Lesson(const CourseEntry&)>& source) const {
    Lesson lecture{.title = title};
    for (const Part& part : parts) {
        const Lesson lesson = source(*findLesson(part.lesson));
        const auto placeOf = [&](const std::string& step) -> std::size_t {
            return std::ranges::find(lesson.steps, step, &LessonStep::title) - lesson.steps.begin();
        };
        if (lecture.steps.empty()) {
            lecture.steps.push_back({.scene = lesson.steps.front().scene,
                                     .isSlide = true,
                                     .title = title,
                                     .text = opening,
                                     .notes = notes});
        }
        copySteps(lesson, transformed(part.steps, placeOf), lecture, lecture.steps.size());
    }
    // A lesson's first slide ends by naming the lessons that it needs, which means nothing in a lecture.
    for (LessonStep& step : std::span(lecture.steps).subspan(1)) {
        step.text = trimmed(step.text.substr(0, step.text.rfind("You need ")));
    }
    return lecture;
}

const std::vector<LecturePlan>& lecturePlans() {
    static const std::vector<LecturePlan> plans{
        {.name = "lecture-foundations",
         .title = "From Bayes' rule to Gaussian processes",
         .opening = "How can a model say how uncertain its prediction is?\n\n"
                    "1. **Bayes' rule** combines a prior with the data.\n"
                    "2. **Bayesian linear regression** applies that rule to the weights of a curve.\n"
                    "3. **Variational inference** approximates a posterior that we cannot compute.\n"
                    "4. **Gaussian processes** put the prior directly on functions.\n\n"
                    "You need calculus, matrices and basic probability.\n\n"
                    "We begin with a coin. Its probability of heads, θ, is unknown. The data 𝒟 are n flips, with n_h "
                    "heads and n_t tails.",
         .notes = "Allow about 15 minutes for Bayes' rule, 35 for regression, 22 for variational inference and 18 for "
                  "Gaussian processes. There is time for about four derivations. Show those of *The posterior*, *The "
                  "design matrix*, *The MAP is ridge regression* and *The ELBO plus the KL is constant*.\n\n"
                  "Some slides name lessons of the course. Students do not need to read those lessons first.\n\n"
                  "At *Least squares*, say that a residual is a target minus the curve's value, and that the RMSE is "
                  "the root mean square of the residuals. At *Entropy and cross-entropy*, say that we need to measure "
                  "how much two distributions differ. Say also that 𝔼 with a subscript q is an average under q, and "
                  "that a nat is the unit of −ln p.",
         .parts = {{"bayes-rule",
                    {"The prior", "The likelihood", "Combining the two curves", "The posterior",
                     "An estimate and an interval"}},
                   {"basis-functions", {"A curve from a few numbers", "The design matrix"}},
                   {"overfitting", {"Least squares"}},
                   {"priors-regularise",
                    {"How can we prevent overfitting?", "Least squares gives very large weights",
                     "The MAP is ridge regression"}},
                   {"predictive-distribution",
                    {"How uncertain is a prediction?", "The posterior over the weights",
                     "Uncertainty about the function", "Uncertainty about a new target",
                     "Where it fails: beyond the basis functions"}},
                   {"elbo", {"A posterior that we cannot compute"}},
                   {"kl-divergence", {"Entropy and cross-entropy"}},
                   {"elbo", {"A Gaussian approximation", "The ELBO plus the KL is constant"}},
                   {"mean-field", {"What does independence cost?", "Predict the width", "The ellipse is too small"}},
                   {"functions-as-gaussians",
                    {"A prior without weights", "Two values of a function", "The kernel",
                     "From two values to a function", "Conditioning on noisy data"}}}},
        {.name = "lecture-deep-learning",
         .title = "Bayesian deep learning",
         .opening = "Can a neural network tell us when it does not know?\n\n"
                    "1. **Bayes by Backprop** learns a Gaussian for each weight.\n"
                    "2. **Monte Carlo dropout** removes random parts of a network for each prediction.\n"
                    "3. **Deep ensembles** train several networks from different starting weights.\n"
                    "4. We test whether a classifier notices an unfamiliar input.\n\n"
                    "We check the results with **Hamiltonian Monte Carlo** (HMC), a slow method that samples the true "
                    "posterior.\n\n"
                    "You need the lecture *From Bayes' rule to Gaussian processes*.",
         .notes =
             "Allow about 15 minutes for networks, 25 for Bayes by Backprop, 13 for dropout, 22 for ensembles and 15 "
             "for classifiers. There is time for about three derivations. Show those of *Training minimises a loss*, "
             "which defines the loss U, *The loss of Bayes by Backprop* and *The reparameterisation trick*.\n\n"
             "Some slides name lessons of the course. Students need only the first lecture.\n\n"
             "At *The loss of Bayes by Backprop*, substitute ln p(𝒟, w) = ln p(𝒟 ∣ w) + ln p(w) into the ELBO of the "
             "first lecture to get the two terms. At the first algorithm, say that a mini-batch is a random subset of "
             "the data points. At the worked example, say that the mutual information measures how much the members "
             "disagree, so it is the epistemic uncertainty.",
         .parts = {{"neural-networks",
                    {"Can a model learn its own basis functions?", "A network is a sum of hidden units",
                     "Training minimises a loss", "Gradient descent and backpropagation"}},
                   {"weight-uncertainty",
                    {"Can a network say that it does not know?", "A Gaussian for each weight",
                     "The loss of Bayes by Backprop", "The reparameterisation trick",
                     "The algorithm of Bayes by Backprop", "Sketch the true posterior", "Where it fails"}},
                   {"mc-dropout",
                    {"Can we get uncertainty from a network that we already have?", "Each mask gives a different curve",
                     "Dropout as variational inference", "The drop rate sets the width of the band"}},
                   {"deep-ensembles",
                    {"What can five networks tell us that one cannot?", "Predict where the members disagree",
                     "The mean and variance of an ensemble", "Learning the noise with a proper score",
                     "Adversarial steps", "The algorithm of a deep ensemble", "Where it fails"}},
                   {"out-of-distribution",
                    {"Does a classifier notice an unfamiliar input?", "Predict one network's answer",
                     "Worked example: from scores to mutual information", "Predict where an ensemble disagrees",
                     "Where an ensemble fails"}}}},
    };
    return plans;
}

}  // namespace credence
